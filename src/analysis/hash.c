/* The hash is the sum over all cells of state * x^row * y^column, modulo a prime. Moving a pattern
 * multiplies that sum by a constant. So a square's sum follows from those of its quarters, and a
 * huge regular pattern costs no more than its distinct squares. Turning a pattern only exchanges x
 * and y, or replaces them with their inverses. */
#include "analysis/hash.h"

#include "engine/plane/squares.h"

#include <pthread.h>

#define PRIME ((UINT64_C(1) << 61) - 1)

enum { HIGHEST_LEVEL = 127 };

/* For a number below 2^122. */
static uint64_t reduced(Wide number) {
  uint64_t sum = ((uint64_t)number & PRIME) + (uint64_t)(number >> 61);
  sum = (sum & PRIME) + (sum >> 61);
  return sum == PRIME ? 0 : sum;
}

static uint64_t times(uint64_t a, uint64_t b) { return reduced((Wide)a * b); }

/* The powers of x, y or an inverse. */
typedef struct {
  uint64_t small[PATCH_SIDE];
  uint64_t doubling[HIGHEST_LEVEL]; /* to the power of 2^i */
} Powers;

/* Constant once built: for x and y, each followed by its inverse. */
static Powers all_powers[2][2];
static pthread_once_t built = PTHREAD_ONCE_INIT;

static uint64_t power(const Powers *powers, Wide exponent) {
  uint64_t result = powers->small[exponent % PATCH_SIDE];
  for (int i = LAYER_LEVEL; exponent >> i != 0; i++)
    if (exponent >> i & 1) result = times(result, powers->doubling[i]);
  return result;
}

static void fill_powers(Powers *powers, uint64_t base) {
  powers->small[0] = 1;
  powers->doubling[0] = base;
  for (int i = 1; i < PATCH_SIDE; i++) powers->small[i] = times(powers->small[i - 1], base);
  for (int i = 1; i < HIGHEST_LEVEL; i++)
    powers->doubling[i] = times(powers->doubling[i - 1], powers->doubling[i - 1]);
}

static void build_powers(void) {
  for (uint64_t axis = 0; axis < 2; axis++) {
    fill_powers(&all_powers[axis][0], bits_mix(axis + 1) % PRIME);
    fill_powers(&all_powers[axis][1], power(&all_powers[axis][0], PRIME - 2));
  }
}

/* What one of the pattern's directions becomes when it is turned. */
typedef struct {
  const Powers *forward, *backward;
  int64_t zero; /* the row or column that is then the first */
} Direction;

static Direction direction_of(int axis, bool flipped, int64_t first, int64_t last) {
  return (Direction){&all_powers[axis][flipped], &all_powers[axis][!flipped],
                     flipped ? last : first};
}

static uint64_t factor_at(const Direction *direction, Wide at) {
  at -= direction->zero;
  return at >= 0 ? power(direction->forward, at) : power(direction->backward, -at);
}

typedef struct {
  Direction down, across;
  int layers;
  uint64_t sum;
} Hashing;

static bool add_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  Hashing *hashing = context;
  uint64_t sum = 0;
  for (int r = 0; r < patch->height; r++) {
    if (patch->rows[r] == 0) continue;
    Wide row = 0;
    for (uint32_t cells = patch->rows[r]; cells != 0; cells &= cells - 1)
      row += hashing->across.forward->small[bits_first(cells)];
    sum = reduced(sum + (Wide)reduced(row) * hashing->down.forward->small[r]);
  }
  uint64_t factor =
      times(factor_at(&hashing->down, patch->top), factor_at(&hashing->across, patch->left));
  hashing->sum = reduced(hashing->sum + (Wide)times(sum, factor) * patch->state);
  return true;
}

/* A square's value is its sum as seen from its own corner. */
static bool sum_leaf(void *context, const Layer *layers, uint64_t *sum, Error *error) {
  Hashing leaf = *(const Hashing *)context;
  leaf.down.zero = leaf.across.zero = 0;
  bool done = layers_offer(layers, leaf.layers, (Point){0, 0}, BOX_ALL, add_patch, &leaf, error);
  *sum = leaf.sum;
  return done;
}

static uint64_t sum_node(void *context, int level, const uint64_t quarters[4]) {
  const Hashing *hashing = context;
  uint64_t across = hashing->across.forward->doubling[level - 1];
  uint64_t upper = reduced(quarters[0] + (Wide)quarters[1] * across);
  uint64_t lower = reduced(quarters[2] + (Wide)quarters[3] * across);
  return reduced(upper + (Wide)lower * hashing->down.forward->doubling[level - 1]);
}

static bool sum_pattern(const Pattern *pattern, Hashing *hashing, Error *error) {
  if (!squares_are_shared(pattern))
    return pattern_visit(pattern, BOX_ALL, add_patch, hashing, error);
  FoldedSquare root;
  if (!squares_fold(pattern, NULL, (SquareFold){sum_leaf, sum_node, hashing}, &root, error))
    return false;
  Wide half = (Wide)1 << (root.level - 1);
  hashing->sum = times(root.value, times(factor_at(&hashing->down, root.centre.row - half),
                                         factor_at(&hashing->across, root.centre.column - half)));
  return true;
}

bool hash_pattern(const Pattern *pattern, bool any_orientation, uint64_t *hash, Error *error) {
  pthread_once(&built, build_powers);
  Box bounds = pattern_bounds(pattern);
  *hash = UINT64_MAX;
  for (Orientation o = 0; o < (any_orientation ? ORIENTATIONS : 1); o++) {
    int row_axis = (o & TRANSPOSE) != 0;
    Hashing hashing = {direction_of(row_axis, o & (row_axis ? FLIP_COLUMNS : FLIP_ROWS), bounds.top,
                                    bounds.bottom),
                       direction_of(!row_axis, o & (row_axis ? FLIP_ROWS : FLIP_COLUMNS),
                                    bounds.left, bounds.right),
                       rule_layers(&pattern->rule), 0};
    if (!sum_pattern(pattern, &hashing, error)) return false;
    if (bits_mix(hashing.sum) < *hash) *hash = bits_mix(hashing.sum);
  }
  return true;
}
