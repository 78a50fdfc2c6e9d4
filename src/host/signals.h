/* Ctrl-C in the host.
 *
 * It raises the interrupt flag, which C code polls, and sets a hook that raises the error
 * "interrupted" in running Lua code. While the flag stands, pcall, xpcall and coroutine.resume
 * raise it again as they return, so it reaches the top or a core.guard, and __close handlers run on
 * the way. A second Ctrl-C before the flag is cleared kills the process. */
#ifndef LIFE_HOST_SIGNALS_H
#define LIFE_HOST_SIGNALS_H

#include <lua.h>

/* Call with the main thread of a state whose standard libraries are open. */
void signals_install(lua_State *L);

/* Call before that state is closed. */
void signals_uninstall(void);

#endif
