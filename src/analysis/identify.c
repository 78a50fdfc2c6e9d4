#include "analysis/identify.h"

#include "analysis/canonical_code.h"
#include "analysis/cells.h"
#include "analysis/names.h"
#include "base/interrupt.h"
#include "engine/plane.h"

static bool find_code_and_name(const Pattern *plane, Identity *identity, Error *error) {
  return canonical_code(plane, &identity->cycle, &identity->apgcode, error) &&
         common_name(plane, identity->cycle.period, &identity->apgcode, &identity->name, error);
}

/* What is on a Board has an apgcode only if it repeats in the same way on a Plane. */
static bool find_apgcode(const Pattern *pattern, Identity *identity, Error *error) {
  if (plane_of(pattern)) return find_code_and_name(pattern, identity, error);
  if (rule_has_b0(&pattern->rule)) return true;
  int64_t side = box_longer_side(pattern_extent(pattern));
  Limits limits = {identity->cycle.period, (int64_t)identity->most_population, side};
  Cycle cycle;
  Pattern *plane = (Pattern *)plane_from(pattern, error);
  bool done = plane && cycle_find_return(plane, limits, &cycle, error);
  if (done && cycle.limit == LIMIT_NONE && cycle.period == identity->cycle.period &&
      !cycle_travels(&cycle))
    done = find_code_and_name(plane, identity, error);
  pattern_free(plane);
  return done;
}

/* Figures over one period */

/* Adds the cells that live in both generations, but in different states. */
static bool add_changes_of_state(const Pattern *before, const Pattern *after, double *heat,
                                 Error *error) {
  if (before->rule.states == 2) return true;
  Cells cells = {0};
  bool done = cells_of_pattern(&cells, before, error);
  for (size_t i = 0; done && i < cells.count; i++) {
    int state = pattern_state(after, cells.items[i].at);
    *heat += state != 0 && state != cells.items[i].state;
    done = interrupt_check(error);
  }
  array_free(&cells);
  return done;
}

static bool measure_step(Pattern *runner, Identity *identity, Error *error) {
  Count population = pattern_population(runner);
  if (population < identity->least_population) identity->least_population = population;
  if (population > identity->most_population) identity->most_population = population;
  Pattern *changes = pattern_clone(runner, error);
  bool done = changes && pattern_advance(runner, 1, NULL, error) &&
              add_changes_of_state(changes, runner, &identity->heat, error) &&
              pattern_paste(changes, runner, (Point){0, 0}, BLEND_XOR, error);
  if (done) identity->heat += count_to_double(pattern_population(changes));
  pattern_free(changes);
  return done;
}

static bool measure(Pattern *runner, Identity *identity, Error *error) {
  identity->least_population = UINT64_MAX;
  identity->most_population = 0;
  identity->heat = 0;
  for (int64_t phase = 0; phase < identity->cycle.period; phase++)
    if (!measure_step(runner, identity, error)) return false;
  identity->heat /= (double)identity->cycle.period;
  return true;
}

static Kind kind_of(const Identity *identity) {
  if (identity->most_population == 0) return KIND_EMPTY;
  return cycle_travels(&identity->cycle) ? KIND_SPACESHIP
         : identity->cycle.period > 1    ? KIND_OSCILLATOR
                                         : KIND_STILL;
}

bool identify(const Pattern *pattern, Limits limits, Identity *identity, Error *error) {
  identity->kind = KIND_UNKNOWN;
  if (!cycle_find(pattern, limits, &identity->cycle, error)) return false;
  if (identity->cycle.limit != LIMIT_NONE) return true;
  Pattern *runner = pattern_after(pattern, identity->cycle.start, error);
  bool done = runner && measure(runner, identity, error) && find_apgcode(runner, identity, error);
  pattern_free(runner);
  if (done) identity->kind = kind_of(identity);
  return done;
}
