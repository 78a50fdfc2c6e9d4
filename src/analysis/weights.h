/* What one cell is to another under a long-range rule. */
#ifndef LIFE_ANALYSIS_WEIGHTS_H
#define LIFE_ANALYSIS_WEIGHTS_H

#include "engine/rule/long_range.h"

static inline const Footprint *footprint_around(const LongRange *range, Point centre) {
  return range->footprints[(centre.row ^ centre.column) & 1];
}

/* The cell's weight in the centre's count, which is 0 outside the footprint. */
static inline int weight_between(const LongRange *range, Point centre, Point cell) {
  const Footprint *footprint = footprint_around(range, centre);
  Point offset = {cell.row - centre.row, cell.column - centre.column};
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
