/* A number of cells: exact below 2^63, a double from there on. It fits one word, since a
 * positive double leaves the top bit free to mark it. */
#ifndef LIFE_ENGINE_CELLS_COUNT_H
#define LIFE_ENGINE_CELLS_COUNT_H

#include "base/bits.h"

/* An exact count is its own value, and larger counts compare as larger. */
typedef uint64_t Count;

#define COUNT_INEXACT (UINT64_C(1) << 63)

static inline bool count_is_exact(Count count) { return count < COUNT_INEXACT; }

static inline double count_to_double(Count count) {
  if (count_is_exact(count)) return (double)count;
  double value;
  count ^= COUNT_INEXACT;
  memcpy(&value, &count, sizeof value);
  return value;
}

static inline Count count_add(Count a, Count b) {
  if (count_is_exact(a | b) && count_is_exact(a + b)) return a + b;
  double sum = count_to_double(a) + count_to_double(b);
  memcpy(&a, &sum, sizeof a);
  return a | COUNT_INEXACT;
}

#endif
