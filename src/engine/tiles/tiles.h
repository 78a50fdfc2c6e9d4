/* The tile engine: an unbounded plane as a sparse set of small squares, stepped generation by
 * generation. It suits chaos and short runs. A zeroed Tiles is empty. */
#ifndef LIFE_ENGINE_TILES_TILES_H
#define LIFE_ENGINE_TILES_TILES_H

#include "engine/count.h"
#include "engine/patch.h"
#include "engine/rule/logic.h"
#include "engine/tiles/tile.h"

typedef struct {
  Tile *tiles;        /* in one block with the three arrays below */
  TileIndex *changed; /* the tiles whose reach is not 0 */
  TileIndex *awake;   /* those that take part in the round */
  TileIndex *slots;   /* a hash table of the tiles, by position */
  int32_t count, capacity, changed_count;
  int64_t tidy_at;
  int parity;
  bool edited;      /* since the last round */
  int64_t farthest; /* no tile has ever been farther from the origin, counted in tiles */
} Tiles;

/* Leaves it empty. */
void tiles_free(Tiles *tiles);

/* `copy` holds nothing yet. */
bool tiles_copy(Tiles *copy, const Tiles *tiles, Error *error);

/* These are as their namesakes in pattern.h. */
bool tiles_get(const Tiles *tiles, Point point);
bool tiles_put(Tiles *tiles, const Patch *patch, Blend blend, Error *error);
bool tiles_reserve(Tiles *tiles, const Patch *patch, Error *error);
Count tiles_population(const Tiles *tiles);
Box tiles_bounds(const Tiles *tiles);
bool tiles_visit(const Tiles *tiles, Box window, PatchVisitor *visitor, void *context,
                 Error *error);
bool tiles_equal(const Tiles *a, const Tiles *b);

/* For a rank below changed_count: the bounds of that tile's cells, if it and the tiles around it
 * have few enough, or else BOX_EMPTY. It is a cheap way to places where a ship may be alone. */
Box tiles_lone_activity(const Tiles *tiles, int32_t rank, int most_cells);

/* Forgets what is known to repeat. Call it when the rule changes. */
void tiles_wake_all(Tiles *tiles);

/* How many generations can pass before a cell could leave BOX_ALL. It may be negative. */
int64_t tiles_headroom(const Tiles *tiles);

/* Advances by 1 to TILE_MARGIN generations, under a rule without B0. A failure changes no cell. */
bool tiles_round(Tiles *tiles, const Logic *logic, int generations, Error *error);

/* After a round: whether the cells differ from those one generation before, or two. */
bool tiles_changed_since(const Tiles *tiles, int generations);

/* Between tiles.c and tiles_round.c */

/* Adds an empty tile where there is none, or returns TILE_NONE. Pointers to tiles go stale. */
TileIndex tiles_add(Tiles *tiles, Point position, Error *error);

/* Drops the tiles that are empty and quiet. Indices go stale. */
void tiles_tidy(Tiles *tiles);

static inline Point tile_beside(const Tile *tile, int direction) {
  return (Point){tile->row + direction / 3 - 1, tile->column + direction % 3 - 1};
}

#endif
