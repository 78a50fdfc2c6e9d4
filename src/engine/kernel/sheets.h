/* The Board's loops.
 *
 * A sheet is swept in strips one vector wide, each from top to bottom with the sums of the last
 * two lines in registers. In a sheet of rows, a cell's left and right neighbours take shifts to
 * reach. In a sliced sheet the 64 bits of a word are 64 bands of rows, far apart, and the
 * neighbours are simply the same bit of the words around it: the sweep is nothing but the rule's
 * gates, and a narrow board fills its vectors as well as a wide one. */
#ifndef LIFE_ENGINE_KERNEL_SHEETS_H
#define LIFE_ENGINE_KERNEL_SHEETS_H

#include "engine/kernel.h"
#include "engine/kernel/circuit.h"

INLINE Line load_line(bool sliced, const uint64_t *at) {
  Vec before = vec_load(at - 1), middle = vec_load(at), after = vec_load(at + 1);
  if (sliced) return line_of(before, middle, after);
  return line_of(middle << 1 | before >> 63, middle, middle >> 1 | after << 63);
}

INLINE void sweep_strip(LogicKind kind, const Logic *logic, bool sliced, uint64_t *at,
                        ptrdiff_t stride, ptrdiff_t count, ptrdiff_t drift) {
  Line lines[4] = {load_line(sliced, at - stride), load_line(sliced, at)};
  Vec next[2];
  for (; count >= 2; count -= 2, at += 2 * stride) {
    lines[2] = load_line(sliced, at + stride);
    lines[3] = load_line(sliced, at + 2 * stride);
    next_pair(kind, logic, LINES_ARE_ROWS, lines, lines + 1, next);
    vec_store(at + drift, next[0]);
    vec_store(at + stride + drift, next[1]);
    lines[0] = lines[2];
    lines[1] = lines[3];
  }
  if (count == 0) return;
  lines[2] = load_line(sliced, at + stride);
  next_pair(kind, logic, LINES_ARE_ROWS, lines, lines, next);
  vec_store(at + drift, next[0]);
}

INLINE void sweep(LogicKind kind, const Logic *restrict logic, bool sliced, Sheet *sheet) {
  const Sheet old = *sheet;
  ptrdiff_t strips = (old.width + LANES - 1) / LANES, drift = old.drifted ? LANES : -LANES;
  uint64_t *at = old.words + (old.drifted ? (strips - 1) * LANES : 0);
  for (; strips > 0; strips--, at -= drift)
    sweep_strip(kind, logic, sliced, at, old.stride, old.lines, drift);
  sheet->words += drift;
  sheet->drifted = !old.drifted;
}

static void step_rows(Sheet *sheet, const Logic *logic) {
  WITH_KIND_OF(logic, sweep, logic, false, sheet)
}

/* Above a band's first line lies the last line of the band before: the same words, one bit on. */
static void join_bands(const Sheet *sheet, const Slicing *slicing) {
  ptrdiff_t stride = sheet->stride, width = sheet->width, below = sheet->lines * stride;
  ptrdiff_t last_line = (slicing->rows - 1) % sheet->lines * stride;
  int last_band = (int)((slicing->rows - 1) / sheet->lines);
  uint64_t wrap = slicing->rows_wrap, *at = sheet->words;
  for (; width > 0; width -= LANES, at += LANES) {
    Vec first = vec_load(at), last_row = vec_load(at + last_line) >> last_band & wrap;
    vec_store(at - stride, vec_load(at + below - stride) << 1 | last_row);
    vec_store(at + below, first >> 1);
    uint64_t *beyond = at + last_line + stride;
    vec_store(beyond, (vec_load(beyond) & ~(UINT64_C(1) << last_band)) | (first & wrap)
                                                                             << last_band);
  }
}

static void join_sides(const Sheet *sheet, const Slicing *slicing) {
  ptrdiff_t stride = sheet->stride, width = sheet->width;
  uint64_t wrap = slicing->columns_wrap ? UINT64_MAX : 0, *line = sheet->words - stride;
  for (ptrdiff_t count = sheet->lines + 2; count > 0; count--, line += stride) {
    line[-1] = line[width - 1] & wrap;
    line[width] = line[0] & wrap;
  }
}

static void step_slices(Sheet *sheet, const Slicing *slicing, const Logic *logic) {
  join_bands(sheet, slicing);
  join_sides(sheet, slicing);
  WITH_KIND_OF(logic, sweep, logic, true, sheet)
}

/* A transposition swaps blocks across the diagonal at each scale. These are the bits in the left
 * halves of the blocks of a scale. */
#define LOW_HALVES(scale) (UINT64_MAX / ((UINT64_C(1) << (scale)) + 1))
#define PARTNER(lane, scale) (((lane) ^ (scale)) % LANES)
#define IS_UPPER(lane, scale) ((lane) & (scale) ? UINT64_MAX : 0)

/* At the scales where the two words of a swap share a vector. */
#define SWAP_WITHIN(vector, scale)                                                                 \
  swap_within(vector, SHUFFLE(Vec, vector, vector, EACH(PARTNER, scale)),                          \
              (Vec){EACH(IS_UPPER, scale)}, scale)

INLINE Vec swap_within(Vec own, Vec partner, Vec is_upper, int scale) {
  if (scale >= LANES) return own;
  Vec incoming = vec_select(is_upper, partner >> scale, partner << scale);
  return vec_select(is_upper ^ LOW_HALVES(scale), own, incoming);
}

static void transpose(uint64_t *words, ptrdiff_t count) {
  for (; count > 0; count--, words += 64) {
    Vec rows[64 / LANES];
    UNROLLED for (ptrdiff_t i = 0; i < 64 / LANES; i++) {
      Vec row = vec_load(words + i * LANES);
      row = SWAP_WITHIN(row, 1);
      row = SWAP_WITHIN(row, 2);
      rows[i] = SWAP_WITHIN(row, 4);
    }
    UNROLLED for (int level = __builtin_ctz(LANES); level < 6; level++) {
      int scale = 1 << level, apart = scale / LANES;
      Vec low = (Vec){0} + LOW_HALVES(scale);
      UNROLLED for (int i = 0; i < 64 / LANES; i++) {
        if (i & apart) continue;
        Vec upper = rows[i], lower = rows[i + apart];
        rows[i] = vec_select(low, upper, lower << scale);
        rows[i + apart] = vec_select(low, upper >> scale, lower);
      }
    }
    UNROLLED for (ptrdiff_t i = 0; i < 64 / LANES; i++) vec_store(words + i * LANES, rows[i]);
  }
}

#endif
