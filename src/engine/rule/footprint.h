/* The neighbourhood of a long-range rule: the weight that each cell around the centre has in its
 * count.
 *
 * Every neighbourhood is kept as runs of equal weights. A run's count is the difference of two
 * running sums along its row, so the whole count is a sum of terms, one at each end of each run.
 * The ends mostly lie on straight lines: down the sides of a box, or along the slopes of a diamond.
 * A line of equal terms is again the difference of two running sums, this time down the line. So a
 * box has 4 terms, and a diamond or a hexagon about 8, whatever the range. */
#ifndef LIFE_ENGINE_RULE_FOOTPRINT_H
#define LIFE_ENGINE_RULE_FOOTPRINT_H

#include "base/error.h"
#include "engine/geometry.h"

/* Which running sums a term reads: those along the rows, or sums of those down a line. */
typedef enum { SUMS_OF_ROWS, SUMS_DOWN, SUMS_DOWN_RIGHT, SUMS_DOWN_LEFT, SUM_KINDS } SumKind;

/* The columns that a kind of sums moves to the right with each row. */
static inline int sums_slope(SumKind kind) {
  return kind == SUMS_DOWN_RIGHT ? 1 : kind == SUMS_DOWN_LEFT ? -1 : 0;
}

/* Terms reach up to this much farther than the cells do. */
enum { TERM_OVERHANG = 2 };

typedef struct {
  int16_t row, column, length, weight;
} WeightRun;

typedef struct {
  int16_t row, column, kind, factor;
} SumTerm;

/* It never changes and is never freed, and equal weights give the same address. */
typedef struct {
  int64_t least, most; /* the sums of the negative and of the positive weights */
  size_t run_count, term_count;
  const WeightRun *runs;
  const SumTerm *terms;
  int32_t is_paired;   /* Whether the factors of the terms are 1 and -1 in turn. */
  uint16_t kinds;      /* bit k is set if a term reads SumKind k */
  uint16_t symmetries; /* bit o is set if Orientation o leaves the weights as they are */
} Footprint;

/* The farthest beyond the bounds of the counted cells, in rows or columns, that a count can reach
 * `least` if each of them counts for 1. */
int footprint_reach(const Footprint *footprint, int radius, int64_t least);

/* From the weights of a square of 2 * radius + 1 cells, in reading order. */
const Footprint *footprint_intern(const int8_t *weights, int radius, Error *error);

#endif
