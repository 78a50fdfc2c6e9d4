/* Testing one place of a pattern against a shape. Neither test allocates, and only an interrupt
 * or an empty shape makes one fail. */
#ifndef LIFE_ANALYSIS_BUILDING_MATCH_H
#define LIFE_ANALYSIS_BUILDING_MATCH_H

#include "engine/pattern.h"

/* Whether places_find would list `at`. */
bool match_stands_at(const Pattern *pattern, const Pattern *shape, Point at, bool *stands,
                     Error *error);

/* Whether the shape, moved by `at`, shares a live cell with the pattern. It may be empty. */
bool match_overlaps(const Pattern *pattern, const Pattern *shape, Point at, bool *overlaps,
                    Error *error);

#endif
