/* Which turns and reflections a decision tree treats alike. */
#ifndef LIFE_ENGINE_RULE_DECISION_SYMMETRIES_H
#define LIFE_ENGINE_RULE_DECISION_SYMMETRIES_H

#include "engine/rule/decision/decision_tree.h"

/* Sets bit o for each such Orientation o. */
bool decision_tree_symmetries(const DecisionTree *tree, uint8_t *symmetries, Error *error);

#endif
