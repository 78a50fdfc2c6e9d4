/* The Plane's loops: square windows, one row to a lane, that stay in registers for several
 * generations. Nothing is known beyond a window, so each generation spoils one more cell along its
 * edges, and only the middle is kept. */
#ifndef LIFE_ENGINE_KERNEL_WINDOWS_H
#define LIFE_ENGINE_KERNEL_WINDOWS_H

#include "engine/kernel.h"
#include "engine/kernel/circuit.h"

/* The vertical Lines through a vector of rows that are `side` cells long. */
INLINE Line column_line(int side, Vec before, Vec rows, Vec after) {
  if (side == 64)
    return line_of(SHUFFLE(Vec, before, rows, EACH(PLUS, LANES - 1)), rows,
                   SHUFFLE(Vec, rows, after, EACH(PLUS, 1)));
  return line_of(SHUFFLE(Vec32, before, rows, EACH32(PLUS, LANES32 - 1)), rows,
                 SHUFFLE(Vec32, rows, after, EACH32(PLUS, 1)));
}

/* Shifts may carry a bit from one row into another, but only into the spoilt edge. */
INLINE Vec beside(Vec cells, bool west) { return west ? cells << 1 : cells >> 1; }

INLINE Line line_beside(const Line *line, bool west) {
  return (Line){.cells = {beside(line->cells[0], west), beside(line->cells[1], west),
                          beside(line->cells[2], west)},
                .ones = beside(line->ones, west),
                .twos = beside(line->twos, west)};
}

/* One generation, in place. */
INLINE void step_window(LogicKind kind, Circuit *circuit, int side, Vec *rows, int count) {
  Vec before = rows[count - 1], first = rows[0];
  UNROLLED for (int i = 0; i < count; i++) {
    Line column = column_line(side, before, rows[i], i + 1 < count ? rows[i + 1] : first);
    const Line three[3] = {line_beside(&column, true), column, line_beside(&column, false)};
    before = rows[i];
    rows[i] = next_cells(kind, circuit, LINES_ARE_COLUMNS, three);
  }
}

/* HashLife's leaves */

enum { SQUARE_VECTORS = 2 * LEAF_SIDE / LANES, LEAF_VECTORS = LEAF_SIDE / LANES32 };

#define ZIP(lane, from) ((lane) / 2 + (lane) % 2 * LANES32 + (from))
#define EVEN(lane, unused) (2 * (lane))

/* With `left` generations to go, only the rows that far from the middle still matter. */
INLINE void step_square(LogicKind kind, Circuit *circuit, Vec *rows, int left) {
  enum { QUARTER = LEAF_SIDE / 4, TRIM = QUARTER / LANES };
  for (; left > QUARTER; left--) step_window(kind, circuit, 64, rows, SQUARE_VECTORS);
  for (; left > 0; left--) step_window(kind, circuit, 64, rows + TRIM, SQUARE_VECTORS - 2 * TRIM);
}

INLINE void step_leaves_as(LogicKind kind, Circuit *circuit, const uint32_t *const quarters[4],
                           int generations, uint32_t *middle) {
  Vec rows[SQUARE_VECTORS];
  UNROLLED for (size_t i = 0; i < SQUARE_VECTORS / 2; i++) {
    const uint32_t *const *pair = quarters + i / LEAF_VECTORS * 2;
    size_t at = i % LEAF_VECTORS * LANES32;
    Vec west = vec_load(pair[0] + at), east = vec_load(pair[1] + at);
    rows[2 * i] = SHUFFLE(Vec32, west, east, EACH32(ZIP, 0));
    rows[2 * i + 1] = SHUFFLE(Vec32, west, east, EACH32(ZIP, LANES));
  }
  step_square(kind, circuit, rows, generations);
  UNROLLED for (size_t i = 0; i < LEAF_VECTORS; i++) {
    const Vec *pair = rows + SQUARE_VECTORS / 4 + 2 * i;
    vec_store(middle + i * LANES32,
              SHUFFLE(Vec32, pair[0] >> LEAF_SIDE / 2, pair[1] >> LEAF_SIDE / 2, EACH32(EVEN, 0)));
  }
}

static void step_leaves(const uint32_t *const quarters[4], int generations, const Logic *logic,
                        uint32_t *middle) {
  WITH_CIRCUIT(logic, step_leaves_as, quarters, generations, middle);
}

/* Tiles */

enum { TILE_VECTORS = TILE_WINDOW / LANES32 };

/* As many rows as a margin has. */
typedef uint32_t Band __attribute__((vector_size(TILE_MARGIN * sizeof(uint32_t))));

#define WEST_MARGIN ((UINT32_C(1) << TILE_MARGIN) - 1)
#define EAST_MARGIN (WEST_MARGIN << (TILE_MARGIN + TILE_SIDE))

/* Whole rows of a window, from the same rows of three tiles side by side. */
#define SPLICED(west, own, east)                                                                   \
  (((west) >> TILE_SIDE & WEST_MARGIN) | ((own)&TILE_OWNED) | ((east) << TILE_SIDE & EAST_MARGIN))

INLINE void splice_band(uint32_t *to, const uint32_t *const three[3], int from_row) {
  Band bands[3];
  UNROLLED for (int i = 0; i < 3; i++) memcpy(&bands[i], three[i] + from_row, sizeof(Band));
  Band spliced = SPLICED(bands[0], bands[1], bands[2]);
  memcpy(to, &spliced, sizeof spliced);
}

INLINE void fill_margin(const Tile *tiles, Tile *tile, int parity) {
  static _Alignas(64) const uint32_t dead[TILE_WINDOW];
  const uint32_t *around[TILE_DIRECTIONS];
  UNROLLED for (int d = 0; d < TILE_DIRECTIONS; d++) around[d] =
      tile->neighbours[d] == TILE_NONE ? dead : tiles[tile->neighbours[d]].cells[parity];
  uint32_t *own = tile->cells[parity];
  UNROLLED for (int at = 0; at < TILE_WINDOW; at += LANES32) {
    Vec32 west = (Vec32)vec_load(around[TO_W] + at), east = (Vec32)vec_load(around[TO_E] + at);
    vec_store(own + at, (Vec)SPLICED(west, (Vec32)vec_load(own + at), east));
  }
  splice_band(own, around + TO_NW, TILE_SIDE);
  splice_band(own + TILE_MARGIN + TILE_SIDE, around + TO_SW, TILE_MARGIN);
}

#define OWNED_IN_ROW(lane, first)                                                                  \
  ((lane) + (first) >= TILE_MARGIN && (lane) + (first) < TILE_MARGIN + TILE_SIDE ? TILE_OWNED : 0)

INLINE uint32_t merged(Band band) { return band[0] | band[1] | band[2] | band[3]; }

INLINE unsigned reach_of(const Vec changes[TILE_VECTORS]) {
  enum { BANDS = TILE_WINDOW / TILE_MARGIN };
  Band bands[BANDS], all = {0};
  memcpy(bands, changes, sizeof bands);
  UNROLLED for (int i = 1; i < BANDS - 1; i++) all |= bands[i];
  return tile_reach(merged(bands[1]), merged(all), merged(bands[BANDS - 2]));
}

INLINE void step_tile(LogicKind kind, Circuit *circuit, Tile *tile, int parity, int generations) {
  Vec now[TILE_VECTORS], last[TILE_VECTORS], older[TILE_VECTORS];
  UNROLLED for (size_t i = 0; i < TILE_VECTORS; i++) {
    now[i] = vec_load(tile->cells[parity] + i * LANES32);
    older[i] = last[i] = vec_load(tile->cells[!parity] + i * LANES32);
  }
  for (int left = generations; left > 0; left--) {
    UNROLLED for (int i = 0; i < TILE_VECTORS; i++) older[i] = last[i], last[i] = now[i];
    step_window(kind, circuit, TILE_WINDOW, now, TILE_VECTORS);
  }
  parity ^= generations & 1;
  UNROLLED for (size_t i = 0; i < TILE_VECTORS; i++) {
    Vec owned = (Vec)(Vec32){EACH32(OWNED_IN_ROW, i * LANES32)};
    vec_store(tile->cells[parity] + i * LANES32, now[i] & owned);
    vec_store(tile->cells[!parity] + i * LANES32, last[i] & owned);
    older[i] = (older[i] ^ now[i]) & owned;
  }
  tile->reach = (uint16_t)reach_of(older);
}

INLINE void step_tiles_as(LogicKind kind, Circuit *circuit, Tile *tiles, const uint32_t *listed,
                          size_t count, int parity, int generations) {
  for (size_t i = 0; i < count; i++)
    step_tile(kind, circuit, &tiles[listed[i]], parity, generations);
}

static void step_tiles(Tile *tiles, const uint32_t *listed, size_t count, int parity,
                       int generations, const Logic *logic) {
  for (size_t i = 0; i < count; i++) fill_margin(tiles, &tiles[listed[i]], parity);
  WITH_CIRCUIT(logic, step_tiles_as, tiles, listed, count, parity, generations);
}

#endif
