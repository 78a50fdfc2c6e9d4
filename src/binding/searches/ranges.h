/* Ranges of rules as Lua values: plain tables of `min`, `max` and `family`, with a metatable. */
#ifndef LIFE_BINDING_SEARCHES_RANGES_H
#define LIFE_BINDING_SEARCHES_RANGES_H

#include "binding/arguments.h"
#include "search/rules/range.h"

void push_range(lua_State *L, const Range *range);
Range check_range(lua_State *L, int index, const char *name);

#endif
