/* Taking over some signals for a while, and giving them back. */
#ifndef LIFE_BINDING_HANDLERS_H
#define LIFE_BINDING_HANDLERS_H

#include <signal.h>
#include <stddef.h>

/* Gives the signals this action, and keeps the ones that they had in `previous`. A signal that is
 * ignored stays so, as nohup and a shell's background jobs expect. */
static inline void handlers_install(const int *numbers, int count, struct sigaction action,
                                    struct sigaction *previous) {
  for (int i = 0; i < count; i++) {
    sigaction(numbers[i], NULL, &previous[i]);
    if (previous[i].sa_handler != SIG_IGN) sigaction(numbers[i], &action, NULL);
  }
}

static inline void handlers_restore(const int *numbers, int count,
                                    const struct sigaction *previous) {
  for (int i = 0; i < count; i++) sigaction(numbers[i], &previous[i], NULL);
}

#endif
