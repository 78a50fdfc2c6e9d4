/* The layers of a window in which cells age, as they do in Generations and in long-range rules. */
#ifndef LIFE_ENGINE_KERNEL_AGEING_H
#define LIFE_ENGINE_KERNEL_AGEING_H

#include "engine/kernel/vector.h"
#include "engine/window.h"

/* Two more layers, and which of their words to work on. */
typedef struct {
  uint64_t *counted;    /* the cells that count as neighbours */
  uint64_t *lives;      /* those that the count would have alive */
  ptrdiff_t first, end; /* in whole vectors */
} Sweep;

/* The cells in state 1, going by the first `layers` layers. */
INLINE void find_counted(const Window *window, int layers, uint64_t *counted) {
  for (ptrdiff_t i = 0; i < window->layer_stride; i += LANES) {
    Vec cells = vec_load(window->words + i);
    for (int k = 1; k < layers; k++)
      cells &= ~vec_load(window->words + k * window->layer_stride + i);
    vec_store(counted + i, cells);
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

INLINE void age_words(const Window *window, const Sweep *sweep, int layers, int states) {
  uint64_t *words = window->words, *counted = sweep->counted, *lives = sweep->lives;
  ptrdiff_t layer_stride = window->layer_stride;
  for (ptrdiff_t r = sweep->first, end = sweep->end; r < end; r += LANES)
    vec_store(counted + r, age_cells(words + r, layer_stride, layers, states, vec_load(counted + r),
                                     vec_load(lives + r)));
}

static void update_generations(const Window *window, const Sweep *sweep, int states) {
  switch (window->layers) {
  case 1: age_words(window, sweep, 1, 2); break;
  case 2: states == 3 ? age_words(window, sweep, 2, 3) : age_words(window, sweep, 2, 4); break;
  case 3: age_words(window, sweep, 3, states); break;
  case 4: age_words(window, sweep, 4, states); break;
  case 5: age_words(window, sweep, 5, states); break;
  case 6: age_words(window, sweep, 6, states); break;
  case 7: age_words(window, sweep, 7, states); break;
  default: age_words(window, sweep, MAX_LAYERS, states);
  }
}

#endif
