/* Windows in Generations and History, and in two states where the rule strobes.
 *
 * Each generation is two sweeps. The first runs the two-state circuit on the cells that count as
 * neighbours, and tells which cells it would have alive. The second changes the layers to suit. */
#ifndef LIFE_ENGINE_KERNEL_BY_GATES_H
#define LIFE_ENGINE_KERNEL_BY_GATES_H

#include "engine/kernel/rows.h"

typedef struct {
  _Alignas(64) uint64_t padded[WINDOW_TALLEST + 2 * KERNEL_MAX_LANES];
  uint64_t lives[WINDOW_TALLEST];
  uint64_t beside_wall[WINDOW_TALLEST]; /* for History */
  uint64_t *counted;                    /* within `padded` */
  ptrdiff_t first, end;                 /* the rows to sweep, in whole vectors */
} Sweep;

INLINE void find_lives(LogicKind kind, Circuit *circuit, Sweep *sweep, uint64_t columns) {
  const uint64_t *counted = sweep->counted;
  for (ptrdiff_t r = sweep->first, end = sweep->end; r < end; r += LANES) {
    Line column =
        line_of(vec_load(counted + r - 1), vec_load(counted + r), vec_load(counted + r + 1));
    const Line three[3] = {line_beside(&column, true), column, line_beside(&column, false)};
    vec_store(sweep->lives + r, next_cells(kind, circuit, LINES_ARE_COLUMNS, three) & columns);
  }
}

/* A birth, a death and growing older each add one to a cell's state, and the last state goes to 0.
 * No state is higher than the last, so it is the only one with all of the last one's bits. Returns
 * the cells that are then in state 1. */
INLINE Vec age_cells(uint64_t *words, ptrdiff_t layer_stride, int layers, int states, Vec alive,
                     Vec lives) {
  Vec bits[MAX_LAYERS], live = {0}, last = ~(Vec){0};
  UNROLLED for (int k = 0; k < layers; k++) {
    live |= bits[k] = vec_load(words + k * layer_stride);
    if ((states - 1) >> k & 1) last &= bits[k];
  }
  lives &= alive | ~live;
  Vec carry = (live | lives) ^ (alive & lives), kept = ~(last & carry);
  UNROLLED for (int k = 0; k < layers; k++) {
    vec_store(words + k * layer_stride, (bits[k] ^ carry) & kept);
    carry &= bits[k];
  }
  return lives;
}

INLINE void age_rows(const Window *window, const Sweep *sweep, int layers, int states) {
  uint64_t *words = window->words, *counted = sweep->counted;
  ptrdiff_t layer_stride = window->layer_stride;
  for (ptrdiff_t r = sweep->first, end = sweep->end; r < end; r += LANES)
    vec_store(counted + r, age_cells(words + r, layer_stride, layers, states, vec_load(counted + r),
                                     vec_load(sweep->lives + r)));
}

static void update_generations(const Window *window, const Sweep *sweep, int states) {
  switch (window->layers) {
  case 1: age_rows(window, sweep, 1, 2); break;
  case 2: states == 3 ? age_rows(window, sweep, 2, 3) : age_rows(window, sweep, 2, 4); break;
  case 3: age_rows(window, sweep, 3, states); break;
  case 4: age_rows(window, sweep, 4, states); break;
  case 5: age_rows(window, sweep, 5, states); break;
  case 6: age_rows(window, sweep, 6, states); break;
  case 7: age_rows(window, sweep, 7, states); break;
  default: age_rows(window, sweep, MAX_LAYERS, states);
  }
}

/* Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4. Walls are 6. */
static void update_history(const Window *window, const Sweep *sweep) {
  uint64_t *ones = window->words, *twos = ones + window->layer_stride;
  uint64_t *fours = twos + window->layer_stride;
  for (ptrdiff_t r = sweep->first; r < sweep->end; r += LANES) {
    Vec alive = vec_load(ones + r), two = vec_load(twos + r), four = vec_load(fours + r);
    Vec lives =
        vec_load(sweep->lives + r) & ~(two & four) & ~(alive & vec_load(sweep->beside_wall + r));
    Vec born = lives & ~alive, dies = alive & ~lives, marked = two | four;
    vec_store(ones + r, lives);
    vec_store(sweep->counted + r, lives);
    vec_store(twos + r, vec_select(born, four, vec_select(dies, ~marked, two)));
    vec_store(fours + r, vec_select(dies, marked, four & ~born));
  }
}

static void find_walls(const Window *window, Sweep *sweep, unsigned ring) {
  const uint64_t *twos = window->words + window->layer_stride, *fours = twos + window->layer_stride;
  ptrdiff_t rows = window->layer_stride;
  memset(sweep->beside_wall, 0, (size_t)rows * sizeof(uint64_t));
  for (ptrdiff_t r = 0; r < rows; r++) {
    uint64_t walls = twos[r] & fours[r];
    for (int i = 0; i < 9 && walls; i++) {
      ptrdiff_t seen_from = r + 1 - i / 3;
      if (ring & AT_NW >> i && seen_from >= 0 && seen_from < rows)
        sweep->beside_wall[seen_from] |= i % 3 == 1 ? walls : i % 3 == 0 ? walls << 1 : walls >> 1;
    }
  }
}

static void start_sweep(const Window *window, Sweep *sweep, const Rule *rule) {
  sweep->counted = sweep->padded + KERNEL_MAX_LANES;
  sweep->counted[-1] = sweep->counted[window->layer_stride] = 0;
  int layers = rule->kind == RULE_HISTORY ? 1 : window->layers;
  for (ptrdiff_t r = 0; r < window->layer_stride; r += LANES) {
    Vec counted = vec_load(window->words + r);
    for (int k = 1; k < layers; k++)
      counted &= ~vec_load(window->words + k * window->layer_stride + r);
    vec_store(sweep->counted + r, counted);
  }
  if (rule->kind == RULE_HISTORY) find_walls(window, sweep, rule->ring);
}

static void step_by_gates(const Window *window, RulePair rules, int64_t generation,
                          int generations) {
  Sweep sweep;
  start_sweep(window, &sweep, rules.even);
  for (int left = generations - 1; left >= 0; left--, generation++) {
    const Rule *rule = rule_pair_at(rules, generation);
    Box needed = window_needed(window, left);
    sweep.first = needed.top & -LANES;
    sweep.end = (needed.bottom + LANES) & -LANES;
    WITH_CIRCUIT(&rule->logic, find_lives, &sweep, columns_of(needed));
    if (window->inside.top > window->box.top || window->inside.bottom < window->box.bottom) {
      for (ptrdiff_t r = sweep.first; r < needed.top; r++) sweep.lives[r] = 0;
      for (ptrdiff_t r = needed.bottom + 1; r < sweep.end; r++) sweep.lives[r] = 0;
    }
    if (rule->kind == RULE_HISTORY)
      update_history(window, &sweep);
    else
      update_generations(window, &sweep, rule->states);
  }
}

#endif
