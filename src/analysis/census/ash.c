/* Cells affect each other only if they share a neighbour. So take the envelope of the pattern over
 * some generations and cut it wherever no two cells are that close: for that span, each cluster
 * runs as it would alone. If alone it is periodic and stays in place, and the span has shown its
 * whole period, that holds for ever. For the other clusters, boxes around them must never meet. */
#include "analysis/census/ash.h"

#include "base/interrupt.h"

static bool find_envelope(Ash *ash, const Pattern *plane, int64_t span, Error *error) {
  Pattern *envelope = pattern_clone(plane, error);
  Pattern *runner = envelope ? pattern_clone(plane, error) : NULL;
  bool running = runner != NULL;
  for (int64_t seen = 1; running && seen < span; seen++)
    running = pattern_advance(runner, 1, NULL, error) &&
              pattern_transfer(envelope, runner, BOX_ALL, 0, (Point){0, 0}, BLEND_OR, error);
  running = running && cells_of_pattern(&ash->envelope, envelope, error);
  pattern_free(runner);
  pattern_free(envelope);
  return running;
}

/* Every cell of the envelope descends from a live one, so no cluster is left empty. */
static bool cut_clusters(Ash *ash, const Pattern *plane, Error *error) {
  const Cells *envelope = &ash->envelope;
  ash->live.count = 0;
  if (!sets_reset(&ash->sets, envelope->count, error) ||
      !array_reserve(&ash->live, envelope->count, error))
    return false;
  if (!cells_join_near(envelope, cell_reach(&plane->rule), &ash->sets, error)) return false;
  uint32_t count = sets_number(&ash->sets);
  for (size_t i = 0; i < envelope->count; i++) {
    if (!interrupt_check(error)) return false;
    ash->sets.items[ash->live.count] = ash->sets.items[i];
    Cell cell = {envelope->items[i].at, pattern_state(plane, envelope->items[i].at)};
    ash->live.items[ash->live.count] = cell;
    ash->live.count += cell.state != 0;
  }
  return grouping_sort(&ash->groups, &ash->live, ash->sets.items, count, error);
}

static bool classify_clusters(Ash *ash, AshOptions options, bool *all_periodic, Error *error) {
  *all_periodic = true;
  ash->clusters.count = 0;
  for (size_t i = 0; i < ash->groups.ends.count && (*all_periodic || options.thorough); i++) {
    Cells cells = grouping_get(&ash->groups, i);
    Cluster cluster = {.origin = cells_rebase(&cells, &ash->cache.rule)};
    if (!interrupt_check(error) ||
        !species_classify(&ash->cache, &cells, options.longest_period, &cluster.species, error) ||
        !array_push(&ash->clusters, cluster, error))
      return false;
    if (cluster.species == SPECIES_NONE) *all_periodic = false;
  }
  return true;
}

/* The future */

/* Within a period the box runs ahead of the cluster's reach by up to one shift, so it also has to
 * hold that reach from one shift behind. */
static Course course_of(const Ash *ash, size_t cluster) {
  const Species *species = ash_species(ash, cluster);
  Point back = {-species->cycle.shift.row, -species->cycle.shift.column};
  Box reach = box_moved(species->reach, ash->clusters.items[cluster].origin);
  return (Course){&species->cycle, box_join(reach, box_moved(reach, back))};
}

static bool predict(Ash *ash, int64_t span, Prediction *prediction, Error *error) {
  ash->courses.count = 0;
  for (size_t i = 0; i < ash->clusters.count; i++)
    if (!array_push(&ash->courses, course_of(ash, i), error)) return false;
  return courses_predict(&ash->courses, cell_reach(&ash->cache.rule), span, prediction, error);
}

bool ash_examine(Ash *ash, const Pattern *plane, AshOptions options, Prediction *prediction,
                 Error *error) {
  bool all_periodic = false;
  *prediction = UNCLEAR;
  species_cache_prepare(&ash->cache, plane);
  return find_envelope(ash, plane, options.span, error) && cut_clusters(ash, plane, error) &&
         classify_clusters(ash, options, &all_periodic, error) &&
         (!all_periodic || predict(ash, options.span, prediction, error));
}

int64_t ash_period(const Ash *ash) {
  int64_t period = 1;
  for (size_t i = 0; i < ash->clusters.count; i++)
    period = period_of_both(period, ash_species(ash, i)->cycle.period);
  return period;
}

void ash_free(Ash *ash) {
  species_cache_free(&ash->cache);
  array_free(&ash->clusters);
  grouping_free(&ash->groups);
  array_free(&ash->envelope);
  array_free(&ash->live);
  array_free(&ash->sets);
  array_free(&ash->courses);
}
