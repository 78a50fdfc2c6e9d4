#include "binding/terminal/terminal.h"

#include "base/interrupt.h"
#include "binding/handlers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGALRM, SIGTERM,
                              SIGUSR1, SIGUSR2, SIGXCPU, SIGTSTP, SIGWINCH};
enum { SIGNALS = sizeof signals / sizeof *signals };

/* What the handler needs, which can only be global. */
static struct {
  atomic_bool taken, resized, disturbed;
  TerminalSetup setup;
  struct termios original_modes;
  struct sigaction previous[SIGNALS];
} held;

void terminal_write(const char *text, size_t length) {
  while (length > 0) {
    ssize_t written = write(held.setup.output, text, length);
    if (written < 0 && errno == EAGAIN)
      poll(&(struct pollfd){held.setup.output, POLLOUT, 0}, 1, -1);
    else if (written < 0 && errno != EINTR)
      return;
    else if (written > 0)
      text += written, length -= (size_t)written;
  }
}

static void switch_to(const struct termios *modes, const char *sequence) {
  tcsetattr(held.setup.input, TCSANOW, modes);
  terminal_write(sequence, strlen(sequence));
}

static sigset_t watched_signals(void) {
  sigset_t set;
  sigemptyset(&set);
  for (int i = 0; i < SIGNALS; i++) sigaddset(&set, signals[i]);
  return set;
}

/* Lets the previous handler, or the default action, have the signal. */
static void pass_on(int number) {
  int i = 0;
  while (signals[i] != number) i++;
  struct sigaction ours;
  sigaction(number, &held.previous[i], &ours);
  sigset_t only, blocked;
  sigemptyset(&only);
  sigaddset(&only, number);
  (void)raise(number);
  pthread_sigmask(SIG_UNBLOCK, &only, &blocked); /* it is delivered here */
  pthread_sigmask(SIG_SETMASK, &blocked, NULL);
  sigaction(number, &ours, &held.previous[i]);
}

static void on_signal(int number) {
  int saved_errno = errno;
  if (number == SIGWINCH) {
    held.resized = true;
  } else {
    struct termios modes = held.original_modes;
    tcgetattr(held.setup.input, &modes);
    switch_to(&held.original_modes, held.setup.leave);
    pass_on(number);
    switch_to(&modes, held.setup.enter);
    held.disturbed = true;
  }
  errno = saved_errno;
}

/* Blocks the watched signals, and returns the earlier mask. */
static sigset_t block_signals(void) {
  sigset_t watched = watched_signals(), before;
  pthread_sigmask(SIG_BLOCK, &watched, &before);
  return before;
}

bool terminal_hold(TerminalSetup setup) {
  if (!isatty(setup.input) || atomic_exchange(&held.taken, true)) return false;
  tcdrain(setup.input); /* a job in the background stops here, before it reads the shell's modes */
  sigset_t before = block_signals();
  held.setup = setup;
  held.resized = held.disturbed = false;
  tcgetattr(setup.input, &held.original_modes);
  struct sigaction ours = {.sa_handler = on_signal, .sa_mask = watched_signals()};
  handlers_install(signals, SIGNALS, ours, held.previous);
  terminal_write(setup.enter, strlen(setup.enter));
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return true;
}

void terminal_release(void) {
  sigset_t before = block_signals();
  switch_to(&held.original_modes, held.setup.leave);
  handlers_restore(signals, SIGNALS, held.previous);
  held.taken = false;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static TerminalEvent signalled_event(void) {
  if (interrupt_requested()) return TERMINAL_INTERRUPTED;
  if (atomic_exchange(&held.disturbed, false)) return TERMINAL_DISTURBED;
  return atomic_exchange(&held.resized, false) ? TERMINAL_RESIZED : TERMINAL_QUIET;
}

/* Signals are let in only within ppoll, so that none slips between the look and the wait. */
TerminalEvent terminal_wait(double seconds) {
  time_t whole = (time_t)seconds;
  struct timespec timeout = {whole, (long)((seconds - (double)whole) * 1e9)};
  struct pollfd input = {held.setup.input, POLLIN, 0};
  sigset_t before = block_signals();
  TerminalEvent event = signalled_event();
  if (event == TERMINAL_QUIET)
    event = ppoll(&input, 1, seconds < 0 ? NULL : &timeout, &before) > 0 ? TERMINAL_READY
                                                                         : signalled_event();
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return event;
}
