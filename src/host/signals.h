/* Signals in the host.
 *
 * Ctrl-C raises the interrupt flag, which C code polls, and stops Lua code through
 * host/interrupt_hook.h. A second Ctrl-C before the flag is cleared kills the process. If the
 * program was started with Ctrl-C ignored, as a script's background jobs are, it stays ignored. */
#ifndef LIFE_HOST_SIGNALS_H
#define LIFE_HOST_SIGNALS_H

#include <lua.h>
#include <stdbool.h>

/* Call with the main thread of a state whose standard libraries are open. */
void signals_install(lua_State *L);

/* For a kernel, whose interrupts come from a button. They count even if the program was started
 * with them ignored, and a second one does not kill, since that would lose the user's variables. */
void signals_obey_front_end(void);

/* Interrupts that come while they are not allowed are dropped. */
void signals_allow_interrupts(bool allowed);

/* Call before that state is closed. */
void signals_uninstall(void);

/* Ends the process by SIGINT. A shell leaves its loop only for a child that died of the signal, not
 * for one that exited with 130. */
_Noreturn void signals_die_of_interrupt(void);

#endif
