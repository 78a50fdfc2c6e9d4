/* Ranges of rules: those of a family with all the transitions of one and none beyond another's. */
#ifndef LIFE_SEARCH_RULES_RANGE_H
#define LIFE_SEARCH_RULES_RANGE_H

#include "base/random.h"
#include "engine/pattern.h"

typedef struct {
  Family family;
  TransitionSet min, max;
} Range;

/* All rules without B0. */
Range range_of_family(Family family);

/* Fails unless the rule has two states and looks at the nearest cells, as those of a range do. */
bool range_check_kind(const Rule *rule, Error *error);

/* False if the rule is not of this family, however it is spelt. */
bool range_place_rule(Family family, const Rule *rule, TransitionSet *transitions);

static inline bool range_has(const Range *range, TransitionSet rule) {
  return !(range->min & ~rule) && !(rule & ~range->max);
}

/* It holds 2 to the power of this many rules. */
int range_freedom(const Range *range);

/* The rule after this one, going from min to max and round again. */
static inline TransitionSet range_next(const Range *range, TransitionSet rule) {
  TransitionSet open = range->max & ~range->min;
  return range->min | (((rule & open) - open) & open);
}

/* Each rule is as likely. */
TransitionSet range_draw(const Range *range, Random *random);

/* The rules of the family in which the pattern's next generations are what they are in its own.
 * They have B0 only if its own has. Fails if there are none, and for B0 on a Plane. */
bool range_of_pattern(const Pattern *pattern, int64_t generations, Family family, Range *range,
                      Error *error);

#endif
