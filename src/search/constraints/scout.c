#include "search/constraints/scout.h"

#include "base/clock.h"
#include "search/constraints/solution.h"

Scout scout_start(const RepeatQuery *query) {
  Orientation turn = query->shift.column == 0 ? 0 : TRANSPOSE;
  Point size = point_turned((Point){query->rows, query->columns}, turn);
  Orientation mirror = band_mirror_along(query->shift);
  unsigned symmetries = rule_has_symmetry(&query->rule, mirror) ? 1U << mirror : 0;
  Scout scout = {.query = {query->rule, size.column, query->period, query->shift,
                           query->symmetries & symmetries, .parts = 1}};
  Band band;
  Error refusal;
  scout.is_active =
      size.row >= 2 * size.column && band_make(&band, &scout.query, &refusal) && !band.shear;
  /* Ships of two shorter periods, one behind the other, count in a box but not in a band. */
  scout.can_prove = scout.is_active && band.primes <= 1;
  return scout;
}

void scout_drop(Scout *scout) {
  ship_search_free(scout->search);
  *scout = (Scout){0};
}

bool scout_work(Scout *scout, const Problem *problem, int threads, size_t bytes, uint8_t *values,
                ScoutResult *result, Error *error) {
  double start = clock_seconds();
  Pattern *ship;
  if ((!scout->search && !(scout->search = ship_search_new(&scout->query, bytes, error))) ||
      !ship_search_work(scout->search, threads, &ship, error))
    return false;
  bool fits = false;
  scout->can_prove &= !ship;
  bool tried = !ship || solution_fit(problem, ship, values, &fits, error);
  pattern_free(ship);
  bool has_ended = ship_search_has_ended(scout->search);
  *result = fits ? SCOUT_SOLUTION : has_ended && scout->can_prove ? SCOUT_NO_SHIP : SCOUT_NOTHING;
  scout->seconds += clock_seconds() - start;
  if (has_ended) scout_drop(scout);
  return tried;
}
