/* Holding back the signals that end a program, so that a search can save its work first.
 *
 * While they are held, SIGINT, SIGTERM and SIGHUP are only noted. The first is raised again when
 * the hold ends, and then does whatever it would have done. A second Ctrl-C kills at once. */
#ifndef LIFE_BINDING_HELD_SIGNALS_H
#define LIFE_BINDING_HELD_SIGNALS_H

/* The signal that is waiting, or 0. */
int held_signal(void);

#endif
