/* Disjoint sets of the numbers below a count, by union and find. A set goes by its least member. */
#ifndef LIFE_BASE_SETS_H
#define LIFE_BASE_SETS_H

#include "base/array.h"

#include <stdint.h>

typedef ARRAY(uint32_t) Sets;

/* Puts each number in a set of its own. */
static inline bool sets_reset(Sets *sets, size_t count, Error *error) {
  sets->count = 0;
  if (count > UINT32_MAX) return error_set(error, ERROR_INVALID, "too many cells: %zu", count);
  if (!array_reserve(sets, count, error)) return false;
  for (; sets->count < count; sets->count++) sets->items[sets->count] = (uint32_t)sets->count;
  return true;
}

static inline uint32_t sets_find(const Sets *sets, uint32_t member) {
  uint32_t *parents = sets->items;
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

static inline void sets_join(const Sets *sets, uint32_t a, uint32_t b) {
  a = sets_find(sets, a);
  b = sets_find(sets, b);
  sets->items[a > b ? a : b] = a > b ? b : a;
}

/* Ends the joining: each item becomes the number of its set, from 0. Returns how many there are. */
static inline uint32_t sets_number(const Sets *sets) {
  uint32_t count = 0, *items = sets->items;
  for (uint32_t i = 0; i < sets->count; i++) items[i] = items[i] == i ? count++ : items[items[i]];
  return count;
}

#endif
