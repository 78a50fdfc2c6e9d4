#include "binding/terminal/ending.h"

#include "base/interrupt.h"
#include "binding/handlers.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static const int numbers[] = {SIGTERM, SIGHUP};
enum { COUNT = sizeof numbers / sizeof *numbers };

/* What the handler needs, which can only be global. */
static lua_State *volatile to_stop;
static volatile sig_atomic_t waiting;
static struct sigaction previous[COUNT];
static atomic_flag is_put_off = ATOMIC_FLAG_INIT;

static void stop_lua(lua_State *L, lua_Debug *activation) {
  (void)activation;
  lua_sethook(L, NULL, 0, 0);
  lua_pushliteral(L, "interrupted");
  lua_error(L);
}

static void on_signal(int number) {
  if (!waiting) waiting = number;
  if (!to_stop) return;
  interrupt_set(true);
  lua_sethook(to_stop, stop_lua, LUA_MASKCOUNT, 1);
}

bool ending_put_off(lua_State *L) {
  if (atomic_flag_test_and_set(&is_put_off)) return false;
  to_stop = L;
  handlers_install(numbers, COUNT, (struct sigaction){.sa_handler = on_signal}, previous);
  return true;
}

bool ending_stop_interrupting(void) {
  lua_State *L = to_stop;
  to_stop = NULL;
  if (!waiting) return false;
  interrupt_set(false);
  if (lua_gethook(L) == stop_lua) lua_sethook(L, NULL, 0, 0);
  return true;
}

void ending_resume(void) {
  to_stop = NULL;
  if (waiting) (void)fflush(NULL);
  handlers_restore(numbers, COUNT, previous);
  int number = waiting;
  waiting = 0;
  atomic_flag_clear(&is_put_off);
  if (number) (void)raise(number);
}
