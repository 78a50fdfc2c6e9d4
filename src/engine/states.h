/* Which states a pattern has. */
#ifndef LIFE_ENGINE_STATES_H
#define LIFE_ENGINE_STATES_H

#include "engine/pattern.h"

/* Fills in the cells of each state from 1 to the rule's last, and 0 for state 0. */
bool states_count(const Pattern *pattern, Count counts[MAX_STATES], Error *error);

/* Fails if a cell has a state that the rule lacks. */
bool states_check_fit(const Pattern *pattern, const Rule *rule, Error *error);

#endif
