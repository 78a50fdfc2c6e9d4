/* All that one use of a rule lets us conclude, as a table.
 *
 * What is known of a use is a number in base 3, with a digit for each place: 0 if it is unknown, 1
 * if it is dead and 2 if it is alive. */
#ifndef LIFE_SEARCH_CONSTRAINTS_IMPLICATIONS_H
#define LIFE_SEARCH_CONSTRAINTS_IMPLICATIONS_H

#include "search/constraints/problem.h"

enum { KNOWLEDGE_STATES = 59049 }; /* 3 to the power of PLACES */

/* Bit i says that the unknown place i must be dead, and bit PLACES + i that it must be alive. */
typedef uint32_t Implied;
enum { IMPLIED_CONFLICT = 1 << 2 * PLACES };

/* What a place with this value adds to the knowledge. */
static inline uint32_t knowledge_of(int place, unsigned value) {
  static const uint16_t powers[PLACES] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683};
  return powers[place] * (value + 1);
}

/* The knowledge of a use's constants. It is counted from the start of its parity's table. */
uint32_t knowledge_at_first(const RuleUse *use);

/* The table by knowledge, followed by that for odd generations if the rule strobes. Free it with
 * budget_free. */
Implied *implications_new(const Rule *rule, Error *error);

#endif
