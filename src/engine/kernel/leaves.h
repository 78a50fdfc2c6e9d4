/* HashLife's loop: four leaves make one square that is stepped in registers (rows.h). */
#ifndef LIFE_ENGINE_KERNEL_LEAVES_H
#define LIFE_ENGINE_KERNEL_LEAVES_H

#include "engine/kernel/rows.h"

enum { SQUARE_VECTORS = 2 * LAYER_SIDE / LANES, LEAF_VECTORS = LAYER_SIDE / LANES32 };

#define ZIP(lane, from) ((lane) / 2 + (lane) % 2 * LANES32 + (from))
#define EVEN(lane, unused) (2 * (lane))

/* With `left` generations to go, only the rows that far from the middle still matter. */
INLINE void step_square(LogicKind kind, Circuit *circuit, Vec *rows, int left) {
  enum { QUARTER = LAYER_SIDE / 4, TRIM = QUARTER / LANES };
  for (; left > QUARTER; left--) step_in_registers(kind, circuit, 64, rows, SQUARE_VECTORS);
  for (; left > 0; left--)
    step_in_registers(kind, circuit, 64, rows + TRIM, SQUARE_VECTORS - 2 * TRIM);
}

INLINE void step_leaves_as(LogicKind kind, Circuit *circuit, const uint32_t *const quarters[4],
                           int generations, uint32_t *middle) {
  Vec rows[SQUARE_VECTORS];
  UNROLLED
  for (size_t i = 0; i < SQUARE_VECTORS / 2; i++) {
    const uint32_t *const *pair = quarters + i / LEAF_VECTORS * 2;
    size_t at = i % LEAF_VECTORS * LANES32;
    Vec west = vec_load(pair[0] + at), east = vec_load(pair[1] + at);
    rows[2 * i] = SHUFFLE(Vec32, west, east, EACH32(ZIP, 0));
    rows[2 * i + 1] = SHUFFLE(Vec32, west, east, EACH32(ZIP, LANES));
  }
  step_square(kind, circuit, rows, generations);
  UNROLLED
  for (size_t i = 0; i < LEAF_VECTORS; i++) {
    const Vec *pair = rows + SQUARE_VECTORS / 4 + 2 * i;
    vec_store(middle + i * LANES32, SHUFFLE(Vec32, pair[0] >> LAYER_SIDE / 2,
                                            pair[1] >> LAYER_SIDE / 2, EACH32(EVEN, 0)));
  }
}

static void step_leaves(const uint32_t *const quarters[4], int generations, const Logic *logic,
                        uint32_t *middle) {
  WITH_CIRCUIT(logic, step_leaves_as, quarters, generations, middle);
}

#endif
