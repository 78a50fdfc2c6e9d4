/* Stepping tiles.
 *
 * Each tile holds its cells for this generation and the last. If everything in its window is as it
 * was two generations ago, then for as long as the margin is wide its own cells can only go on
 * alternating between those two states. So it need not be touched: the parity flips, and still
 * lifes and blinkers cost nothing. A missing tile is such a tile with no cells.
 *
 * The invariant: every difference from two generations ago is recorded in the `reach` of a changed
 * tile. A round wakes the changed tiles and the neighbours that they reach, adding those that are
 * missing, and steps them together. An edit breaks the link between a tile's two states, so an
 * edited tile wakes all around it, and no tile sleeps until both states have been worked out anew.
 */
#include "engine/kernel/kernel.h"
#include "engine/tiles/tiles.h"

/* Existing neighbours, and missing ones that would see a live cell of either generation. */
static unsigned reach_of_edit(const Tile *tile) {
  uint64_t halves[2] = {0};
  for (int r = TILE_MARGIN; r < TILE_MARGIN + TILE_SIDE; r++) {
    uint32_t row = tile->cells[0][r] | tile->cells[1][r];
    unsigned bytes = ((row & 0xff) != 0) | (row != 0) << 1 | (row >> 24 != 0) << 3;
    halves[r / 16] |= (uint64_t)bytes << r % 16 * 4;
  }
  unsigned reach = tile_reach(halves[0], halves[1]);
  for (int d = 0; d < TILE_DIRECTIONS; d++)
    reach |= (unsigned)(tile->neighbours[d] != TILE_NONE) << d;
  return reach;
}

static void spread_edits(Tiles *tiles) {
  for (TileIndex i = 0; i < tiles->changed_count; i++) {
    Tile *tile = &tiles->tiles[tiles->changed[i]];
    if (tile->edited) tile->reach |= (uint16_t)reach_of_edit(tile);
    tile->edited = false;
  }
}

/* Returns the new length of the list. */
static int32_t wake(Tiles *tiles, TileIndex index, int32_t count) {
  tiles->awake[count] = index;
  count += !tiles->tiles[index].awake;
  tiles->tiles[index].awake = true;
  return count;
}

static bool wake_reached(Tiles *tiles, int32_t *awake_count, Error *error) {
  int32_t count = 0;
  for (TileIndex i = 0; i < tiles->changed_count; i++) {
    TileIndex index = tiles->changed[i];
    for (unsigned reach = tiles->tiles[index].reach; reach; reach &= reach - 1) {
      const Tile *tile = &tiles->tiles[index];
      TileIndex neighbour = tile->neighbours[bits_first(reach)];
      if (neighbour == TILE_NONE)
        neighbour = tiles_add(tiles, tile_beside(tile, bits_first(reach)), error);
      if (neighbour == TILE_NONE) {
        while (count > 0) tiles->tiles[tiles->awake[--count]].awake = false;
        return false;
      }
      count = wake(tiles, neighbour, count);
    }
  }
  *awake_count = count;
  return true;
}

static void list_changed(Tiles *tiles, int32_t awake_count, uint16_t forced_reach) {
  int32_t count = 0;
  for (TileIndex i = 0; i < awake_count; i++) {
    Tile *tile = &tiles->tiles[tiles->awake[i]];
    tile->awake = false;
    tile->population[0] = tile->population[1] = -1;
    tile->reach |= forced_reach;
    tiles->changed[count] = tiles->awake[i];
    count += tile->reach != 0;
  }
  tiles->changed_count = count;
}

bool tiles_round(Tiles *tiles, const Logic *logic, int generations, Error *error) {
  enum { TIDY_SLACK = 16 };
  if (tiles->count > tiles->tidy_at + TIDY_SLACK) {
    tiles_tidy(tiles);
    tiles->tidy_at = 2 * (int64_t)tiles->count;
  }
  if (tiles->edited) spread_edits(tiles);
  int32_t awake_count = 0;
  if (!wake_reached(tiles, &awake_count, error)) return false;
  kernel_current()->step_tiles(tiles->tiles, tiles->awake, awake_count, tiles->parity, generations,
                               logic);
  list_changed(tiles, awake_count, tiles->edited && generations == 1 ? REACH_SELF : 0);
  tiles->parity ^= generations & 1;
  tiles->edited = false;
  return true;
}

static bool blinks(const Tile *tile) {
  return memcmp(tile->cells[0], tile->cells[1], sizeof *tile->cells) != 0;
}

bool tiles_changed_since(const Tiles *tiles, int generations) {
  if (generations == 2) return tiles->changed_count > 0;
  if (tiles->changed_count > 0 && blinks(&tiles->tiles[tiles->changed[0]])) return true;
  for (TileIndex i = 0; i < tiles->count; i++)
    if (blinks(&tiles->tiles[i])) return true;
  return false;
}
