/* The decision tree of a function, found by asking it about every neighbourhood. */
#ifndef LIFE_ENGINE_RULE_DECISION_OF_FUNCTION_H
#define LIFE_ENGINE_RULE_DECISION_OF_FUNCTION_H

#include "engine/rule/decision/builder.h"

typedef struct {
  /* The next state of the middle cell. Cells that are not neighbours are 0. All memory is in the
   * builder, so this may also leave by longjmp. */
  int (*next_state)(void *context, const uint8_t cells[9]);

  /* NULL, or all that `next_state` needs to know of some neighbours, where the other cells are 0.
   * Neighbours with a summary that was seen before are not asked about again. */
  uint64_t (*summary)(void *context, const uint8_t cells[9]);
  void *context;
} StateFunction;

/* The summary for a function that only counts the neighbours in each state. */
uint64_t summary_of_counts(void *context, const uint8_t cells[9]);

bool decision_tree_of_function(DecisionBuilder *builder, const StateFunction *function,
                               uint32_t *root, Error *error);

/* Whether a rule that has a definition does what a rule from a notation does. */
bool definition_matches_notation(const Rule *defined, const Rule *notation, bool *matches,
                                 Error *error);

#endif
