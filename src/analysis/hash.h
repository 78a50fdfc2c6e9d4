/* A number for a pattern's shape. */
#ifndef LIFE_ANALYSIS_HASH_H
#define LIFE_ANALYSIS_HASH_H

#include "engine/pattern.h"

/* A hash of the live cells and their states that ignores position, and if asked orientation. */
bool hash_pattern(const Pattern *pattern, bool any_orientation, uint64_t *hash, Error *error);

#endif
