/* The `life` program: a Lua state with the module loaded. lua/life/cli.lua does the rest. */
#include "base/interrupt.h"
#include "binding/module.h"
#include "host/editor.h"
#include "host/folders.h"
#include "host/link.h"
#include "host/signals.h"
#include "host/zeromq.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Runs however the program ends, os.exit included, so that lost output is never a success. */
static void check_output(void) {
  errno = 0;
  if (fflush(stdout) == 0 && !ferror(stdout)) return;
  if (interrupt_requested()) return;
  (void)fprintf(stderr, "life: cannot write the output%s%s\n", errno ? ": " : "",
                errno ? strerror(errno) : "");
  (void)fflush(NULL);
  _exit(EXIT_FAILURE);
}

static void preload(lua_State *L, const char *name, lua_CFunction open) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, open);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

/* Takes argv as a light userdata, and returns the exit status. */
static int run(lua_State *L) {
  char **arguments = lua_touserdata(L, 1);
  luaL_openlibs(L);
  lua_gc(L, LUA_GCGEN, 0, 0);
  lua_warning(L, "@on", 0);
  luaL_requiref(L, "life", luaopen_life, true);
  preload(L, "life.editor", editor_open_module);
  preload(L, "life.folders", folders_open_module);
  preload(L, "life.link", link_open_module);
  preload(L, "life.zeromq", zeromq_open_module);
  signals_install(L);
  lua_getglobal(L, "require");
  lua_pushliteral(L, "life.cli");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "main");
  lua_newtable(L);
  for (int i = 0; arguments[i]; i++) {
    lua_pushstring(L, arguments[i]);
    lua_rawseti(L, -2, i);
  }
  lua_pushliteral(L, LUA_PATH_DEFAULT);
  lua_pushliteral(L, LUA_CPATH_DEFAULT);
  lua_call(L, 3, 1);
  return 1;
}

int main(int argc, char **argv) {
  (void)argc;
  lua_State *L = luaL_newstate();
  if (!L || atexit(check_output) != 0) {
    (void)fputs("life: not enough memory to start\n", stderr);
    return EXIT_FAILURE;
  }
  lua_pushcfunction(L, run);
  lua_pushlightuserdata(L, argv);
  bool ran = lua_pcall(L, 1, 1, 0) == LUA_OK;
  signals_uninstall();
  int status = ran ? (int)lua_tointeger(L, -1) : EXIT_FAILURE;
  if (!ran)
    (void)fprintf(stderr, "life: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
  lua_close(L);
  if (interrupt_requested()) signals_die_of_interrupt();
  return status;
}
