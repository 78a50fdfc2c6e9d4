#ifndef LIFE_BINDING_MODULE_H
#define LIFE_BINDING_MODULE_H

#include <lua.h>

/* Pushes the `life` module. Opening it again in the same state gives the same table. */
__attribute__((visibility("default"))) int luaopen_life(lua_State *L);

/* So that in stock Lua a script may require life.command first. */
__attribute__((visibility("default"))) int luaopen_life_command(lua_State *L);

#endif
