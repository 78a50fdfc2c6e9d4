#include "analysis/identify.h"

#include "analysis/canonical_code.h"
#include "engine/plane.h"

/* What is on a Board has an apgcode only if it repeats in the same way on a Plane. */
static bool find_apgcode(const Pattern *pattern, Identity *identity, Error *error) {
  if (plane_of(pattern))
    return canonical_code(pattern, &identity->cycle, &identity->apgcode, error);
  if (rule_has_b0(&pattern->rule)) return true;
  int64_t side = box_longer_side(pattern_extent(pattern));
  Limits limits = {identity->cycle.period, (int64_t)identity->most_population, side};
  Cycle cycle;
  Pattern *plane = (Pattern *)plane_from(pattern, error);
  bool done = plane && cycle_find_return(plane, limits, &cycle, error);
  if (done && cycle.limit == LIMIT_NONE && cycle.period == identity->cycle.period &&
      !cycle_travels(&cycle))
    done = canonical_code(plane, &cycle, &identity->apgcode, error);
  pattern_free(plane);
  return done;
}

/* Figures over one period */

static bool measure_step(Pattern *runner, Identity *identity, Error *error) {
  Count population = pattern_population(runner);
  if (population < identity->least_population) identity->least_population = population;
  if (population > identity->most_population) identity->most_population = population;
  Pattern *changes = pattern_clone(runner, error);
  bool done = changes && pattern_advance(runner, 1, NULL, error) &&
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
