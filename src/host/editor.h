/* Line editing for the REPL, on libedit: the Lua module life.editor.
 *
 *   editor.open(complete)   an editor on standard input and standard error
 *   e:read(prompt)          a line, or nil at the end of input; Ctrl-C raises, as everywhere
 *   e:hasMore()             whether more input is there, or comes at once, as amid a paste
 *   e:configure(line)       obeys a line of editrc(5), but Tab and pasting keep working
 *   e:remember(entry)       adds to what Up and Ctrl-R find
 *
 * Tab calls complete(text before the cursor, whether more input is waiting), which returns the text
 * to insert and may add a listing to show. In a prompt, \1 stands on both sides of an escape. */
#ifndef LIFE_HOST_EDITOR_H
#define LIFE_HOST_EDITOR_H

#include <lua.h>

int editor_open_module(lua_State *L);

#endif
