#ifndef LIFE_BINDING_MODULE_H
#define LIFE_BINDING_MODULE_H

#include <lua.h>

/* Pushes the `life` module. Opening it again in the same state gives the same table. */
__attribute__((visibility("default"))) int luaopen_life(lua_State *L);

#endif
