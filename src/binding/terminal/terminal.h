/* The terminal, while the viewer or the line editor holds it.
 *
 * While it is held, a signal that may end or stop the process first puts the terminal back as it
 * was found, and then has whatever effect it would have had. If the process lives on, the terminal
 * is taken again and the holder learns that the screen was disturbed. */
#ifndef LIFE_BINDING_TERMINAL_TERMINAL_H
#define LIFE_BINDING_TERMINAL_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

/* The terminal's descriptors, and the escape sequences to write when it is taken and when it is
 * given back. Those must be static strings. */
typedef struct {
  int input, output;
  const char *enter, *leave;
} TerminalSetup;

/* False if the input is no terminal, or if the terminal is held already. The holder may change the
 * terminal's modes as it likes. */
bool terminal_hold(TerminalSetup setup);

/* Restores the screen, the modes and the handlers of signals. */
void terminal_release(void);

/* Writes all of the text, unless the terminal is gone. */
void terminal_write(const char *text, size_t length);

typedef enum {
  TERMINAL_QUIET,       /* the time ran out */
  TERMINAL_READY,       /* a read will not block */
  TERMINAL_RESIZED,     /* the window has a new size */
  TERMINAL_DISTURBED,   /* others may have written on the screen */
  TERMINAL_INTERRUPTED, /* see base/interrupt.h */
} TerminalEvent;

/* Waits for the next event: without end, if `seconds` is negative. */
TerminalEvent terminal_wait(double seconds);

#endif
