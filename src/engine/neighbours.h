/* One cell of a pattern under its rule and topology. Each point lies in the extent. */
#ifndef LIFE_ENGINE_NEIGHBOURS_H
#define LIFE_ENGINE_NEIGHBOURS_H

#include "engine/pattern.h"

/* Which of the nine cells at a point are alive, as in transition.h. */
unsigned pattern_neighbourhood(const Pattern *pattern, Point point);

/* The neighbours that the rule counts. */
int64_t pattern_count_neighbours(const Pattern *pattern, Point point);

int pattern_next_state(const Pattern *pattern, Point point);

#endif
