#include "host/zeromq.h"

#include "binding/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <zmq.h>

#define LIBRARY "libzmq.so.5"
#define SOCKET "life.Socket"

/* clang-format off */
#define EACH_FUNCTION(DO) \
  DO(ctx_new) DO(ctx_term) DO(socket) DO(setsockopt) DO(bind) DO(close) DO(poll) DO(send) \
  DO(msg_init) DO(msg_recv) DO(msg_data) DO(msg_size) DO(msg_more) DO(msg_close) DO(strerror)
/* clang-format on */

enum {
  MOST_WAITED_FOR = 16,
  LINGER_MILLISECONDS = 1000,
  /* A socket drops messages for a peer that is this far behind. */
  MOST_QUEUED = 100000,
};

/* The first upvalue of every function here. */
typedef struct {
  void *context;
#define FIELD(name) __typeof__(zmq_##name) *(name);
  EACH_FUNCTION(FIELD)
} Library;

static Library *library(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static _Noreturn void raise_failure(lua_State *L, const char *action) {
  raise_message(L, "cannot %s: %s", action, library(L)->strerror(errno));
}

static void *check_socket(lua_State *L, int index) {
  return *(void **)luaL_checkudata(L, index, SOCKET);
}

static int bind_socket(lua_State *L) {
  static const char *const names[] = {"router", "publisher", "replier", NULL};
  static const int kinds[] = {ZMQ_ROUTER, ZMQ_PUB, ZMQ_REP};
  static const int linger = LINGER_MILLISECONDS, most_queued = MOST_QUEUED, on = 1;
  const Library *zmq = library(L);
  int kind = kinds[check_choice(L, 1, "kind", names)];
  const char *endpoint = check_path(L, 2);
  const char *action = lua_pushfstring(L, "listen on %s", endpoint);
  void **socket = lua_newuserdatauv(L, sizeof *socket, 0);
  luaL_setmetatable(L, SOCKET);
  *socket = zmq->socket(zmq->context, kind);
  if (!*socket) raise_failure(L, action);
  zmq->setsockopt(*socket, ZMQ_LINGER, &linger, sizeof linger);
  zmq->setsockopt(*socket, ZMQ_SNDHWM, &most_queued, sizeof most_queued);
  /* A page that is loaded again comes back under the same identity. */
  if (kind == ZMQ_ROUTER) zmq->setsockopt(*socket, ZMQ_ROUTER_HANDOVER, &on, sizeof on);
  if (zmq->bind(*socket, endpoint) != 0) raise_failure(L, action);
  return 1;
}

static int wait_for_input(lua_State *L) {
  zmq_pollitem_t items[MOST_WAITED_FOR];
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_argcheck(L, lua_rawlen(L, 1) <= MOST_WAITED_FOR, 1, "too long");
  int count = (int)lua_rawlen(L, 1);
  long milliseconds = (long)(1000 * check_number(L, 2, "seconds", 0, 3600));
  for (int i = 0; i < count; i++) {
    bool is_descriptor = lua_rawgeti(L, 1, i + 1) == LUA_TNUMBER;
    items[i] = (zmq_pollitem_t){.socket = is_descriptor ? NULL : check_socket(L, -1),
                                .fd = (int)lua_tointeger(L, -1),
                                .events = ZMQ_POLLIN};
    lua_pop(L, 1);
  }
  if (library(L)->poll(items, count, milliseconds) < 0 && errno != EINTR) raise_failure(L, "wait");
  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    lua_pushboolean(L, items[i].revents != 0);
    lua_rawset(L, -3);
  }
  return 1;
}

static int finish(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  for (int i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++) library(L)->close(check_socket(L, -1));
  library(L)->ctx_term(library(L)->context);
  return 0;
}

static int send_message(lua_State *L) {
  void *socket = check_socket(L, 1);
  luaL_checktype(L, 2, LUA_TTABLE);
  for (lua_Integer i = 1, count = luaL_len(L, 2); i <= count; i++) {
    size_t size = 0;
    lua_rawgeti(L, 2, i);
    const char *frame = check_string(L, -1, "frame", &size);
    if (library(L)->send(socket, frame, size, i < count ? ZMQ_SNDMORE : 0) < 0)
      raise_failure(L, "send");
    lua_pop(L, 1);
  }
  return 0;
}

typedef struct {
  const Library *zmq;
  zmq_msg_t message;
} Frame;

static void close_frame(void *content) {
  Frame *frame = content;
  frame->zmq->msg_close(&frame->message);
}

static int receive_message(lua_State *L) {
  const Library *zmq = library(L);
  void *socket = check_socket(L, 1);
  Frame *frame = memory_push_scratch(L, sizeof *frame, close_frame);
  frame->zmq = zmq;
  zmq->msg_init(&frame->message);
  lua_newtable(L);
  lua_Integer count = 0;
  do {
    if (zmq->msg_recv(&frame->message, socket, ZMQ_DONTWAIT) < 0) return 0;
    lua_pushlstring(L, zmq->msg_data(&frame->message), zmq->msg_size(&frame->message));
    lua_rawseti(L, -2, ++count);
  } while (zmq->msg_more(&frame->message));
  return 1;
}

static void find_function(lua_State *L, void *handle, const char *name, void *pointer) {
  void *address = dlsym(handle, name);
  if (!address) raise_message(L, "%s", dlerror());
  memcpy(pointer, &address, sizeof address);
}

static void push_library(lua_State *L) {
  void *handle = dlopen(LIBRARY, RTLD_NOW);
  if (!handle) raise_message(L, "a kernel needs libzmq (Debian's libzmq5): %s", dlerror());
  Library *zmq = lua_newuserdatauv(L, sizeof *zmq, 0);
#define FIND(name) find_function(L, handle, "zmq_" #name, &zmq->name);
  EACH_FUNCTION(FIND)
  zmq->context = zmq->ctx_new();
}

int zeromq_open_module(lua_State *L) {
  static const luaL_Reg methods[] = {{"send", send_message}, {"receive", receive_message}, {0}};
  static const luaL_Reg functions[] = {
      {"bind", bind_socket}, {"wait", wait_for_input}, {"finish", finish}, {0}};
  push_library(L);
  int upvalue = lua_gettop(L);
  luaL_newmetatable(L, SOCKET);
  luaL_newlibtable(L, methods);
  lua_pushvalue(L, upvalue);
  luaL_setfuncs(L, methods, 1);
  lua_setfield(L, -2, "__index");
  luaL_newlibtable(L, functions);
  lua_pushvalue(L, upvalue);
  luaL_setfuncs(L, functions, 1);
  return 1;
}
