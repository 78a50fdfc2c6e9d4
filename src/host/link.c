#include "host/link.h"

#include "base/interrupt.h"
#include "binding/arguments.h"
#include "binding/workers/subprocess.h"
#include "host/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_END, WRITE_END };
enum { PIPE_BYTES = 1 << 16 };

static int check_descriptor(lua_State *L) {
  return (int)check_integer(L, 1, "descriptor", 0, INT_MAX);
}

/* The two processes */

static int keep_end(lua_State *L, const int ends[2], int kept) {
  close(ends[1 - kept]);
  lua_pushinteger(L, ends[kept]);
  return ends[kept];
}

/* The server ends when the runner has, so that it can pass on the runner's last words. */
static int become_server(lua_State *L, const int channel[2], const int out[2], const int err[2]) {
  (void)signal(SIGINT, SIG_IGN);
  (void)signal(SIGTERM, SIG_IGN);
  (void)signal(SIGHUP, SIG_IGN);
  keep_end(L, channel, READ_END);
  fcntl(keep_end(L, out, READ_END), F_SETFL, O_NONBLOCK);
  fcntl(keep_end(L, err, READ_END), F_SETFL, O_NONBLOCK);
  return 3;
}

static void redirect(int standard, const int ends[2], int end) {
  dup2(ends[end], standard);
  close(ends[READ_END]);
  close(ends[WRITE_END]);
}

static int split(lua_State *L) {
  int channel[2], in[2], out[2], err[2];
  (void)fflush(NULL);
  bool is_ready = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
                  pipe(out) == 0 && pipe(err) == 0;
  pid_t child = is_ready ? fork() : -1;
  if (child == 0) return become_server(L, channel, out, err);
  if (child < 0 || pipe(in) != 0) raise_message(L, "cannot start: %s", strerror(errno));
  redirect(STDIN_FILENO, in, READ_END); /* which is empty, for workers and other programs */
  redirect(STDOUT_FILENO, out, WRITE_END);
  redirect(STDERR_FILENO, err, WRITE_END);
  subprocess_install(L); /* Lua's own os.execute would swallow an interrupt */
  signals_allow_interrupts(false);
  signals_obey_front_end();
  keep_end(L, channel, WRITE_END);
  return 1;
}

/* As from a terminal, the signal also goes to the programs that the runner has started. */
static int interrupt(lua_State *L) {
  pid_t runner = (pid_t)lua_tointeger(L, lua_upvalueindex(1));
  if (getppid() == runner) kill(getpgrp() == runner ? -runner : runner, SIGINT);
  return 0;
}

static int interruptibly(lua_State *L) {
  signals_allow_interrupts(true);
  bool succeeded = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0) == LUA_OK;
  signals_allow_interrupts(false);
  interrupt_set(false);
  lua_pushboolean(L, succeeded);
  lua_insert(L, 1);
  return lua_gettop(L);
}

/* Messages, each of which is its size and then its bytes */

static bool transfer(int channel, char *bytes, size_t size, bool is_sending) {
  while (size > 0) {
    ssize_t done =
        is_sending ? send(channel, bytes, size, MSG_NOSIGNAL) : recv(channel, bytes, size, 0);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    bytes += done;
    size -= (size_t)done;
  }
  return true;
}

/* If the other process has ended, the next receive tells so. */
static int send_message(lua_State *L) {
  int channel = check_descriptor(L);
  size_t size = 0;
  const char *text = check_string(L, 2, "text", &size);
  if (transfer(channel, (char *)&size, sizeof size, true))
    transfer(channel, (char *)text, size, true);
  return 0;
}

static int receive_message(lua_State *L) {
  int channel = check_descriptor(L);
  size_t size = 0;
  luaL_Buffer buffer;
  if (!transfer(channel, (char *)&size, sizeof size, false)) return 0;
  if (!transfer(channel, luaL_buffinitsize(L, &buffer, size), size, false)) return 0;
  luaL_pushresultsize(&buffer, size);
  return 1;
}

static int exchange(lua_State *L) {
  send_message(L);
  return receive_message(L);
}

static int drain(lua_State *L) {
  char bytes[PIPE_BYTES];
  ssize_t size = read(check_descriptor(L), bytes, sizeof bytes);
  if (size == 0) return 0;
  lua_pushlstring(L, bytes, size > 0 ? (size_t)size : 0);
  return 1;
}

/* A file that a Lua function fills. The function stands alone on the stack of a coroutine, since
 * the stack of whoever reads the file is in use. */

static ssize_t fill(void *cookie, char *bytes, size_t most) {
  lua_State *source = cookie;
  lua_settop(source, 1);
  lua_pushvalue(source, 1);
  lua_pushinteger(source, (lua_Integer)most);
  if (lua_pcall(source, 1, 1, 0) != LUA_OK || lua_type(source, -1) != LUA_TSTRING) return -1;
  size_t size = 0;
  const char *text = lua_tolstring(source, -1, &size);
  size = size < most ? size : most;
  memcpy(bytes, text, size);
  return (ssize_t)size;
}

/* Lua marks a file as closed before it calls this, so the mark is taken back. */
static int refuse_to_close(lua_State *L) {
  luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  stream->closef = refuse_to_close;
  luaL_pushfail(L);
  lua_pushliteral(L, "cannot close standard file");
  return 2;
}

static int reader(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 1);
  stream->closef = NULL;
  luaL_setmetatable(L, LUA_FILEHANDLE);
  lua_State *source = lua_newthread(L);
  lua_setiuservalue(L, -2, 1);
  lua_pushvalue(L, 1);
  lua_xmove(L, source, 1);
  stream->f = fopencookie(source, "r", (cookie_io_functions_t){.read = fill});
  if (!stream->f) raise_message(L, "out of memory");
  stream->closef = refuse_to_close;
  return 1;
}

int link_open_module(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"split", split},
      {"send", send_message},
      {"receive", receive_message},
      {"exchange", exchange},
      {"drain", drain},
      {"interrupt", interrupt},
      {"interruptibly", interruptibly},
      {"reader", reader},
      {0},
  };
  luaL_newlibtable(L, functions);
  lua_pushinteger(L, getpid()); /* the runner, after the split */
  luaL_setfuncs(L, functions, 1);
  return 1;
}
