#include "engine/hashlife/leaves.h"

Id leaves_result(Forest *forest, Quad leaves, RulePair rules, int64_t generation, int generations) {
  enum { HALF = LAYER_SIDE / 2 };
  _Alignas(BUDGET_ALIGNMENT) uint64_t words[MAX_LAYERS * 2 * LAYER_SIDE];
  Window window =
      window_around(box_at(HALF, HALF, LAYER_SIDE, LAYER_SIDE), rules.even, generations);
  window_place(&window, words);
  for (int64_t q = 0; q < 4; q++)
    if (leaves.quarters[q] != 0)
      window_add_square(&window, forest_layers(forest, leaves.quarters[q]),
                        (Point){q / 2 * LAYER_SIDE, q % 2 * LAYER_SIDE});
  window_step(&window, rules, generation, generations);
  Layer middle[MAX_LAYERS];
  window_take_square(&window, middle, (Point){HALF, HALF});
  return forest_leaf(forest, middle);
}
