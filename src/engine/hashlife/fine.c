#include "engine/hashlife/fine.h"

_Static_assert(sizeof(ByteSquare) <= sizeof(Layer), "a byte square passes as a leaf of one layer");

enum { TO_FINE, FROM_FINE }; /* the first halves of the keys of `twins` */

#define LOWEST_BITS UINT64_C(0x0101010101010101)

static Id fine_leaf(Forest *fine, const ByteSquare *square) {
  Layer leaf = {{0}};
  memcpy(&leaf, square, sizeof *square);
  return forest_leaf(fine, &leaf);
}

static ByteSquare byte_square(const Forest *fine, Id leaf) {
  ByteSquare square;
  memcpy(&square, forest_layers(fine, leaf), sizeof square);
  return square;
}

Id fine_result(Forest *fine, Quad leaves, const Rule *rule) {
  ByteSquare quarters[4], middle;
  for (int q = 0; q < 4; q++) quarters[q] = byte_square(fine, leaves.quarters[q]);
  kernel_current()->step_byte_squares(quarters, rule, &middle);
  return fine_leaf(fine, &middle);
}

/* Eight bits as the lowest bits of eight bytes, and back. */
static uint64_t bytes_of_bits(uint64_t bits) {
  return ((bits * LOWEST_BITS & 0x8040201008040201) + 0x7f * LOWEST_BITS) >> 7 & LOWEST_BITS;
}

static uint32_t bits_of_bytes(uint64_t bytes) {
  return (uint32_t)((bytes & LOWEST_BITS) * 0x0102040810204080 >> 56);
}

static Id cut_up(Forest *fine, const Layer *layers, int count, int level, int top, int left) {
  if (level == LAYER_LEVEL) {
    ByteSquare square = {{0}};
    for (int k = 0; k < count; k++)
      for (int r = 0; r < BYTE_SQUARE_SIDE; r++)
        square.rows[r] |= bytes_of_bits(layers[k].rows[top + r] >> left & 0xff) << k;
    return fine_leaf(fine, &square);
  }
  Quad quad;
  for (int q = 0, half = BYTE_SQUARE_SIDE << (level - 1 - LAYER_LEVEL); q < 4; q++)
    quad.quarters[q] =
        cut_up(fine, layers, count, level - 1, top + q / 2 * half, left + q % 2 * half);
  return forest_join(fine, level, quad);
}

static void paint(const Forest *fine, Id id, Layer *layers, int count, int level, int top,
                  int left) {
  if (id != 0 && level == LAYER_LEVEL) {
    ByteSquare square = byte_square(fine, id);
    for (int k = 0; k < count; k++)
      for (int r = 0; r < BYTE_SQUARE_SIDE; r++)
        layers[k].rows[top + r] |= bits_of_bytes(square.rows[r] >> k) << left;
  }
  for (int q = 0; q < 4 && id != 0 && level > LAYER_LEVEL; q++) {
    int half = BYTE_SQUARE_SIDE << (level - 1 - LAYER_LEVEL);
    paint(fine, forest_quad(fine, id).quarters[q], layers, count, level - 1, top + q / 2 * half,
          left + q % 2 * half);
  }
}

static void note_twins(Forest *forest, FineForest *fine, Id leaf, Id square) {
  if (forest->failed || fine->forest->failed) return;
  forest->failed = !map_put(&fine->twins, TO_FINE, leaf, square, &forest->error) ||
                   !map_put(&fine->twins, FROM_FINE, square, leaf, &forest->error);
}

Id fine_from_leaf(Forest *forest, FineForest *fine, Id leaf) {
  const uint64_t *known = map_find(&fine->twins, TO_FINE, leaf);
  if (known) return (Id)*known;
  Id square = cut_up(fine->forest, forest_layers(forest, leaf), forest->layers, FINE_LEVEL, 0, 0);
  note_twins(forest, fine, leaf, square);
  return square;
}

Id fine_to_leaf(Forest *forest, FineForest *fine, Id square) {
  const uint64_t *known = map_find(&fine->twins, FROM_FINE, square);
  if (known) return (Id)*known;
  Layer layers[MAX_LAYERS];
  memset(layers, 0, (size_t)forest->layers * sizeof *layers);
  paint(fine->forest, square, layers, forest->layers, FINE_LEVEL, 0, 0);
  Id leaf = forest_leaf(forest, layers);
  note_twins(forest, fine, leaf, square);
  return leaf;
}
