/* HashLife on pairs of squares.
 *
 * The cells are kept as two squares that lie on each other: the ships that go against the drift,
 * and all the rest. Where lanes.c proves that the two cannot meet, each has its ordinary result.
 * Elsewhere the pair goes through HashLife's two stages as one square does, down to the leaves.
 * There its cells are stepped together, and dealt out again by how they have moved. The dealing is
 * a guess, but the two squares always add up to the true cells. */
#include "engine/hashlife/stepper.h"

#include <assert.h>

enum { WITH, AGAINST, STREAMS };

static Work work_out_pairs;

/* Replaces each pair with its result. A pair is a question (stepper.h), and so is its result. */
static void find_pair_results(Stepper *stepper, int level, Id *with, Id *against, int count) {
  Forest *forest = stepper->forest;
  Quad quads[MOST_JOINED];
  assert(count > 0);
  Id pairs[MOST_JOINED];
  for (int i = 0; i < count; i++) quads[i] = (Quad){{with[i], against[i]}};
  forest_join_all(forest, level | LEVEL_QUESTION, quads, count, pairs);
  results_find(stepper, work_out_pairs, level, pairs, count);
  for (int i = 0; i < count; i++) {
    with[i] = forest->nodes.items[pairs[i]].quad.quarters[WITH];
    against[i] = forest->nodes.items[pairs[i]].quad.quarters[AGAINST];
  }
}

/* A list of pairs, which each function below replaces with their results. */
typedef struct {
  Id squares[STREAMS][BATCH];
  int count;
} Pairs;

static void run_apart(Stepper *stepper, int level, Pairs *pairs) {
  for (int stream = 0; stream < STREAMS; stream++)
    results_find(stepper, hashlife_work_out, level, pairs->squares[stream], pairs->count);
}

static void run_stages(Stepper *stepper, int level, Pairs *pairs) {
  Forest *forest = stepper->forest;
  int count = pairs->count;
  bool takes_time = stepper_takes_full_time(stepper, level);
  Id nine[STREAMS][9 * BATCH], four[STREAMS][QUARTERS * BATCH];
  for (int stream = 0; stream < STREAMS; stream++)
    (takes_time ? hashlife_list_ninths : hashlife_list_middles)(
        forest, level, pairs->squares[stream], count, nine[stream]);
  if (takes_time) find_pair_results(stepper, level - 1, nine[WITH], nine[AGAINST], 9 * count);
  for (int stream = 0; stream < STREAMS; stream++)
    hashlife_list_fourths(forest, level, nine[stream], count, four[stream]);
  find_pair_results(stepper, level - 1, four[WITH], four[AGAINST], QUARTERS * count);
  for (int stream = 0; stream < STREAMS; stream++)
    hashlife_join_fourths(forest, level, four[stream], count, pairs->squares[stream]);
}

/* It stays out of line, so that its room is not part of every level of the recursion. */
__attribute__((noinline)) static void run_leaves(Stepper *stepper, Pairs *pairs) {
  Forest *forest = stepper->forest;
  Layer cells[BATCH][QUARTERS], middles[STREAMS][BATCH];
  FourLeaves together[BATCH];
  for (int i = 0; i < pairs->count; i++) {
    FourLeaves with = forest_four_leaves(forest, pairs->squares[WITH][i]);
    FourLeaves against = forest_four_leaves(forest, pairs->squares[AGAINST][i]);
    for (int q = 0; q < QUARTERS; q++) {
      for (int row = 0; row < LAYER_SIDE; row++)
        cells[i][q].rows[row] = with.quarters[q]->rows[row] | against.quarters[q]->rows[row];
      together[i].quarters[q] = &cells[i][q];
    }
  }
  int generations = 1 << stepper_exponent_at(stepper, LAYER_LEVEL + 1),
      periods = generations / DRIFT_PERIOD;
  stepper->kernel->step_leaves(together, pairs->count, generations, &stepper->rules.even->logic,
                               middles[WITH]);
  Drift move = {-stepper->drift.rows * periods, -stepper->drift.columns * periods};
  for (int i = 0; i < pairs->count; i++) {
    WideSquare square = wide_square_of(&together[i]);
    middles[AGAINST][i] = wide_square_movers(&square, &middles[WITH][i], move);
    for (int row = 0; row < LAYER_SIDE; row++)
      middles[WITH][i].rows[row] ^= middles[AGAINST][i].rows[row];
  }
  for (int stream = 0; stream < STREAMS; stream++)
    forest_leaf_all(forest, middles[stream], pairs->count, pairs->squares[stream]);
}

static void work_out_pairs(Stepper *stepper, int level, const Id *questions, int count,
                           Id *results) {
  Pairs all = {.count = count}, clear = {.count = 0}, meeting = {.count = 0};
  for (int i = 0; i < count; i++)
    for (int stream = 0; stream < STREAMS; stream++)
      all.squares[stream][i] = stepper->forest->nodes.items[questions[i]].quad.quarters[stream];
  bool is_clear[BATCH] = {0};
  if (level > LAYER_LEVEL + 1)
    lanes_find_clear(stepper, level, all.squares[WITH], all.squares[AGAINST], count, is_clear);
  int places[BATCH];
  for (int i = 0; i < count; i++) {
    Pairs *list = is_clear[i] ? &clear : &meeting;
    places[i] = list->count++;
    for (int stream = 0; stream < STREAMS; stream++)
      list->squares[stream][places[i]] = all.squares[stream][i];
  }
  run_apart(stepper, level, &clear);
  if (level == LAYER_LEVEL + 1)
    run_leaves(stepper, &meeting);
  else if (meeting.count > 0)
    run_stages(stepper, level, &meeting);
  Quad quads[BATCH];
  for (int i = 0; i < count; i++) {
    const Pairs *list = is_clear[i] ? &clear : &meeting;
    quads[i] = (Quad){{list->squares[WITH][places[i]], list->squares[AGAINST][places[i]]}};
  }
  forest_join_all(stepper->forest, (level - 1) | LEVEL_QUESTION, quads, count, results);
}

Id streams_result(Stepper *stepper, int level, Id square) {
  Id against = 0;
  find_pair_results(stepper, level, &square, &against, 1);
  return stepper->forest->sharing ? 0
                                  : square_overlaid(stepper->forest, level - 1, square, against);
}
