/* How long a pattern takes to settle. */
#ifndef LIFE_ANALYSIS_LIFESPAN_H
#define LIFE_ANALYSIS_LIFESPAN_H

#include "analysis/limits.h"

/* The first generation, counted from now, from which the population of any pattern is periodic.
 * It holds only if `limit` is LIMIT_NONE. */
bool lifespan_find(const Pattern *pattern, Limits limits, int64_t *lifespan, Limit *limit,
                   Error *error);

#endif
