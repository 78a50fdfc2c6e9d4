#include "host/signals.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "binding/workers/held_signals.h"

#include <lauxlib.h>
#include <signal.h>

enum { CATCHERS = 3 };

/* What the handler needs, which can only be global. */
static lua_State *volatile running;
static volatile double interrupted_at;
static lua_CFunction catchers[CATCHERS];

static bool returns_from_catcher(lua_State *L, lua_Debug *activation) {
  lua_getinfo(L, "f", activation);
  lua_CFunction function = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  for (int i = 0; i < CATCHERS; i++)
    if (function == catchers[i]) return true;
  return false;
}

static void interrupt_hook(lua_State *L, lua_Debug *activation) {
  if (!interrupt_requested()) {
    lua_sethook(L, NULL, 0, 0);
  } else if (activation->event == LUA_HOOKCOUNT || returns_from_catcher(L, activation)) {
    lua_sethook(L, interrupt_hook, LUA_MASKRET, 0);
    lua_pushliteral(L, "interrupted");
    lua_error(L);
  }
}

static void arm(lua_State *L) { lua_sethook(L, interrupt_hook, LUA_MASKCOUNT | LUA_MASKRET, 1); }

static void on_interrupt(int number) {
  if (!interrupt_requested()) {
    interrupted_at = clock_seconds();
    interrupt_set(true);
    arm(running); /* lua_sethook is made to be called from a handler */
  } else {
    signal_kill_if_repeated(number, interrupted_at);
  }
}

/* Hooks belong to one coroutine, so the host follows which one runs. This calls upvalue 1, which
 * resumes the coroutine in upvalue 2 or else in argument 1. */
static int resume_followed(lua_State *L) {
  lua_State *resumed = lua_tothread(L, lua_upvalueindex(2));
  bool wrapped = resumed != NULL;
  if (!wrapped) resumed = lua_tothread(L, 1);
  luaL_argexpected(L, resumed, 1, "coroutine");
  if (!wrapped) { /* the stack keeps it alive for as long as `running` may point to it */
    lua_pushvalue(L, 1);
    lua_insert(L, 1);
  }
  int kept = !wrapped;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, kept + 1);
  bool was_interrupted = interrupt_requested();
  running = resumed;
  int status = lua_pcall(L, lua_gettop(L) - kept - 1, LUA_MULTRET, 0);
  running = L;
  if (!was_interrupted && interrupt_requested()) {
    if (status == LUA_OK)
      arm(L);
    else
      lua_sethook(L, interrupt_hook, LUA_MASKRET, 0);
  }
  return status == LUA_OK ? lua_gettop(L) - kept : lua_error(L);
}

/* Upvalue 1 is coroutine.wrap, whose results have their coroutine as their upvalue. */
static int wrap_followed(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  lua_getupvalue(L, -1, 1);
  lua_pushcclosure(L, resume_followed, 2);
  return 1;
}

static void interpose(lua_State *L, const char *name, lua_CFunction wrapper) {
  lua_getglobal(L, "coroutine");
  lua_getfield(L, -1, name);
  lua_pushcclosure(L, wrapper, 1);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

static lua_CFunction global_function(lua_State *L, const char *name) {
  lua_getglobal(L, name);
  lua_CFunction function = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  return function;
}

/* A write past the limit on file sizes then fails as on a full disk. Unlike SIG_IGN, a handler is
 * not inherited by other programs. */
static void on_file_limit(int number) { (void)number; }

/* Without SA_RESTART, so that a read from the terminal ends too. */
void signals_install(lua_State *L) {
  running = L;
  catchers[0] = global_function(L, "pcall");
  catchers[1] = global_function(L, "xpcall");
  catchers[2] = resume_followed;
  interpose(L, "resume", resume_followed);
  interpose(L, "wrap", wrap_followed);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_file_limit}, NULL);
  (void)signal(SIGPIPE, SIG_DFL);
}

void signals_uninstall(void) { (void)signal(SIGINT, SIG_DFL); }
