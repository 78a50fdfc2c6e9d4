/* libFuzzer's way into a Lua state with the module. FUZZ_TARGET names a target of targets.lua.
 * The C half reports its coverage through the compiler, and the Lua half through a line hook. */
#include "binding/module.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t lines[1 << 14];

static lua_State *state;

static void count_line(lua_State *L, lua_Debug *event) {
  lua_getinfo(L, "S", event);
  lines[(event->srclen * 1009 + (size_t)event->currentline) % sizeof lines]++;
}

static void check(int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(state, -1));
  abort();
}

static void start(void) {
  state = luaL_newstate();
  luaL_openlibs(state);
  luaL_requiref(state, "life", luaopen_life, true);
  check(luaL_dostring(state, "package.path = 'tests/?.lua;' .. package.path "
                             "return require('fuzz.targets')[os.getenv('FUZZ_TARGET')].try"));
  lua_sethook(state, count_line, LUA_MASKLINE, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!state) start();
  lua_pushvalue(state, -1);
  lua_pushlstring(state, (const char *)data, size);
  check(lua_pcall(state, 1, 0, 0));
  return 0;
}
