/* Lua values on their way from one state to another.
 *
 * A parcel holds one value with all that it refers to: plain data, metatables, patterns with their
 * info, and Lua functions with their upvalues. Cycles and sharing are kept. It belongs to no state
 * and no thread. lua/life/workers/names.lua says which values cross by name instead. */
#ifndef LIFE_BINDING_WORKERS_PARCEL_H
#define LIFE_BINDING_WORKERS_PARCEL_H

#include "base/array.h"
#include "engine/pattern.h"

#include <lua.h>

/* A zeroed one is empty. */
typedef struct {
  ARRAY(char) bytes;
  ARRAY(Pattern *) patterns;
} Parcel;

/* Fills an empty parcel with the value at `index`. Raises for a value that cannot cross; the parcel
 * must be freed then too. */
void parcel_pack(lua_State *L, int index, Parcel *parcel);

/* Pushes a copy of the value. Threads may do so at once. */
void parcel_push_copy(lua_State *L, const Parcel *parcel);

/* The same, but takes the patterns out instead of copying them, so it works only once. */
void parcel_push_last(lua_State *L, Parcel *parcel);

/* Leaves it empty. */
void parcel_free(Parcel *parcel);

#endif
