/* Lua values on their way from one state to another.
 *
 * A PackedValue holds one value with all that it refers to: plain data, metatables, patterns with
 * their info, and Lua functions with their upvalues. Cycles and sharing are kept. It belongs to no
 * state and no thread. lua/life/workers/names.lua says which values cross by name instead. */
#ifndef LIFE_BINDING_WORKERS_PACKED_VALUE_H
#define LIFE_BINDING_WORKERS_PACKED_VALUE_H

#include "base/array.h"
#include "engine/pattern.h"

#include <lua.h>

/* A zeroed one is empty. */
typedef struct {
  ARRAY(char) bytes;
  ARRAY(Pattern *) patterns;
  size_t pattern_bytes;
} PackedValue;

/* About how much memory it holds. A pattern's share is how far the budget's count rose while it was
 * copied, which other threads can blur. */
static inline size_t packed_value_size(const PackedValue *packed) {
  return packed->bytes.count + packed->pattern_bytes;
}

/* Fills an empty one with the value at `index`. Raises for a value that cannot cross; it
 * must be freed then too. */
void packed_value_fill(lua_State *L, int index, PackedValue *packed);

/* Pushes a copy of the value. Threads may do so at once. */
void packed_value_push_copy(lua_State *L, const PackedValue *packed);

/* The same, but takes the patterns out instead of copying them, so it works only once. */
void packed_value_push_moved(lua_State *L, PackedValue *packed);

/* Leaves it empty. */
void packed_value_free(PackedValue *packed);

#endif
