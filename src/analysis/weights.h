/* What one cell is to another under a long-range rule. */
#ifndef LIFE_ANALYSIS_WEIGHTS_H
#define LIFE_ANALYSIS_WEIGHTS_H

#include "engine/rule/long_range.h"

/* The cell's weight in the centre's count, which is 0 outside the footprint. */
static inline int weight_between(const LongRange *range, Point centre, Point cell) {
  const Footprint *footprint = long_range_footprint(range, centre);
  Point offset = point_minus(cell, centre);
  for (size_t low = 0, high = footprint->run_count; low < high;) {
    size_t middle = low + (high - low) / 2;
    WeightRun run = footprint->runs[middle];
    if (point_precedes(offset, (Point){run.row, run.column}))
      high = middle;
    else if (point_precedes(offset, (Point){run.row, run.column + run.length}))
      return run.weight;
    else
      low = middle + 1;
  }
  return 0;
}

#endif
