/* Guessing how the parts of a pattern have moved between two generations. */
#ifndef LIFE_ANALYSIS_FATE_SHIFTS_H
#define LIFE_ANALYSIS_FATE_SHIFTS_H

#include "analysis/cells.h"

enum { MOST_SHIFTS = 32 };

/* The first is always (0, 0). */
typedef struct {
  Point items[MOST_SHIFTS];
  int count;
} Shifts;

/* Whether a cell of the earlier pattern is the same as the one that the shift takes it to. */
static inline bool shift_keeps_cell(const Pattern *earlier, const Pattern *later, Point cell,
                                    Point shift) {
  return pattern_state(earlier, cell) == pattern_state(later, point_moved(cell, shift));
}

/* Finds shifts of up to `farthest` cells each way, such that every live cell of the later Plane
 * comes from one of the earlier by one of them, and all keep behaviour. The count is 0 if it finds
 * no such list. Both patterns lie at least twice that far from the Plane's edge. */
bool shifts_guess(const Pattern *earlier, const Pattern *later, int64_t farthest, Shifts *shifts,
                  Error *error);

#endif
