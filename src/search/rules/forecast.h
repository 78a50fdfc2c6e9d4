/* One generation under a rule that is only partly decided. */
#ifndef LIFE_SEARCH_RULES_FORECAST_H
#define LIFE_SEARCH_RULES_FORECAST_H

#include "search/rules/range.h"
#include "search/rules/shape.h"

typedef enum { OFF, ON, OPEN } Verdict;

/* The same cells, as those that are surely alive and those that are open. */
typedef uint64_t Outlook __attribute__((vector_size(16), aligned(8)));

typedef struct {
  Family family;
  const Transitions *transitions;
  uint8_t verdicts[MAX_TRANSITIONS];
  Outlook outlooks[MAX_TRANSITIONS]; /* the verdicts again, for 64 cells at a time */
} Ruling;

/* What all rules of the range agree on is decided, and the rest is open. */
void ruling_init(Ruling *ruling, const Range *range);

static inline void ruling_set(Ruling *ruling, int transition, Verdict verdict) {
  ruling->verdicts[transition] = (uint8_t)verdict;
  ruling->outlooks[transition] =
      (Outlook){-(uint64_t)(verdict == ON), -(uint64_t)(verdict == OPEN)};
}

/* A cell that waits for the verdict on a transition. It is placed as in an Extent. */
typedef struct {
  int32_t row, column, transition;
} Waiter;

typedef ARRAY(Waiter) Waiters;

/* Writes the cells that will surely be alive to the shape's second grid, and adds those that are
 * open to `waiters`, which must have room for 9 for each live cell, and one more. Gives the extent
 * of the sure cells; as soon as that does not fit the room, it stops. */
Extent forecast(const Ruling *ruling, const ShapeStack *stack, const Shape *shape, Room room,
                Waiters *waiters);

#endif
