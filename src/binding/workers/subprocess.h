/* Running other programs from a worker's thread.
 *
 * A child would inherit the thread's blocked signals, and system() makes the whole process ignore
 * Ctrl-C while it waits. So workers get an os.execute and an io.popen of their own. */
#ifndef LIFE_BINDING_WORKERS_SUBPROCESS_H
#define LIFE_BINDING_WORKERS_SUBPROCESS_H

#include <lua.h>

/* Replaces the two in a state whose standard libraries are open. */
void subprocess_install(lua_State *L);

#endif
