/* Holding back the signals that end a program, so that a search can save its work first.
 *
 * While they are held, SIGINT, SIGTERM and SIGHUP are noted, and interrupt the library's calls but
 * not the caller's Lua code. The first is raised again when the hold ends, and then does whatever
 * it would have done. A second Ctrl-C kills at once. */
#ifndef LIFE_BINDING_WORKERS_HELD_SIGNALS_H
#define LIFE_BINDING_WORKERS_HELD_SIGNALS_H

/* The signal that is waiting, or 0. */
int held_signal(void);

/* For a handler whose signal has come again: lets it end the program, unless it came so soon
 * after the first (at `first_at`, in clock_seconds) that it is a duplicate. */
void signal_kill_if_repeated(int number, double first_at);

/* From now on, signal_kill_if_repeated does nothing. */
void signal_tolerate_repeats(void);

#endif
