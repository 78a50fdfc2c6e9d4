/* The cells that a pattern visits. */
#ifndef LIFE_ANALYSIS_OBJECTS_ENVELOPE_H
#define LIFE_ANALYSIS_OBJECTS_ENVELOPE_H

#include "engine/pattern.h"

/* A pattern of the same kind, with the cells that live now or in any of these further generations.
 * Their states mean nothing. */
Pattern *envelope_of(const Pattern *pattern, int64_t generations, Error *error);

/* Gives just the bounds of that envelope, and advances the pattern by those generations. */
bool envelope_bounds(Pattern *runner, int64_t generations, Box *bounds, Error *error);

#endif
