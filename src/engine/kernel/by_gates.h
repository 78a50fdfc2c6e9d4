/* Windows in Generations and History, and in two states where the rule strobes.
 *
 * Each generation is two sweeps. The first runs the two-state circuit on the cells that count as
 * neighbours, and tells which cells it would have alive. The second changes the layers to suit. */
#ifndef LIFE_ENGINE_KERNEL_BY_GATES_H
#define LIFE_ENGINE_KERNEL_BY_GATES_H

#include "engine/kernel/ageing.h"
#include "engine/kernel/rows.h"

typedef struct {
  uint64_t *counted;    /* the cells that count as neighbours */
  uint64_t *lives;      /* those that the circuit would have alive */
  ptrdiff_t first, end; /* the rows to work on, in whole vectors */
} GateRows;

INLINE void find_lives(LogicKind kind, Circuit *circuit, GateRows *work, uint64_t columns) {
  uint64_t *counted = work->counted, *lives = work->lives;
  for (ptrdiff_t r = work->first, end = work->end; r < end; r += LANES) {
    Line column =
        line_of(vec_load(counted + r - 1), vec_load(counted + r), vec_load(counted + r + 1));
    const Line three[3] = {line_beside(&column, true), column, line_beside(&column, false)};
    vec_store(lives + r, next_cells(kind, circuit, LINES_ARE_COLUMNS, three) & columns);
  }
}

/* Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4. Walls are 6. */
static void update_history(const Window *window, const GateRows *work,
                           const uint64_t *beside_wall) {
  uint64_t *ones = window->words, *twos = ones + window->layer_stride;
  uint64_t *fours = twos + window->layer_stride;
  for (ptrdiff_t r = work->first; r < work->end; r += LANES) {
    Vec alive = vec_load(ones + r), two = vec_load(twos + r), four = vec_load(fours + r);
    Vec lives = vec_load(work->lives + r) & ~(two & four) & ~(alive & vec_load(beside_wall + r));
    Vec born = lives & ~alive, dies = alive & ~lives, marked = two | four;
    vec_store(ones + r, lives);
    vec_store(work->counted + r, lives);
    vec_store(twos + r, vec_select(born, four, vec_select(dies, ~marked, two)));
    vec_store(fours + r, vec_select(dies, marked, four & ~born));
  }
}

static void find_walls(const Window *window, uint64_t *beside_wall, unsigned ring) {
  const uint64_t *twos = window->words + window->layer_stride, *fours = twos + window->layer_stride;
  ptrdiff_t rows = window->layer_stride;
  memset(beside_wall, 0, (size_t)rows * sizeof(uint64_t));
  for (ptrdiff_t r = 0; r < rows; r++) {
    uint64_t walls = twos[r] & fours[r];
    for (int i = 0; i < 9 && walls; i++) {
      ptrdiff_t seen_from = r + 1 - i / 3;
      if (ring & AT_NW >> i && seen_from >= 0 && seen_from < rows)
        beside_wall[seen_from] |= i % 3 == 1 ? walls : i % 3 == 0 ? walls << 1 : walls >> 1;
    }
  }
}

static void step_by_gates(const Window *window, RulePair rules, int64_t generation,
                          int generations) {
  _Alignas(64) uint64_t padded[WINDOW_TALLEST + 2 * KERNEL_MAX_LANES], lives[WINDOW_TALLEST],
      beside_wall[WINDOW_TALLEST];
  GateRows work = {.counted = padded + KERNEL_MAX_LANES, .lives = lives};
  bool is_history = rules.even->kind == RULE_HISTORY;
  work.counted[-1] = work.counted[window->layer_stride] = 0;
  find_counted((LayerWords){window->words, window->layer_stride, window->layer_stride,
                            is_history ? 1 : window->layers},
               work.counted);
  if (is_history) find_walls(window, beside_wall, rules.even->ring);
  for (int left = generations - 1; left >= 0; left--, generation++) {
    const Rule *rule = rule_pair_at(rules, generation);
    Box needed = window_needed(window, left);
    work.first = needed.top & -LANES;
    work.end = (needed.bottom + LANES) & -LANES;
    WITH_CIRCUIT(&rule->logic, find_lives, &work, columns_of(needed));
    if (window->inside.top > window->box.top || window->inside.bottom < window->box.bottom) {
      for (ptrdiff_t r = work.first; r < needed.top; r++) work.lives[r] = 0;
      for (ptrdiff_t r = needed.bottom + 1; r < work.end; r++) work.lives[r] = 0;
    }
    if (is_history)
      update_history(window, &work, beside_wall);
    else
      age_cells(words_of_window(window, work.first, work.end), rule->states, lives + work.first,
                work.counted + work.first);
  }
}

#endif
