#include "host/signals.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "binding/workers/held_signals.h"
#include "host/interrupt_hook.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* What the handler needs, which can only be global. */
static volatile double interrupted_at;

static void on_interrupt(int number) {
  if (!interrupt_requested()) {
    interrupted_at = clock_seconds();
    interrupt_set(true);
    interrupt_hook_arm();
  } else {
    signal_kill_if_repeated(number, interrupted_at);
  }
}

/* A write past the limit on file sizes then fails as on a full disk. Unlike SIG_IGN, a handler is
 * not inherited by other programs. */
static void on_file_limit(int number) { (void)number; }

/* Without SA_RESTART, so that a read from the terminal ends too. */
static void handle_unless_ignored(int number, void (*handler)(int)) {
  struct sigaction present;
  if (sigaction(number, NULL, &present) == 0 && present.sa_handler != SIG_IGN)
    sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void signals_install(lua_State *L) {
  interrupt_hook_install(L);
  handle_unless_ignored(SIGINT, on_interrupt);
  handle_unless_ignored(SIGXFSZ, on_file_limit);
  (void)signal(SIGPIPE, SIG_DFL); /* print reports no errors, so a script would never end */
}

void signals_obey_front_end(void) {
  signal_tolerate_repeats();
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
}

void signals_allow_interrupts(bool allowed) {
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  if (allowed) sigtimedwait(&interrupt, NULL, &(struct timespec){0});
  pthread_sigmask(allowed ? SIG_UNBLOCK : SIG_BLOCK, &interrupt, NULL);
}

void signals_uninstall(void) { handle_unless_ignored(SIGINT, SIG_DFL); }

void signals_die_of_interrupt(void) {
  enum { KILLED_BY_SIGNAL = 128 };
  (void)fflush(NULL);
  (void)signal(SIGINT, SIG_DFL);
  (void)raise(SIGINT);
  _Exit(KILLED_BY_SIGNAL + SIGINT); /* the first process of a container outlives its own signal */
}
