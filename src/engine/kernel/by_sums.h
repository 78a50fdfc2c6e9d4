/* Windows under a long-range rule.
 *
 * Row by row, the running sums that the footprint reads (footprint.h) are worked out, and kept in a
 * ring for as long as it covers them. Then each wanted row adds up its terms, 64 cells at a time.
 * Sums may wrap around, since only differences of them matter, and those fit. All of this is
 * inlined with a constant `size`, the bytes of a sum. */
#ifndef LIFE_ENGINE_KERNEL_BY_SUMS_H
#define LIFE_ENGINE_KERNEL_BY_SUMS_H

#include "base/budget.h"
#include "base/interrupt.h"
#include "engine/kernel/ageing.h"

typedef uint16_t Eight __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint32_t EightWide __attribute__((vector_size(32), aligned(4), may_alias));

#define BITS_UP_TO(bit, byte) __builtin_popcount((byte) & ((2 << (bit)) - 1))
#define ALL_BITS(bit, byte) __builtin_popcount(byte)
#define FOR_BYTE(byte, f)                                                                          \
  { EACH_OF_8(f, byte, 0) }
#define FOR_4(f, i) FOR_BYTE(i, f), FOR_BYTE((i) + 1, f), FOR_BYTE((i) + 2, f), FOR_BYTE((i) + 3, f)
#define FOR_16(f, i) FOR_4(f, i), FOR_4(f, (i) + 4), FOR_4(f, (i) + 8), FOR_4(f, (i) + 12)
#define FOR_64(f, i) FOR_16(f, i), FOR_16(f, (i) + 16), FOR_16(f, (i) + 32), FOR_16(f, (i) + 48)
#define FOR_256(f) FOR_64(f, 0), FOR_64(f, 64), FOR_64(f, 128), FOR_64(f, 192)

/* For each byte of cells: the running sums along it, and its whole sum eight times. */
static const Eight sums_along_byte[256] = {FOR_256(BITS_UP_TO)},
                   sum_of_byte[256] = {FOR_256(ALL_BITS)};

typedef struct {
  const Window *window;
  const LongRange *range;
  SumLayout layout;
  char *memory;
  unsigned kinds;
  int states;
  ptrdiff_t first_byte, byte_count; /* of a row of cells, which the sums cover */
} Summing;

INLINE Vec sums_add(Vec a, Vec b, int size) {
  return size == 2 ? (Vec)((Vec16)a + (Vec16)b) : (Vec)((Vec32)a + (Vec32)b);
}

INLINE Vec sums_times(Vec sums, int factor, int size) {
  return size == 2 ? (Vec)((Vec16)sums * (uint16_t)factor) : (Vec)((Vec32)sums * (uint32_t)factor);
}

INLINE Vec sums_within(Vec sums, CountInterval interval, int size) {
  uint32_t least = (uint32_t)interval.least, span = (uint32_t)(interval.most - interval.least);
  return size == 2 ? (Vec)((Vec16)sums - (uint16_t)least <= (uint16_t)span)
                   : (Vec)((Vec32)sums - least <= span);
}

/* Rows are counted from the window's top, and row -1 has no cells. */
INLINE char *sums_in_row(const Summing *summing, SumKind kind, int64_t row) {
  int64_t place = summing->kinds >> kind & 1 ? row & (summing->layout.ring_rows - 1) : 0;
  return summing->memory + summing->layout.rings[kind] + place * summing->layout.row_bytes +
         BUDGET_ALIGNMENT;
}

/* The running sums of some cells. With `doubles`, they are added to twice what was there. */
INLINE void sum_along_row(char *restrict sums, const uint8_t *restrict cells, ptrdiff_t count,
                          bool doubles, int size) {
  Eight before = {0}, *narrow = (Eight *)sums;
  EightWide wide_before = {0}, *wide = (EightWide *)sums;
  _Pragma("GCC unroll 4") for (ptrdiff_t i = 0; i < count; i++) {
    if (size == 2) {
      Eight along = before + sums_along_byte[cells[i]];
      if (doubles) along += narrow[i] + narrow[i];
      narrow[i] = along;
      before += sum_of_byte[cells[i]];
    } else {
      EightWide along = wide_before + __builtin_convertvector(sums_along_byte[cells[i]], EightWide);
      if (doubles) along += wide[i] + wide[i];
      wide[i] = along;
      wide_before += __builtin_convertvector(sum_of_byte[cells[i]], EightWide);
    }
  }
}

/* The cells of a row whose state has this bit in its weight. */
static const uint8_t *cells_with_weight(const Summing *summing, int64_t row, int bit) {
  const Window *window = summing->window;
  uint64_t *cells = (uint64_t *)(summing->memory + summing->layout.weighted);
  memset(cells, 0, (size_t)window->stride * sizeof *cells);
  for (int state = 0; state < summing->states; state++) {
    for (int64_t i = 0; i < window->stride && summing->range->state_weights[state] >> bit & 1;
         i++) {
      uint64_t matching = UINT64_MAX;
      for (int k = 0; k < window->layers; k++)
        matching &=
            window_row(window, k, window->box.top + row)[i] ^ (state >> k & 1 ? 0 : UINT64_MAX);
      cells[i] |= matching;
    }
  }
  return (const uint8_t *)cells;
}

INLINE void add_row(const Summing *summing, const uint64_t *counted, int64_t row, int size) {
  char *along = sums_in_row(summing, SUMS_OF_ROWS, row);
  ptrdiff_t first = summing->first_byte, count = summing->byte_count;
  if (summing->range->state_weights) {
    memset(along, 0, (size_t)(count * 8 * size));
    for (int bit = bits_last((uint64_t)summing->range->heaviest_state); bit >= 0; bit--)
      sum_along_row(along, cells_with_weight(summing, row, bit) + first, count, true, size);
  } else {
    sum_along_row(along, (const uint8_t *)(counted + row * summing->window->stride) + first, count,
                  false, size);
  }
  for (SumKind kind = SUMS_DOWN; kind < SUM_KINDS; kind++) {
    if (!(summing->kinds >> kind & 1)) continue;
    char *sums = sums_in_row(summing, kind, row);
    const char *above = sums_in_row(summing, kind, row - 1) - (ptrdiff_t)sums_slope(kind) * size;
    for (ptrdiff_t at = 0; at < count * 8 * size; at += KERNEL_BYTES)
      vec_store(sums + at, sums_add(vec_load(along + at), vec_load(above + at), size));
  }
}

enum { MOST_SUM_VECTORS = 64 * 4 / KERNEL_BYTES };

INLINE uint64_t cells_within(const Vec *counts, const CountInterval *intervals, int interval_count,
                             int size) {
  const int vectors = 64 * size / KERNEL_BYTES;
  Vec within[MOST_SUM_VECTORS];
  UNROLLED for (int v = 0; v < vectors; v++) within[v] = (Vec){0};
  for (int i = 0; i < interval_count; i++)
    UNROLLED for (int v = 0; v < vectors; v++) within[v] |=
        sums_within(counts[v], intervals[i], size);
  uint64_t cells = 0;
  UNROLLED for (int v = 0; v < vectors; v += 2) cells |=
      vec_lanes_set(within[v], within[v + 1], size) << v * KERNEL_BYTES / size;
  return cells;
}

/* Adds to `lives` those cells of a row that are in the mask, which repeats every 64, and that live.
 */
INLINE void judge_row(const Summing *summing, const Footprint *footprint, const Sweep *sweep,
                      int64_t row, uint64_t mask, int size) {
  const int vectors = 64 * size / KERNEL_BYTES;
  const Window *window = summing->window;
  const LongRange *range = summing->range;
  const SumTerm *terms = footprint->terms;
  const char **term_rows = (const char **)(summing->memory + summing->layout.term_rows);
  size_t term_count = footprint->term_count;
  for (size_t t = 0; t < term_count; t++)
    term_rows[t] = sums_in_row(summing, (SumKind)terms[t].kind, row + terms[t].row) +
                   (summing->layout.lead + terms[t].column) * size;
  ptrdiff_t byte = row * window->stride * 8 + (window->wanted.left - window->box.left) / 8;
  for (int64_t column = 0, columns = box_columns(window->wanted); column < columns;
       column += 64, byte += 8) {
    Vec counts[MOST_SUM_VECTORS];
    UNROLLED for (int v = 0; v < vectors; v++) counts[v] = (Vec){0};
    for (size_t t = 0; t < term_count; t++)
      UNROLLED for (ptrdiff_t v = 0; v < vectors; v++) counts[v] =
          sums_add(counts[v],
                   sums_times(vec_load(term_rows[t] + column * size + v * KERNEL_BYTES),
                              terms[t].factor, size),
                   size);
    uint64_t alive, lives;
    memcpy(&alive, (const char *)sweep->counted + byte, sizeof alive);
    memcpy(&lives, (const char *)sweep->lives + byte, sizeof lives);
    lives |= mask & ~alive & cells_within(counts, range->intervals, range->birth_count, size);
    if (alive)
      lives |=
          mask & alive &
          cells_within(counts, range->intervals + range->birth_count, range->survival_count, size);
    memcpy((char *)sweep->lives + byte, &lives, sizeof lives);
  }
}

INLINE bool find_lives_by_sums(const Summing *summing, const Sweep *sweep, int radius, int size) {
  const Window *window = summing->window;
  const uint64_t even_columns = 0x5555555555555555;
  int sides = summing->range->grid == GRID_TRIANGULAR ? 2 : 1;
  for (int64_t row = 0; row < box_rows(window->box); row++) {
    add_row(summing, sweep->counted, row, size);
    int64_t judged = row - radius;
    for (int odd = 0; odd < sides && judged >= radius; odd++) {
      uint64_t mask =
          sides == 1 ? UINT64_MAX
                     : even_columns << ((window->box.top + judged + window->wanted.left + odd) & 1);
      judge_row(summing, summing->range->footprints[odd], sweep, judged, mask, size);
    }
    if (interrupt_requested()) return false;
  }
  return true;
}

static bool step_by_sums(const Window *window, const Rule *rule) {
  const LongRange *range = rule->range;
  SumLayout layout = window_sum_layout(window, rule);
  Summing summing = {window,
                     range,
                     layout,
                     (char *)window->words,
                     range->footprints[0]->kinds | range->footprints[1]->kinds,
                     rule->states,
                     (window->wanted.left - window->box.left - layout.lead) / 8,
                     ceil_div(box_columns(window->wanted) + 2 * layout.lead, 8)};
  Sweep sweep = {(uint64_t *)(summing.memory + layout.counted),
                 (uint64_t *)(summing.memory + layout.lives), 0, window->layer_stride};
  find_counted(window, window->layers, sweep.counted);
  memset(sweep.lives, 0, (size_t)window->layer_stride * sizeof *sweep.lives);
  for (SumKind kind = SUMS_DOWN; kind < SUM_KINDS; kind++)
    if (summing.kinds >> kind & 1)
      memset(sums_in_row(&summing, kind, -1) - BUDGET_ALIGNMENT, 0, (size_t)layout.row_bytes);
  if (!(layout.sum_size == 2 ? find_lives_by_sums(&summing, &sweep, rule->radius, 2)
                             : find_lives_by_sums(&summing, &sweep, rule->radius, 4)))
    return false;
  update_generations(window, &sweep, rule->states);
  return true;
}

#endif
