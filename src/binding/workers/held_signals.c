#include "binding/workers/held_signals.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "binding/handlers.h"
#include "binding/topics.h"
#include "binding/workers/worker.h"

#include <signal.h>
#include <stdatomic.h>

/* Programs such as timeout send a signal twice in a row, and mean it once. */
#define DUPLICATE_SECONDS 0.1

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
enum { COUNT = sizeof numbers / sizeof *numbers };

/* What the handler needs, which can only be global. */
static atomic_int waiting;
static atomic_bool tolerates_repeats;
static volatile double waiting_since;
static atomic_flag is_held = ATOMIC_FLAG_INIT;

int held_signal(void) { return atomic_load_explicit(&waiting, memory_order_relaxed); }

void signal_tolerate_repeats(void) { tolerates_repeats = true; }

void signal_kill_if_repeated(int number, double first_at) {
  if (tolerates_repeats || clock_seconds() - first_at <= DUPLICATE_SECONDS) return;
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

static void note_signal(int number) {
  if (!held_signal()) {
    waiting_since = clock_seconds();
    atomic_store(&waiting, number);
    interrupt_set(true);
  } else if (number == SIGINT) {
    signal_kill_if_repeated(number, waiting_since);
  }
}

typedef struct {
  bool active;
  struct sigaction before[COUNT];
} Hold;

static void end_hold(void *context) {
  const Hold *hold = context;
  if (!hold->active) return;
  if (held_signal()) (void)fflush(NULL);
  handlers_restore(numbers, COUNT, hold->before);
  int number = atomic_exchange(&waiting, 0);
  atomic_flag_clear(&is_held);
  if (!number) return;
  interrupt_set(false);
  (void)raise(number);
}

/* core.holdSignals(): a value that holds them until it is closed. In a worker, or inside another
 * hold, it does nothing. Signals that are ignored stay so. */
static int hold_signals(lua_State *L) {
  Hold *hold = memory_push_owner(L, sizeof *hold, end_hold);
  hold->active = worker_depth() == 0 && !atomic_flag_test_and_set(&is_held);
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  if (hold->active) handlers_install(numbers, COUNT, action, hold->before);
  return 1;
}

/* core.isSignalWaiting() */
static int is_signal_waiting(lua_State *L) {
  lua_pushboolean(L, held_signal());
  return 1;
}

void open_held_signals(lua_State *L) {
  static const luaL_Reg private[] = {
      {"holdSignals", hold_signals}, {"isSignalWaiting", is_signal_waiting}, {0}};
  topic_add_functions(L, CORE, private);
}
