/* What the REPL needs of the file system and Lua lacks: the Lua module life.folders.
 *
 *   folders.list(path)     the names in a folder, in no order; none if it cannot be read
 *   folders.make(path)     makes one folder that only its owner can enter; whether it did
 *   folders.resolve(path)  the absolute path without links, or nil */
#ifndef LIFE_HOST_FOLDERS_H
#define LIFE_HOST_FOLDERS_H

#include <lua.h>

int folders_open_module(lua_State *L);

#endif
