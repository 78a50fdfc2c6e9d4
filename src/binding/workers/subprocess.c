#include "binding/workers/subprocess.h"

#include "base/interrupt.h"

#include <errno.h>
#include <lauxlib.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0, or the number of an error. */
static int spawn_shell(const char *command, pid_t *child) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  char *words[] = {"sh", "-c", (char *)command, NULL};
  int failure = posix_spawn(child, "/bin/sh", NULL, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

/* As os.execute. A worker that is told to stop ends its child. */
static int execute(lua_State *L) {
  const char *command = luaL_optstring(L, 1, NULL);
  if (!command) {
    lua_pushboolean(L, access("/bin/sh", X_OK) == 0);
    return 1;
  }
  pid_t child = 0;
  int status = 0;
  errno = spawn_shell(command, &child);
  if (errno != 0) return luaL_execresult(L, -1);
  for (;;) {
    if (interrupt_requested()) kill(child, SIGTERM);
    if (waitpid(child, &status, 0) == child) break;
    if (errno != EINTR) return luaL_execresult(L, -1);
  }
  errno = 0;
  return luaL_execresult(L, status);
}

/* Calls upvalue 1 with no signal blocked. */
static int call_unblocked(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  sigset_t none, before;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, &before);
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

void subprocess_install(lua_State *L) {
  lua_getglobal(L, "os");
  lua_pushcfunction(L, execute);
  lua_setfield(L, -2, "execute");
  lua_getglobal(L, "io");
  lua_getfield(L, -1, "popen");
  lua_pushcclosure(L, call_unblocked, 1);
  lua_setfield(L, -2, "popen");
  lua_pop(L, 2);
}
