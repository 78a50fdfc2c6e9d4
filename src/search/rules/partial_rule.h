/* One generation under a rule that is only partly decided. */
#ifndef LIFE_SEARCH_RULES_PARTIAL_RULE_H
#define LIFE_SEARCH_RULES_PARTIAL_RULE_H

#include "search/rules/range.h"
#include "search/rules/shape.h"

typedef enum { OFF, ON, OPEN } Decision;

/* Two masks over the same 64 cells: [0] has those that are surely alive, and [1] the open ones. */
typedef uint64_t SureAndOpen __attribute__((vector_size(16), aligned(8)));

typedef struct {
  Family family;
  const Transitions *transitions;
  uint8_t decisions[MAX_TRANSITIONS];
  SureAndOpen masks[MAX_TRANSITIONS]; /* the decisions again, for 64 cells at a time */
} PartialRule;

/* What all rules of the range agree on is decided, and the rest is open. */
void partial_rule_init(PartialRule *rule, const Range *range);

static inline void partial_rule_set(PartialRule *rule, int transition, Decision decision) {
  rule->decisions[transition] = (uint8_t)decision;
  rule->masks[transition] =
      (SureAndOpen){-(uint64_t)(decision == ON), -(uint64_t)(decision == OPEN)};
}

/* A cell whose next state depends on an open transition. It is placed as in an Extent. */
typedef struct {
  int32_t row, column, transition;
} OpenCell;

typedef ARRAY(OpenCell) OpenCells;

/* Writes the cells that will surely be alive to the shape's second grid, and adds those that are
 * open to `open_cells`, which must have room for 9 for each live cell, and one more. Gives the
 * extent of the sure cells; as soon as that does not fit the limit, it stops. */
Extent partial_rule_step(const PartialRule *rule, const ShapeStack *stack, const Shape *shape,
                         SizeLimit limit, OpenCells *open_cells);

#endif
