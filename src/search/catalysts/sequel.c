#include "search/catalysts/sequel.h"

#include "analysis/shapes/places.h"

/* Looks in the present generation. */
static bool look_for_target(Sequel *sequel, const CatalystProblem *problem, const Pattern *plane,
                            Error *error) {
  for (Orientation o = 0; o < ORIENTATIONS; o++) {
    if (!problem->targets[o]) continue;
    if (!places_find(plane, problem->targets[o], &sequel->matches, error)) return false;
    if (sequel->matches.count == 0) continue;
    if (!cells_of_pattern(&sequel->target, problem->targets[o], error)) return false;
    cells_move(&sequel->target, sequel->matches.items[0]);
    sequel->target_generation = plane->generation - problem->plane->generation;
    break;
  }
  return true;
}

/* Leaves the Plane at the first time of the target, and without it. */
static bool run_to_target(Sequel *sequel, const CatalystProblem *problem, Pattern *plane,
                          int64_t last_join, Error *error) {
  sequel->target.count = 0;
  if (!pattern_advance(plane, last_join, NULL, error)) return false;
  for (int64_t age = last_join; age < problem->terms.generations && !sequel->target_generation;
       age++)
    if (!pattern_advance(plane, 1, NULL, error) || !look_for_target(sequel, problem, plane, error))
      return false;
  for (size_t i = 0; i < sequel->target.count; i++)
    if (!pattern_set(plane, sequel->target.items[i].at, 0, error)) return false;
  return true;
}

/* Whether the cells that stay are those of the catalysts. */
static bool leaves_only_catalysts(const Fate *fate, const Place *places, int count) {
  size_t staying = 0, wanted = 0;
  for (size_t i = 0; i < fate->ash.clusters.count; i++) {
    const Object *cluster = &fate->ash.clusters.items[i];
    if (!cycle_travels(&cluster->cycle)) staying += cluster->cells.count;
  }
  for (const Place *place = places; place < places + count; place++)
    for (int r = 0; r < place->catalyst->rows; r++)
      for (uint64_t cells = place->catalyst->cells[r]; cells != 0; cells &= cells - 1, wanted++)
        if (!pattern_get(fate->pattern, point_moved(place->corner, (Point){r, bits_first(cells)})))
          return false;
  return staying == wanted;
}

/* What has not settled within these limits is not clean. */
static bool check_clean(Sequel *sequel, const CatalystProblem *problem, const Pattern *plane,
                        const Place *places, bool *is_clean, Error *error) {
  enum { MORE_GENERATIONS = 10000 };
  FateOptions options = {.limits = {problem->terms.generations + MORE_GENERATIONS,
                                    limit_on_swelling(pattern_population(plane)), INT32_MAX}};
  bool ran = fate_find(&sequel->fate, pattern_clone(plane, error), &options, error);
  *is_clean = ran && sequel->fate.kind == FATE_ASH &&
              leaves_only_catalysts(&sequel->fate, places, problem->terms.count);
  fate_end(&sequel->fate);
  return ran;
}

bool sequel_check(Sequel *sequel, const CatalystProblem *problem, const Place *places,
                  int64_t last_join, bool *holds, Error *error) {
  bool has_target = problem->targets[0] != NULL;
  sequel->target_generation = 0;
  *holds = true;
  if (!has_target && !problem->terms.clean) return true;
  Pattern *plane = catalyst_problem_plane(problem, true, places, problem->terms.count, error);
  bool ran = plane && (!has_target || run_to_target(sequel, problem, plane, last_join, error));
  *holds = !has_target || sequel->target_generation > 0;
  if (ran && *holds && problem->terms.clean)
    ran = check_clean(sequel, problem, plane, places, holds, error);
  pattern_free(plane);
  return ran;
}

void sequel_free(Sequel *sequel) {
  fate_free(&sequel->fate);
  array_free(&sequel->matches);
  array_free(&sequel->target);
}
