/* A Lua module for the tests: starve(n, f, ...) is pcall(f, ...), except that Lua's own
 * allocations fail after the first n. */
#include <lauxlib.h>

typedef struct {
  lua_Alloc allocate;
  void *state;
  lua_Integer allowed;
} Ration;

static void *allocate_sparingly(void *context, void *block, size_t old_size, size_t size) {
  Ration *ration = context;
  if (size > (block ? old_size : 0) && ration->allowed-- <= 0) return NULL;
  return ration->allocate(ration->state, block, old_size, size);
}

static int starve(lua_State *L) {
  Ration ration = {.allowed = luaL_checkinteger(L, 1)};
  ration.allocate = lua_getallocf(L, &ration.state);
  lua_setallocf(L, allocate_sparingly, &ration);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
  lua_setallocf(L, ration.allocate, ration.state);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, 1);
  return lua_gettop(L);
}

__attribute__((visibility("default"))) int luaopen_starve(lua_State *L) {
  lua_pushcfunction(L, starve);
  return 1;
}
