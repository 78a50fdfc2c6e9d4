/* Stopping Lua code at an interrupt.
 *
 * A hook raises the error "interrupted". While the interrupt flag stands, the functions that catch
 * errors (pcall, xpcall, coroutine.resume and coroutine.close) raise it again as they return. So it
 * reaches the top or a core.guard, and __close handlers run on the way. */
#ifndef LIFE_HOST_INTERRUPT_HOOK_H
#define LIFE_HOST_INTERRUPT_HOOK_H

#include <lua.h>

/* Call with the main thread of a state whose standard libraries are open. */
void interrupt_hook_install(lua_State *L);

/* Sets the hook in whichever coroutine is running. Safe in a signal handler. */
void interrupt_hook_arm(void);

#endif
