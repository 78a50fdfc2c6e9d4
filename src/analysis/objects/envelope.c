#include "analysis/objects/envelope.h"

#include "analysis/cells.h"
#include "engine/plane/plane.h"
#include "engine/rule/marks.h"
#include "engine/states.h"

/* History marks just these cells, and lets every engine skip what repeats. */
static Pattern *by_history(const Pattern *pattern, int64_t generations, Error *error) {
  Rule history = pattern->rule;
  history.kind = RULE_HISTORY;
  history.states = HISTORY_STATES;
  history.definition = NULL;
  history.ring = RING_MOORE;
  StateMap all_to_one = state_map_to_one();
  Pattern *runner = pattern_clone(pattern, error);
  if (plane_of(pattern) && runner) plane_set_engine(plane_of(runner), ENGINE_AUTO);
  Pattern *envelope = runner && pattern_set_rule(runner, &history, error) &&
                              pattern_advance(runner, generations, NULL, error)
                          ? pattern_with_states(runner, &all_to_one, error)
                          : NULL;
  pattern_free(runner);
  if (envelope) envelope->generation = pattern->generation;
  return pattern_keep_if(envelope && pattern_set_rule(envelope, &pattern->rule, error), envelope);
}

/* It ends early once the pattern is again as it was at the last power of two. */
static Pattern *by_steps(const Pattern *pattern, int64_t generations, Error *error) {
  enum { FIRST_SNAPSHOT = 16 };
  Pattern *envelope = pattern_clone(pattern, error), *snapshot = NULL;
  Pattern *runner = envelope ? pattern_clone(pattern, error) : NULL;
  bool running = runner != NULL, has_returned = false;
  for (int64_t age = 1; running && age <= generations && !has_returned; age++) {
    running =
        pattern_advance(runner, 1, NULL, error) && cells_blend(envelope, runner, BLEND_OR, error);
    if (running && snapshot && pattern_population(runner) == pattern_population(snapshot) &&
        delay_keeps_behaviour(&runner->rule, runner->generation - snapshot->generation))
      running = pattern_equal(runner, snapshot, &has_returned, error);
    if (!running || age < FIRST_SNAPSHOT || (age & (age - 1)) != 0) continue;
    pattern_free(snapshot);
    snapshot = pattern_clone(runner, error);
    running = snapshot != NULL;
  }
  pattern_free(snapshot);
  pattern_free(runner);
  return pattern_keep_if(running, envelope);
}

Pattern *envelope_of(const Pattern *pattern, int64_t generations, Error *error) {
  enum { FEWEST_BY_HISTORY = 64 };
  const Rule *rule = &pattern->rule;
  bool has_history = plane_of(pattern) && rule->kind == RULE_TWO_STATE && !rule_has_b0(rule);
  return (has_history && generations >= FEWEST_BY_HISTORY ? by_history
                                                          : by_steps)(pattern, generations, error);
}

bool envelope_bounds(Pattern *runner, int64_t generations, Box *bounds, Error *error) {
  *bounds = pattern_bounds(runner);
  for (int64_t age = 0; age < generations; age++) {
    if (!pattern_advance(runner, 1, NULL, error)) return false;
    *bounds = box_join(*bounds, pattern_bounds(runner));
  }
  return true;
}
