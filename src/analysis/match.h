/* Recognising a shape: wherever it lies, or inside another pattern. */
#ifndef LIFE_ANALYSIS_MATCH_H
#define LIFE_ANALYSIS_MATCH_H

#include "analysis/cells.h"

/* A hash of the live cells that ignores position, and if asked orientation. */
bool match_hash(const Pattern *pattern, bool any_orientation, uint64_t *hash, Error *error);

/* Replaces `places` with those, in reading order, at which `shape` pasted would have its live cells
 * alive and all cells that touch them dead. Fails for an empty shape. */
bool match_find(const Pattern *pattern, const Pattern *shape, Cells *places, Error *error);

#endif
