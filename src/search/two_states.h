/* The rules that the searches in boxes, in bands and for catalysts take. */
#ifndef LIFE_SEARCH_TWO_STATES_H
#define LIFE_SEARCH_TWO_STATES_H

#include "engine/rule/rule.h"

static inline bool check_two_state_rule(const Rule *rule, Error *error) {
  if (rule->kind == RULE_TWO_STATE) return true;
  return error_set(error, ERROR_INVALID,
                   "this search takes only two-state rules on the nearest cells, and %s is not one",
                   rule_spell(rule));
}

#endif
