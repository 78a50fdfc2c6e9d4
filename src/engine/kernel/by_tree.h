/* Windows under a decision tree.
 *
 * The layers are unpacked to a byte for each cell. A cell can change only if something around it
 * has just changed, so a word for each row says which cells are due. A row with few of them walks
 * the tree for each; one with many is looked up whole by shuffles, if the tree is small enough. */
#ifndef LIFE_ENGINE_KERNEL_BY_TREE_H
#define LIFE_ENGINE_KERNEL_BY_TREE_H

#include "engine/kernel/rows.h"

enum { ROW_VECTORS = WINDOW_WIDTH / KERNEL_BYTES };

typedef union {
  Vec vectors[ROW_VECTORS];
  uint8_t states[WINDOW_WIDTH];
} ByteRow;

/* Each array has a spare row before the first and after the last. */
typedef struct {
  ByteRow rows[WINDOW_TALLEST + 3];
  uint64_t changed[WINDOW_TALLEST + 2]; /* in the last generation */
  bool touched[WINDOW_TALLEST + 2];     /* in any generation */
  ByteRow inside;                       /* 0xff in the columns that may live */
  ptrdiff_t offsets[DECISION_LEVELS];   /* from a cell to the one that each level asks for */
  ptrdiff_t first, last;                /* No row outside these has changed. */
} ByteWindow;

INLINE void unpack_row(const Window *window, ptrdiff_t r, ByteRow *row) {
  UNROLLED for (int i = 0; i < ROW_VECTORS; i++) {
    Bytes states = {0};
    for (int k = window->layers - 1; k >= 0; k--)
      states += states - (Bytes)vec_bytes_of_bits(window->words[k * window->layer_stride + r] >>
                                                  i * KERNEL_BYTES);
    row->vectors[i] = (Vec)states;
  }
}

INLINE uint64_t bytes_in_use(const ByteRow *row, Vec mask) {
  uint64_t bits = 0;
  UNROLLED for (int i = 0; i < ROW_VECTORS; i++) bits |= vec_bytes_in_use(row->vectors[i] & mask)
                                                         << i * KERNEL_BYTES;
  return bits;
}

/* At first the cells count as changed from an empty window, which without B0 would stay as it is.
 */
static void unpack_window(const Window *window, const Rule *rule, ByteWindow *bytes) {
  ptrdiff_t rows = box_rows(window->box);
  uint64_t restless = rule_has_b0(rule) ? UINT64_MAX : 0;
  for (ptrdiff_t r = 0; r < rows; r++) {
    uint64_t live = 0;
    for (int k = 0; k < window->layers; k++) live |= window->words[k * window->layer_stride + r];
    bytes->changed[r + 1] = live | restless;
    bytes->touched[r + 1] = false;
    bytes->rows[r + 1] = (ByteRow){0};
    if (live) unpack_row(window, r, &bytes->rows[r + 1]);
  }
  bytes->rows[0] = bytes->rows[rows + 1] = (ByteRow){0};
  bytes->first = 1, bytes->last = rows;
  uint64_t inside = columns_of(window_needed(window, WINDOW_WIDTH));
  UNROLLED for (int i = 0; i < ROW_VECTORS; i++) bytes->inside.vectors[i] =
      vec_bytes_of_bits(inside >> i * KERNEL_BYTES);
  const DecisionTree *tree = rule->definition->tree;
  for (int level = 0; level < tree->depth; level++)
    bytes->offsets[level] =
        (tree->cells[level] / 3 - 1) * WINDOW_WIDTH + tree->cells[level] % 3 - 1;
}

static void pack_window(const Window *window, const ByteWindow *bytes) {
  Box wanted = window_needed(window, 0);
  for (ptrdiff_t r = wanted.top; r <= wanted.bottom; r++)
    for (int k = 0; k < window->layers && bytes->touched[r + 1]; k++)
      window->words[k * window->layer_stride + r] =
          bytes_in_use(&bytes->rows[r + 1], EACH_BYTE(1U << k));
}

/* Looks up a whole row in a table of several pieces, and returns the table after it. */
INLINE const uint8_t *look_up_row(const uint8_t *table, int pieces, ByteRow *row) {
  ByteRow places = *row;
  Vec piece = vec_repeat(table);
  UNROLLED for (int i = 0; i < ROW_VECTORS; i++) row->vectors[i] =
      vec_lookup(piece, places.vectors[i]);
  for (table += 16; --pieces > 0; table += 16) {
    piece = vec_repeat(table);
    UNROLLED for (int i = 0; i < ROW_VECTORS; i++) {
      places.vectors[i] = (Vec)((Bytes)places.vectors[i] - 16);
      row->vectors[i] ^= vec_lookup(piece, places.vectors[i]);
    }
  }
  return table;
}

INLINE ByteRow next_by_shuffles(const DecisionTree *tree, int depth, const ByteWindow *bytes,
                                const uint8_t *cells) {
  ByteRow places = {0}, classes;
  const uint8_t *table = tree->shuffles[0];
  _Pragma("GCC unroll 9") for (int level = 0; level < depth; level++) {
    UNROLLED for (ptrdiff_t i = 0; i < ROW_VECTORS; i++) classes.vectors[i] =
        vec_load(cells + bytes->offsets[level] + i * KERNEL_BYTES);
    table = look_up_row(table, (tree->states + 15) >> 4, &classes);
    UNROLLED for (int i = 0; i < ROW_VECTORS; i++) places.vectors[i] += classes.vectors[i];
    table = look_up_row(table, tree->pieces[level], &places);
  }
  UNROLLED for (int i = 0; i < ROW_VECTORS; i++) places.vectors[i] &= bytes->inside.vectors[i];
  return places;
}

INLINE void next_by_walking(const DecisionTree *tree, int depth, const ByteWindow *bytes,
                            const uint8_t *cells, uint64_t due, ByteRow *next) {
  for (; due != 0; due &= due - 1) {
    const uint8_t *cell = cells + bits_first(due);
    uint32_t at = 0;
    _Pragma("GCC unroll 9") for (int level = 0; level < depth; level++) at =
        tree->children[at + cell[bytes->offsets[level]]];
    next->states[bits_first(due)] = (uint8_t)at;
  }
}

/* The new rows are all worked out before any replaces an old one. */
INLINE void step_bytes(const DecisionTree *tree, int depth, ByteWindow *bytes, Box needed) {
  ByteRow next[WINDOW_TALLEST];
  ptrdiff_t numbers[WINDOW_TALLEST], count = 0;
  ptrdiff_t first = max64(bytes->first - 1, needed.top + 1),
            last = min64(bytes->last + 1, needed.bottom + 1);
  uint64_t columns = columns_of(needed), *changed = bytes->changed;
  int few = HAS_SHUFFLES && tree->shuffle_count ? tree->shuffle_count * ROW_VECTORS / depth
                                                : WINDOW_WIDTH;
  for (ptrdiff_t r = first; r <= last; r++) {
    uint64_t due = changed[r - 1] | changed[r] | changed[r + 1];
    due = (due | due << 1 | due >> 1) & columns;
    if (due == 0) continue;
    const uint8_t *cells = (const uint8_t *)bytes->rows + r * WINDOW_WIDTH;
    if (HAS_SHUFFLES && __builtin_popcountll(due) > few) {
      next[count] = next_by_shuffles(tree, depth, bytes, cells);
    } else {
      next[count] = bytes->rows[r];
      next_by_walking(tree, depth, bytes, cells, due, &next[count]);
    }
    numbers[count++] = r;
  }
  for (ptrdiff_t r = bytes->first; r <= bytes->last; r++) changed[r] = 0;
  bytes->first = count > 0 ? numbers[0] : WINDOW_TALLEST;
  bytes->last = count > 0 ? numbers[count - 1] : 0;
  for (ptrdiff_t i = 0; i < count; i++) {
    ByteRow *row = &bytes->rows[numbers[i]], differences;
    UNROLLED for (int v = 0; v < ROW_VECTORS; v++) differences.vectors[v] =
        row->vectors[v] ^ next[i].vectors[v];
    changed[numbers[i]] = bytes_in_use(&differences, ~(Vec){0}) & columns;
    bytes->touched[numbers[i]] |= changed[numbers[i]] != 0;
    *row = next[i];
  }
}

static void step_by_tree(const Window *window, const Rule *rule, int generations) {
  const DecisionTree *tree = rule->definition->tree;
  ByteWindow bytes;
  unpack_window(window, rule, &bytes);
  for (int left = generations - 1; left >= 0 && bytes.first <= bytes.last; left--) {
    Box needed = window_needed(window, left);
    switch (tree->depth) {
    case 5: step_bytes(tree, 5, &bytes, needed); break;
    case 9: step_bytes(tree, 9, &bytes, needed); break;
    default: step_bytes(tree, tree->depth, &bytes, needed);
    }
  }
  pack_window(window, &bytes);
}

#endif
