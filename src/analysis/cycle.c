/* Brent's method: a runner is compared with a landmark, which moves up to it after twice as many
 * generations each time. That gives the period in constant memory, and the start then follows by
 * bisection. Population and size propose a repeat, and the cells confirm it. */
#include "analysis/cycle.h"

#include "engine/plane.h"

typedef struct {
  Pattern *pattern;
  Count population;
  Box bounds;
} Landmark;

static bool landmark_set(Landmark *landmark, const Pattern *pattern, Error *error) {
  pattern_free(landmark->pattern);
  *landmark = (Landmark){pattern_clone(pattern, error), pattern_population(pattern),
                         pattern_bounds(pattern)};
  return landmark->pattern != NULL;
}

/* Whether the pattern has the landmark's cells, on a Plane anywhere; if so, sets the shift. */
static bool landmark_matches(const Landmark *landmark, const Pattern *pattern, Count population,
                             Point *shift, bool *same, Error *error) {
  *same = false;
  *shift = (Point){0, 0};
  if (population != landmark->population) return true;
  if (!plane_of(pattern) || population == 0)
    return pattern_equal(landmark->pattern, pattern, same, error);
  Box was = landmark->bounds, is = pattern_bounds(pattern);
  if (box_rows(is) != box_rows(was) || box_columns(is) != box_columns(was)) return true;
  *shift = (Point){is.top - was.top, is.left - was.left};
  if (shift->row == 0 && shift->column == 0)
    return pattern_equal(landmark->pattern, pattern, same, error);
  Pattern *moved = (Pattern *)plane_shifted(plane_of(landmark->pattern), *shift, error);
  bool compared = moved && pattern_equal(moved, pattern, same, error);
  pattern_free(moved);
  return compared;
}

typedef struct {
  Pattern *runner;
  Landmark landmark;
  Watch watch;
  Count most_cells; /* that the runner has had */
} Chase;

static bool chase_start(Chase *chase, const Pattern *pattern, Limits limits, Error *error) {
  *chase = (Chase){.runner = pattern_clone(pattern, error), .watch = watch_start(pattern, limits)};
  return chase->runner && landmark_set(&chase->landmark, pattern, error);
}

static void chase_free(Chase *chase) {
  pattern_free(chase->runner);
  pattern_free(chase->landmark.pattern);
}

/* Runs up to `count` generations in search of the landmark. LIMIT_GENERATIONS means not found. */
static bool chase_run(Chase *chase, int64_t count, Cycle *cycle, Error *error) {
  Pattern *runner = chase->runner;
  Count population = pattern_population(runner);
  for (;; count--) {
    if (population > chase->most_cells) chase->most_cells = population;
    *cycle = (Cycle){.limit = watch_check(&chase->watch, runner, population)};
    if (cycle->limit != LIMIT_NONE) return true;
    if (count == 0) break;
    bool same = false;
    if (!pattern_advance(runner, 1, NULL, error)) return false;
    population = pattern_population(runner);
    if (!landmark_matches(&chase->landmark, runner, population, &cycle->shift, &same, error))
      return false;
    cycle->period = runner->generation - chase->landmark.pattern->generation;
    if (same) return true;
  }
  cycle->limit = LIMIT_GENERATIONS;
  return true;
}

bool cycle_find_return(const Pattern *pattern, Limits limits, Cycle *cycle, Error *error) {
  Chase chase;
  bool done = chase_start(&chase, pattern, limits, error) &&
              chase_run(&chase, limits.generations, cycle, error);
  chase_free(&chase);
  return done;
}

/* The last landmark stands at the limit. If a repeat came by then, that state is in the cycle and
 * returns within as many generations again, with no more cells than have been seen. */
static bool find_period(Chase *chase, Cycle *cycle, Error *error) {
  int64_t limit = chase->watch.limits.generations;
  for (int64_t stride = 4, age = 0;; stride *= 2) {
    int64_t count = min64(stride, limit - age);
    if (!chase_run(chase, count, cycle, error)) return false;
    if (cycle->limit != LIMIT_GENERATIONS) return true;
    if (!landmark_set(&chase->landmark, chase->runner, error)) return false;
    age += count;
    if (age == limit) break;
  }
  chase->watch.limits.population = (int64_t)chase->most_cells;
  if (!chase_run(chase, limit, cycle, error)) return false;
  if (cycle->limit != LIMIT_NONE) cycle->limit = LIMIT_GENERATIONS;
  return true;
}

static bool is_in_cycle(const Pattern *pattern, int64_t period, bool *in_cycle, Error *error) {
  Landmark landmark = {0};
  Point shift;
  Pattern *later = pattern_after(pattern, period, error);
  bool done =
      later && landmark_set(&landmark, pattern, error) &&
      landmark_matches(&landmark, later, pattern_population(later), &shift, in_cycle, error);
  pattern_free(later);
  pattern_free(landmark.pattern);
  return done;
}

/* The pattern is in its cycle after `latest` generations. The first try is for at once. */
static bool find_start(const Pattern *pattern, int64_t latest, Cycle *cycle, Error *error) {
  Pattern *outside = NULL; /* the last state known not to be */
  bool running = true;
  for (int64_t age = 0; running && cycle->start < latest;
       age = cycle->start + (latest - cycle->start) / 2) {
    const Pattern *from = outside ? outside : pattern;
    Pattern *probe = pattern_after(from, age - (from->generation - pattern->generation), error);
    bool inside = false;
    running = probe && is_in_cycle(probe, cycle->period, &inside, error);
    pattern_free(inside ? probe : outside);
    if (inside)
      latest = age;
    else
      outside = probe, cycle->start = age + 1;
  }
  pattern_free(outside);
  return running;
}

bool cycle_find(const Pattern *pattern, Limits limits, Cycle *cycle, Error *error) {
  Chase chase;
  bool done = chase_start(&chase, pattern, limits, error) && find_period(&chase, cycle, error) &&
              (cycle->limit != LIMIT_NONE ||
               find_start(pattern, watch_age(&chase.watch, chase.landmark.pattern), cycle, error));
  chase_free(&chase);
  if (done && cycle->limit == LIMIT_NONE && cycle->period > limits.generations - cycle->start)
    cycle->limit = LIMIT_GENERATIONS;
  return done;
}
