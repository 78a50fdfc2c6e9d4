#include "analysis/lifespan.h"

#include "analysis/census/settling.h"
#include "analysis/cycle.h"
#include "engine/plane.h"

/* An age from which the pattern is certain to be periodic, and a period. */
static bool find_ending(const Pattern *pattern, Limits limits, Cycle *ending, Error *error) {
  if (!plane_of(pattern)) return cycle_find(pattern, limits, ending, error);
  Settling settling = {0};
  Pattern *plane = pattern_clone(pattern, error);
  bool done = plane && settle(&settling, plane, limits, error);
  *ending = (Cycle){.limit = settling.limit};
  if (done && ending->limit == LIMIT_NONE) {
    ending->start = plane->generation - pattern->generation;
    ending->period = ash_period(&settling.ash);
    if (ending->period >= INT64_MAX - plane->generation) ending->limit = LIMIT_GENERATIONS;
  }
  pattern_free(plane);
  settling_free(&settling);
  return done;
}

bool lifespan_find(const Pattern *pattern, Limits limits, int64_t *lifespan, Limit *limit,
                   Error *error) {
  Cycle ending;
  if (!find_ending(pattern, limits, &ending, error)) return false;
  *limit = ending.limit;
  if (ending.limit != LIMIT_NONE) return true;
  Pattern *runner = pattern_clone(pattern, error);
  Pattern *leader = runner ? pattern_after(pattern, ending.period, error) : NULL;
  bool running = leader != NULL;
  *lifespan = 0;
  for (int64_t age = 1; running && age <= ending.start; age++) {
    if (pattern_population(runner) != pattern_population(leader)) *lifespan = age;
    running = pattern_advance(runner, 1, NULL, error) && pattern_advance(leader, 1, NULL, error);
  }
  pattern_free(runner);
  pattern_free(leader);
  return running;
}
