/* Nothing travels faster than a cell a generation, so a square of side 4t decides its middle half
 * for t generations. That middle is the square's result, and since each distinct square exists
 * once, it is worked out once, wherever and whenever the square occurs.
 *
 * The kernel gives the results of four leaves. For a larger square, nine overlapping squares of
 * half its side give their results; those form four squares, whose results are the quarters of the
 * answer. Each of the two stages covers half of the time. A jump shorter than a square's t skips
 * the time of the first stage, and squares whose t is within the jump are not affected by it: their
 * results serve jumps of any longer length.
 *
 * Under a rule that strobes, all the results of a jump start at generations of the same parity,
 * which is kept with each. */
#include "engine/hashlife/hashlife.h"

#include "base/clock.h"
#include "engine/hashlife/leaves.h"

enum { RESULTS_PER_POLL = 1024, ODD_START = 0x80 /* a flag in result_span */ };

/* A cache of this size is collected between jumps even if the budget has room. */
#define ROOMY_CACHE ((size_t)1 << 30)

typedef struct Stepper {
  Forest *forest;
  const Kernel *kernel;
  RulePair rules;
  Id (*result_of_leaves)(struct Stepper *, Quad, int exponent);
  int odd_start; /* ODD_START or 0 */
  int exponent, countdown;
  double deadline;
  bool late;
} Stepper;

static void poll(Stepper *stepper) {
  stepper->countdown = RESULTS_PER_POLL;
  if (!forest_poll(stepper->forest) || clock_seconds() <= stepper->deadline) return;
  stepper->late = stepper->forest->failed = true;
}

static Id work_out(Stepper *stepper, int level, Id id, int exponent);

static inline Id result_of(Stepper *stepper, int level, Id id) {
  int exponent = stepper->exponent < level - 2 ? stepper->exponent : level - 2;
  const Node *node = &stepper->forest->nodes.items[id];
  return id == 0 || node->result_span == exponent + 1 + stepper->odd_start
             ? node->result
             : work_out(stepper, level, id, exponent);
}

/* The results of four leaves */

static Id leaves_by_kernel(Stepper *stepper, Quad quad, int exponent) {
  const uint32_t *quarters[4];
  for (int q = 0; q < 4; q++) quarters[q] = forest_layers(stepper->forest, quad.quarters[q])->rows;
  Layer middle;
  stepper->kernel->step_leaves(quarters, 1 << exponent, &stepper->rules.even->logic, middle.rows);
  return forest_leaf(stepper->forest, &middle);
}

static Id leaves_by_window(Stepper *stepper, Quad quad, int exponent) {
  return leaves_result(stepper->forest, quad, stepper->rules, stepper->odd_start != 0,
                       1 << exponent);
}

static Id fine_leaves(Stepper *stepper, Quad quad, int exponent) {
  (void)exponent;
  return leaves_fine_result(stepper->forest, quad, stepper->rules.even);
}

static Id result_of_nodes(Stepper *stepper, int level, Quad quad, int exponent);

static Id leaves_by_fine_forest(Stepper *stepper, Quad quad, int exponent) {
  Forest *forest = stepper->forest;
  if (exponent < LAYER_LEVEL - 1) return leaves_by_window(stepper, quad, exponent);
  if (!forest->fine && !(forest->fine = forest_new(1, &forest->error))) forest->failed = true;
  if (forest->failed) return 0;
  Stepper fine = {forest->fine, stepper->kernel,        stepper->rules,
                  fine_leaves,  .exponent = FINE_LEVEL, .countdown = INT32_MAX};
  for (int q = 0; q < 4; q++) quad.quarters[q] = leaves_to_fine(forest, quad.quarters[q]);
  Id result = result_of_nodes(&fine, FINE_LEVEL + 1, quad, FINE_LEVEL - 1);
  if (!forest_check(forest->fine, &forest->error)) forest->failed = true;
  return forest->failed ? 0 : leaves_from_fine(forest, result);
}

/* The results of four nodes */

/* The nine middles, in a grid with a spare row and column. */
static void first_stage(Stepper *stepper, int level, Quad quad, bool takes_time, Id middles[4][4]) {
  Forest *forest = stepper->forest;
  Id grid[4][4];
  square_grid(forest, quad, grid);
  if (!takes_time) {
    for (int i = 0; i < 9; i++)
      middles[i / 3][i % 3] = square_middle(forest, level - 2, grid_quad(grid, i / 3, i % 3));
    return;
  }
  const Quad seams[5] = {grid_quad(grid, 0, 1), grid_quad(grid, 1, 0), grid_quad(grid, 1, 1),
                         grid_quad(grid, 1, 2), grid_quad(grid, 2, 1)};
  Id joined[5];
  forest_join_all(forest, level - 1, seams, 5, joined);
  const Id nine[9] = {quad.quarters[0], joined[0], quad.quarters[1],
                      joined[1],        joined[2], joined[3],
                      quad.quarters[2], joined[4], quad.quarters[3]};
#pragma GCC unroll 9
  for (int i = 0; i < 9; i++) middles[i / 3][i % 3] = result_of(stepper, level - 1, nine[i]);
}

static Id result_of_nodes(Stepper *stepper, int level, Quad quad, int exponent) {
  Id middles[4][4];
  first_stage(stepper, level, quad, exponent == level - 2, middles);
  const Quad four[4] = {grid_quad(middles, 0, 0), grid_quad(middles, 0, 1),
                        grid_quad(middles, 1, 0), grid_quad(middles, 1, 1)};
  forest_join_all(stepper->forest, level - 1, four, 4, quad.quarters);
  for (int q = 0; q < 4; q++) quad.quarters[q] = result_of(stepper, level - 1, quad.quarters[q]);
  return forest_join(stepper->forest, level - 1, quad);
}

static Id work_out(Stepper *stepper, int level, Id id, int exponent) {
  Forest *forest = stepper->forest;
  if (--stepper->countdown == 0) poll(stepper);
  if (forest->failed) return 0;
  Quad quad = forest_quad(forest, id);
  Id result = level == LAYER_LEVEL + 1 ? stepper->result_of_leaves(stepper, quad, exponent)
                                       : result_of_nodes(stepper, level, quad, exponent);
  if (forest->failed) return 0;
  Node *node = &forest->nodes.items[id];
  node->result = result;
  node->result_span = (uint8_t)(exponent + 1 + stepper->odd_start);
  return result;
}

static void prepare_cache(Forest *forest, RulePair rules) {
  if (!rule_same(&forest->rules[0], rules.even) || !rule_same(&forest->rules[1], rules.odd)) {
    forest_drop_fine(forest);
    forest->rules[0] = *rules.even;
    forest->rules[1] = *rules.odd;
    for (size_t id = 1; id < forest->nodes.count; id++) forest->nodes.items[id].result_span = 0;
  }
  size_t bytes = forest_bytes(forest);
  if (bytes > ROOMY_CACHE && bytes > 4 * forest->survivors) forest_collect(forest, true);
}

Jump hashlife_jump(Tree *tree, RulePair rules, int64_t generation, int exponent, double deadline,
                   Error *error) {
  Forest *forest = tree->forest;
  prepare_cache(forest, rules);
  RuleKind kind = rules.even->kind;
  bool strobes = rules.even != rules.odd;
  Stepper stepper = {.forest = forest,
                     .kernel = kernel_current(),
                     .rules = rules,
                     .result_of_leaves = kind == RULE_TREE ? leaves_by_fine_forest
                                         : kind == RULE_TWO_STATE && !strobes ? leaves_by_kernel
                                                                              : leaves_by_window,
                     .odd_start = strobes && generation & 1 ? ODD_START : 0,
                     .exponent = exponent,
                     .countdown = RESULTS_PER_POLL,
                     .deadline = deadline};
  /* The cells fill at most the middle quarter of this square, so they stay inside its result. */
  Square square = square_doubled(forest, tree_square(tree));
  do square = square_doubled(forest, square);
  while (square.level < exponent + 3);
  Square result = {result_of(&stepper, square.level, square.id), square.level - 1};
  forest_keep_all(forest);
  if (tree_adopt(tree, result, tree->centre, error)) return JUMP_DONE;
  if (stepper.late) return JUMP_LATE;
  if (error->kind != ERROR_MEMORY) return JUMP_FAILED;
  forest_collect(forest, false);
  return JUMP_CROWDED;
}
