/* Cells affect each other only if they share a neighbour. So take the envelope of the pattern over
 * some generations and cut it wherever no two cells are that close: for that span, each cluster
 * runs as it would alone. If alone it is periodic and stays in place, and the span has shown its
 * whole period, that holds for ever. For the other clusters, boxes around them must never meet. */
#include "analysis/census/ash.h"

#include "base/interrupt.h"

#include <math.h>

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

/* A cursor in each of the rows above follows the cells that are near enough. */
static void join_near_cells(const Cells *cells, const Sets *sets) {
  uint32_t cursors[REACH + 1] = {0};
  for (uint32_t i = 0; i < cells->count && !interrupt_requested(); i++) {
    Point cell = cells->items[i];
    for (int up = 0; up <= REACH; up++) {
      Point first = {cell.row - up, cell.column - REACH},
            last = {cell.row - up, cell.column + REACH};
      while (point_precedes(cells->items[cursors[up]], first)) cursors[up]++;
      for (uint32_t near = cursors[up]; near < i && !point_precedes(last, cells->items[near]);
           near++)
        sets_join(sets, near, i);
    }
  }
}

/* Every cell of the envelope descends from a live one, so no cluster is left empty. */
static bool cut_clusters(Ash *ash, const Pattern *plane, Error *error) {
  const Cells *envelope = &ash->envelope;
  ash->live.count = 0;
  if (!sets_reset(&ash->sets, envelope->count, error) ||
      !array_reserve(&ash->live, envelope->count, error))
    return false;
  join_near_cells(envelope, &ash->sets);
  uint32_t count = sets_number(&ash->sets);
  for (size_t i = 0; i < envelope->count; i++) {
    if (!interrupt_check(error)) return false;
    ash->sets.items[ash->live.count] = ash->sets.items[i];
    ash->live.items[ash->live.count] = envelope->items[i];
    ash->live.count += pattern_get(plane, envelope->items[i]);
  }
  return grouping_sort(&ash->groups, &ash->live, ash->sets.items, count, error);
}

static bool classify_clusters(Ash *ash, AshOptions options, bool *all_periodic, Error *error) {
  *all_periodic = true;
  ash->clusters.count = 0;
  for (size_t i = 0; i < ash->groups.ends.count && (*all_periodic || options.thorough); i++) {
    Cells cells = grouping_get(&ash->groups, i);
    Cluster cluster = {.first = cells_rebase(&cells)};
    if (!interrupt_check(error) ||
        !species_classify(&ash->cache, &cells, options.longest_period, &cluster.species, error) ||
        !array_push(&ash->clusters, cluster, error))
      return false;
    if (cluster.species == SPECIES_NONE) *all_periodic = false;
  }
  return true;
}

/* The future */

static int64_t common_multiple(int64_t a, int64_t b) {
  int64_t divisor = common_divisor(a, b);
  return a / divisor > INT64_MAX / b ? INT64_MAX : a / divisor * b;
}

/* A box that, moving steadily with the cycle, holds some clusters from now on. */
typedef struct {
  const Cycle *cycle;
  Box box;
} Course;

/* Within a period the box runs ahead of the cluster's reach by up to one shift, so it also has to
 * hold that reach from one shift behind. */
static Course course_of(const Ash *ash, size_t cluster) {
  const Species *species = ash_species(ash, cluster);
  Point back = {-species->cycle.shift.row, -species->cycle.shift.column};
  Box reach = box_moved(species->reach, ash->clusters.items[cluster].first);
  return (Course){&species->cycle, box_join(reach, box_moved(reach, back))};
}

/* Exact where it is small, and it cannot overflow. */
static double distance(int64_t from, int64_t to) {
  return (from < 0) == (to < 0) ? (double)(to - from) : (double)to - (double)from;
}

typedef struct {
  double from, until;
} Times;

/* Narrows the times to those at which speed * time lies between `least` and `most`. */
static void narrow(Times *times, double speed, double least, double most) {
  double a = least - REACH, b = most + REACH;
  if (speed == 0) {
    if (a > 0 || b < 0) times->until = -1;
    return;
  }
  times->from = fmax(times->from, (speed > 0 ? a : b) / speed);
  times->until = fmin(times->until, (speed > 0 ? b : a) / speed);
}

static AshState predict_pair(Course one, Course other, int64_t span) {
  const Cycle *a = one.cycle, *b = other.cycle;
  Point speed = {a->shift.row * b->period - b->shift.row * a->period,
                 a->shift.column * b->period - b->shift.column * a->period};
  Times times = {0, INFINITY};
  narrow(&times, (double)speed.row, distance(one.box.bottom, other.box.top),
         distance(one.box.top, other.box.bottom));
  narrow(&times, (double)speed.column, distance(one.box.right, other.box.left),
         distance(one.box.left, other.box.right));
  if (times.from > times.until) return ASH_SETTLED;
  if (speed.row != 0 || speed.column != 0) return ASH_WILL_MEET;
  int64_t needed =
      cycle_travels(a) ? common_multiple(a->period, b->period) : max64(a->period, b->period);
  return needed <= span ? ASH_SETTLED : ASH_UNCLEAR;
}

static bool are_alike(const Ash *ash, size_t i, size_t j) {
  return ash->clusters.items[i].species == ash->clusters.items[j].species;
}

static bool is_first_of_its_species(const Ash *ash, size_t cluster) {
  for (size_t i = cluster; i-- > 0;)
    if (are_alike(ash, i, cluster)) return false;
  return true;
}

/* The clusters of one species against all. Whatever misses their joint course misses each of them,
 * so a fleet of any size costs about as much as one ship. Where a longer span would tell, that is
 * cheaper than very many pairs. */
static bool predict_fleet(const Ash *ash, size_t first, int64_t span, AshState *state,
                          Error *error) {
  enum { MANY_CLUSTERS = 1000 };
  size_t count = ash->clusters.count;
  Course fleet = course_of(ash, first);
  for (size_t i = first + 1; i < count; i++)
    if (are_alike(ash, i, first)) fleet.box = box_join(fleet.box, course_of(ash, i).box);
  for (size_t j = 0; j < count && *state == ASH_SETTLED; j++) {
    if (!interrupt_check(error)) return false;
    Course other = course_of(ash, j);
    AshState joint = predict_pair(fleet, other, span);
    if (joint == ASH_SETTLED) continue;
    if (joint == ASH_UNCLEAR && count > MANY_CLUSTERS) *state = joint;
    for (size_t i = first; i < count && *state == ASH_SETTLED; i++)
      if (i != j && are_alike(ash, i, first)) *state = predict_pair(course_of(ash, i), other, span);
  }
  return true;
}

static bool predict_all(const Ash *ash, int64_t span, AshState *state, Error *error) {
  *state = ASH_SETTLED;
  for (size_t i = 0; i < ash->clusters.count && *state == ASH_SETTLED; i++) {
    const Cycle *cycle = &ash_species(ash, i)->cycle;
    if ((cycle_travels(cycle) || cycle->period > span) && is_first_of_its_species(ash, i) &&
        !predict_fleet(ash, i, span, state, error))
      return false;
  }
  return true;
}

bool ash_examine(Ash *ash, const Pattern *plane, AshOptions options, AshState *state,
                 Error *error) {
  bool all_periodic = false;
  *state = ASH_UNCLEAR;
  return find_envelope(ash, plane, options.span, error) && cut_clusters(ash, plane, error) &&
         classify_clusters(ash, options, &all_periodic, error) &&
         (!all_periodic || predict_all(ash, options.span, state, error));
}

int64_t ash_period(const Ash *ash) {
  int64_t period = 1;
  for (size_t i = 0; i < ash->clusters.count; i++)
    period = common_multiple(period, ash_species(ash, i)->cycle.period);
  return period;
}

void ash_free(Ash *ash) {
  species_cache_free(&ash->cache);
  array_free(&ash->clusters);
  grouping_free(&ash->groups);
  array_free(&ash->envelope);
  array_free(&ash->live);
  array_free(&ash->sets);
}
