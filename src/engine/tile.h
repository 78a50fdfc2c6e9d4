/* One tile of the tile engine, as far as the kernel needs to know it. See tiles.c for the idea. */
#ifndef LIFE_ENGINE_TILE_H
#define LIFE_ENGINE_TILE_H

#include <stdbool.h>
#include <stdint.h>

/* A tile owns the middle of a window. The margin holds its neighbours' cells during a round, which
 * can therefore last TILE_MARGIN generations, and is dead at other times. */
enum { TILE_WINDOW = 32, TILE_MARGIN = 4, TILE_SIDE = TILE_WINDOW - 2 * TILE_MARGIN };

/* In reading order, so that the opposite of d is TILE_DIRECTIONS - 1 - d. */
enum { TO_NW, TO_N, TO_NE, TO_W, TO_E, TO_SW, TO_S, TO_SE, TILE_DIRECTIONS };

/* Masks of a window's row: what the tile owns, and what of that its neighbours see. */
enum {
  TILE_OWNED = ((1 << TILE_SIDE) - 1) << TILE_MARGIN,
  TILE_WEST_EDGE = ((1 << TILE_MARGIN) - 1) << TILE_MARGIN,
  TILE_EAST_EDGE = ((1 << TILE_MARGIN) - 1) << TILE_SIDE,
};

/* In `reach`, beside a bit for each direction. */
enum { REACH_SELF = 1 << TILE_DIRECTIONS };

#define TILE_NONE UINT32_MAX

typedef struct {
  _Alignas(64) uint32_t cells[2][TILE_WINDOW]; /* this generation and the last, by parity */
  uint32_t neighbours[TILE_DIRECTIONS];        /* indices, or TILE_NONE */
  int64_t row, column;                         /* counted in tiles */
  uint16_t reach;                              /* whose windows see its latest changes */
  int16_t population[2];                       /* of `cells`, or -1 if not counted */
  bool awake, edited;
} Tile;

/* The reach of changes in a window's rows, which lie within what the tile owns. */
static inline unsigned tile_reach(uint32_t top_rows, uint32_t all_rows, uint32_t bottom_rows) {
  return (unsigned)((top_rows & TILE_WEST_EDGE) != 0) << TO_NW | (unsigned)(top_rows != 0) << TO_N |
         (unsigned)((top_rows & TILE_EAST_EDGE) != 0) << TO_NE |
         (unsigned)((all_rows & TILE_WEST_EDGE) != 0) << TO_W |
         (unsigned)((all_rows & TILE_EAST_EDGE) != 0) << TO_E |
         (unsigned)((bottom_rows & TILE_WEST_EDGE) != 0) << TO_SW |
         (unsigned)(bottom_rows != 0) << TO_S |
         (unsigned)((bottom_rows & TILE_EAST_EDGE) != 0) << TO_SE | (all_rows ? REACH_SELF : 0);
}

#endif
