/* A hook belongs to one coroutine, and Lua does not say which one is running. So coroutine.resume,
 * wrap and close are replaced by functions that behave the same and note each switch. They call
 * lua_resume themselves: calling the originals through Lua would count against its limit on nested
 * C calls, and generators could not nest as deeply as in lua5.4. */
#include "host/interrupt_hook.h"

#include "base/interrupt.h"

#include <lauxlib.h>

enum { CATCHERS = 4, FAILED = -1 };

/* What the signal handler and the hook need, which can only be global. */
static lua_State *volatile running;
static lua_CFunction catchers[CATCHERS];

/* The hook */

static bool is_catcher(lua_State *L, lua_Debug *activation) {
  lua_getinfo(L, "f", activation);
  lua_CFunction function = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  for (int i = 0; i < CATCHERS; i++)
    if (function == catchers[i]) return true;
  return false;
}

static void hook(lua_State *L, lua_Debug *activation);

/* For a coroutine in which the error is on its way, so that __close handlers may run. */
static void hook_only_returns(lua_State *L) { lua_sethook(L, hook, LUA_MASKRET, 0); }

static void hook(lua_State *L, lua_Debug *activation) {
  if (!interrupt_requested()) {
    lua_sethook(L, NULL, 0, 0);
  } else if (activation->event == LUA_HOOKCOUNT || is_catcher(L, activation)) {
    hook_only_returns(L);
    lua_pushliteral(L, "interrupted");
    lua_error(L);
  }
}

void interrupt_hook_arm(void) { lua_sethook(running, hook, LUA_MASKCOUNT | LUA_MASKRET, 1); }

/* Switching coroutines. Nothing between these two calls may raise an error. */

/* Returns whether an interrupt was pending already. */
static bool enter(lua_State *coroutine) {
  bool was_interrupted = interrupt_requested();
  running = coroutine;
  return was_interrupted;
}

/* An interrupt that came meanwhile set its hook in the other coroutine, so this one needs it. */
static void come_back(lua_State *L, bool was_interrupted) {
  running = L;
  if (!was_interrupted && interrupt_requested()) interrupt_hook_arm();
}

static int fail_with(lua_State *L, const char *message) {
  lua_pushstring(L, message);
  return FAILED;
}

/* Resumes with the `count` values on top. Pushes the results and returns their number, or pushes an
 * error and returns FAILED. */
static int resume_with(lua_State *L, lua_State *coroutine, int count) {
  if (!lua_checkstack(coroutine, count)) return fail_with(L, "too many arguments to resume");
  lua_xmove(L, coroutine, count);
  bool was_interrupted = enter(coroutine);
  int status = lua_resume(coroutine, L, count, &count);
  come_back(L, was_interrupted);
  if (status != LUA_OK && status != LUA_YIELD) {
    lua_xmove(coroutine, L, 1);
    return FAILED;
  }
  if (!lua_checkstack(L, count + 1)) {
    lua_pop(coroutine, count);
    return fail_with(L, "too many results to resume");
  }
  lua_xmove(coroutine, L, count);
  return count;
}

/* Runs the coroutine's __close handlers. Unless the status is LUA_OK, pushes the error. */
static int close_variables(lua_State *L, lua_State *coroutine) {
  bool was_interrupted = enter(coroutine);
  int status = lua_resetthread(coroutine);
  come_back(L, was_interrupted);
  if (status != LUA_OK) lua_xmove(coroutine, L, 1);
  return status;
}

/* The replacements */

static lua_State *check_coroutine(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  return lua_tothread(L, 1);
}

static int resume(lua_State *L) {
  int count = resume_with(L, check_coroutine(L), lua_gettop(L) - 1);
  lua_pushboolean(L, count != FAILED);
  lua_replace(L, 1);
  return lua_gettop(L);
}

/* What wrap returns. The upvalue is its coroutine. */
static int call_wrapped(lua_State *L) {
  lua_State *coroutine = lua_tothread(L, lua_upvalueindex(1));
  int count = resume_with(L, coroutine, lua_gettop(L));
  if (count != FAILED) return count;
  int status = lua_status(coroutine);
  if (status != LUA_OK && status != LUA_YIELD) status = close_variables(L, coroutine);
  if (interrupt_requested() && lua_gethook(L) == hook) hook_only_returns(L);
  if (status != LUA_ERRMEM && lua_type(L, -1) == LUA_TSTRING) {
    luaL_where(L, 1);
    lua_insert(L, -2);
    lua_concat(L, 2);
  }
  return lua_error(L);
}

static int wrap(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_State *coroutine = lua_newthread(L);
  lua_pushvalue(L, 1);
  lua_xmove(L, coroutine, 1);
  lua_pushcclosure(L, call_wrapped, 1);
  return 1;
}

static int close_coroutine(lua_State *L) {
  lua_State *coroutine = check_coroutine(L);
  lua_Debug frame;
  if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &frame))
    return luaL_error(L, "cannot close a %s coroutine", coroutine == L ? "running" : "normal");
  lua_settop(L, 1);
  lua_pushboolean(L, close_variables(L, coroutine) == LUA_OK);
  lua_replace(L, 1);
  return lua_gettop(L);
}

static lua_CFunction global_function(lua_State *L, const char *name) {
  lua_getglobal(L, name);
  lua_CFunction function = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  return function;
}

void interrupt_hook_install(lua_State *L) {
  static const luaL_Reg replacements[] = {
      {"resume", resume}, {"wrap", wrap}, {"close", close_coroutine}, {0}};
  running = L;
  catchers[0] = global_function(L, "pcall");
  catchers[1] = global_function(L, "xpcall");
  catchers[2] = resume;
  catchers[3] = close_coroutine;
  lua_getglobal(L, "coroutine");
  luaL_setfuncs(L, replacements, 0);
  lua_pop(L, 1);
}
