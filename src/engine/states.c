#include "engine/states.h"

#include "engine/plane/squares.h"

static bool count_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  Count *counts = context;
  for (int r = 0; r < patch->height; r++) counts[patch->state] += (Count)bits_count(patch->rows[r]);
  return true;
}

/* A fold gives one number, so shared squares are counted a state at a time. */
typedef struct {
  int layers, state;
  Count in_leaves[MAX_STATES]; /* which tells the states that occur */
} StateCounting;

static bool count_leaf(void *context, const Layer *layers, uint64_t *count, Error *error) {
  StateCounting *counting = context;
  Count before = counting->in_leaves[counting->state];
  bool done = layers_offer(layers, counting->layers, (Point){0, 0}, BOX_ALL, count_patch,
                           counting->in_leaves, error);
  *count = counting->in_leaves[counting->state] - before;
  return done;
}

static uint64_t count_node(void *context, int level, const uint64_t quarters[4]) {
  (void)context, (void)level;
  return count_add(count_add(quarters[0], quarters[1]), count_add(quarters[2], quarters[3]));
}

bool states_count(const Pattern *pattern, Count counts[MAX_STATES], Error *error) {
  memset(counts, 0, pattern->rule.states * sizeof *counts);
  if (pattern->rule.states == 2) {
    counts[1] = pattern_population(pattern);
    return true;
  }
  if (!squares_are_shared(pattern))
    return pattern_visit(pattern, BOX_ALL, count_patch, counts, error);
  StateCounting counting = {.layers = rule_layers(&pattern->rule)};
  for (counting.state = 1; counting.state < pattern->rule.states; counting.state++) {
    if (counting.state > 1 && counting.in_leaves[counting.state] == 0) continue;
    FoldedSquare root;
    if (!squares_fold(pattern, NULL, (SquareFold){count_leaf, count_node, &counting}, &root, error))
      return false;
    counts[counting.state] = root.value;
  }
  return true;
}

bool states_check_fit(const Pattern *pattern, const Rule *rule, Error *error) {
  if (pattern->rule.states <= rule->states) return true;
  Count counts[MAX_STATES];
  if (!states_count(pattern, counts, error)) return false;
  for (int state = pattern->rule.states - 1; state >= rule->states; state--)
    if (counts[state] > 0)
      return error_set(error, ERROR_INVALID,
                       "there are cells in state %d, but the states of rule '%s' end at %d; "
                       "withStates can change them",
                       state, rule_spell(rule), rule->states - 1);
  return true;
}
