/* Showing that a Plane grows for ever, as guns, rakes, puffers and wickstretchers do. */
#ifndef LIFE_ANALYSIS_GROWTH_GROWTH_H
#define LIFE_ANALYSIS_GROWTH_GROWTH_H

#include "analysis/growth/shifts.h"

/* A square that has live cells during the period. */
typedef struct {
  Box box;
  uint32_t shifts; /* bit i: it and all around it come again a period later, moved by shift i */
} Region;

/* Zeroed, it is empty. The other fields hold only if `is_shown`. A region with a single shift holds
 * something that keeps its size, such as a source, or the far end of its output. A region with more
 * lies in a stream or a trail, which stretches between such regions. */
typedef struct {
  bool is_shown;
  Shifts shifts;
  ARRAY(Region) regions;
} Growth;

/* Tries to show that from now on the Plane gains the same in every period, and nothing ever stops
 * it. That fails while a ship is on its way to something, and until parts with different velocities
 * have drawn a few periods' travel apart; so it may succeed later. It costs about as much as
 * running for three periods. */
bool growth_show(const Pattern *plane, int64_t period, Growth *growth, Error *error);

void growth_free(Growth *growth);

#endif
