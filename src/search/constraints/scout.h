/* For ships in a box that is narrow and long: the search by rows, in the band that holds the box.
 * A ship that it finds may fit the box, and if the band has none, neither has the box. */
#ifndef LIFE_SEARCH_CONSTRAINTS_SCOUT_H
#define LIFE_SEARCH_CONSTRAINTS_SCOUT_H

#include "search/constraints/problem.h"
#include "search/ships/ship_search.h"

/* Zeroed, it is not active. */
typedef struct {
  bool is_active;
  bool can_prove; /* If the band search ends now, the box has no ship. */
  double seconds; /* that it has worked */
  ShipQuery query;
  ShipSearch *search; /* from its first work on */
} Scout;

/* It is active if the query suits it. */
Scout scout_start(const RepeatQuery *query);

/* Leaves it inactive. */
void scout_drop(Scout *scout);

typedef enum { SCOUT_NOTHING, SCOUT_SOLUTION, SCOUT_NO_SHIP } ScoutResult;

/* Works for some milliseconds, with at most so many bytes. A solution is left in `values`. */
bool scout_work(Scout *scout, const Problem *problem, int threads, size_t bytes, uint8_t *values,
                ScoutResult *result, Error *error);

#endif
