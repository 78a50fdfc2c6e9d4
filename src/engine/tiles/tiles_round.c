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
#include "base/interrupt.h"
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

/* Gives up a round that has not begun. */
static bool call_off(Tiles *tiles, int32_t awake_count) {
  while (awake_count > 0) tiles->tiles[tiles->awake[--awake_count]].awake = false;
  return false;
}

static bool wake_reached(Tiles *tiles, int32_t *awake_count, Error *error) {
  enum { TILES_PER_POLL = 1 << 14 };
  int32_t count = 0;
  for (TileIndex i = 0; i < tiles->changed_count; i++) {
    if (i % TILES_PER_POLL == 0 && !interrupt_check(error)) return call_off(tiles, count);
    TileIndex index = tiles->changed[i];
    for (unsigned reach = tiles->tiles[index].reach; reach; reach &= reach - 1) {
      const Tile *tile = &tiles->tiles[index];
      TileIndex neighbour = tile->neighbours[bits_first(reach)];
      if (neighbour == TILE_NONE)
        neighbour = tiles_add(tiles, tile_beside(tile, bits_first(reach)), error);
      if (neighbour == TILE_NONE) return call_off(tiles, count);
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

/* What the tiles held that have woken since some earlier generation. With it, a run can be compared
 * with its start or undone, at a cost that follows the activity. No tile is dropped meanwhile. */
typedef struct {
  TileIndex index;
  uint32_t cells[TILE_WINDOW];
} JournalEntry;

typedef struct {
  ARRAY(JournalEntry) entries;
  int parity; /* of that generation */
} Journal;

static bool note_awake(Journal *journal, Tiles *tiles, int32_t awake_count, Error *error) {
  if (!array_reserve(&journal->entries, (size_t)awake_count, error)) return false;
  for (int32_t i = 0; i < awake_count; i++) {
    Tile *tile = &tiles->tiles[tiles->awake[i]];
    if (tile->journaled) continue;
    JournalEntry *entry = &journal->entries.items[journal->entries.count++];
    entry->index = tiles->awake[i];
    memcpy(entry->cells, tile->cells[journal->parity], sizeof entry->cells);
    tile->journaled = true;
  }
  return true;
}

/* Advances by 1 to TILE_MARGIN generations. A failure changes no cell. The journal may be NULL. */
static bool run_round(Tiles *tiles, const Logic *logic, int generations, Journal *journal,
                      Error *error) {
  if (!journal) tiles_tidy(tiles);
  if (tiles->edited) spread_edits(tiles);
  int32_t awake_count = 0;
  if (!wake_reached(tiles, &awake_count, error)) return false;
  if (journal && !note_awake(journal, tiles, awake_count, error))
    return call_off(tiles, awake_count);
  kernel_current()->step_tiles(tiles->tiles, tiles->awake, awake_count, tiles->parity, generations,
                               logic);
  list_changed(tiles, awake_count, tiles->edited && generations == 1 ? REACH_SELF : 0);
  tiles->parity ^= generations & 1;
  tiles->edited = false;
  return true;
}

static bool run_rounds(Tiles *tiles, const Logic *logic, int64_t *generation, int64_t generations,
                       int64_t effort, Journal *journal, Error *error) {
  while (generations > 0 && effort > 0) {
    if (tiles->changed_count == 0) { /* everything has period 2 */
      tiles->parity ^= (int)(generations & 1);
      *generation += generations;
      return true;
    }
    int round = (int)min64(generations, TILE_MARGIN);
    effort -= tiles->changed_count;
    if (!run_round(tiles, logic, round, journal, error)) return false;
    generations -= round;
    *generation += round;
  }
  return true;
}

bool tiles_run(void *tiles, RulePair rules, int64_t *generation, int64_t generations,
               int64_t effort, Error *error) {
  return run_rounds(tiles, &rules.even->logic, generation, generations, effort, NULL, error);
}

/* Telling whether a run has changed anything */

static bool blinks(const Tile *tile) {
  return memcmp(tile->cells[0], tile->cells[1], sizeof *tile->cells) != 0;
}

static bool any_blinks_outside_journal(const Tiles *tiles) {
  for (TileIndex i = 0; i < tiles->count; i++)
    if (!tiles->tiles[i].journaled && blinks(&tiles->tiles[i])) return true;
  return false;
}

/* Tiles keep the last generation, and know what differs from the one before. */
static bool changed_in_short_run(const Tiles *tiles, int64_t generations) {
  if (generations == 2) return tiles->changed_count > 0;
  return (tiles->changed_count > 0 && blinks(&tiles->tiles[tiles->changed[0]])) ||
         any_blinks_outside_journal(tiles);
}

static bool differs_from_journal(const Tiles *tiles, const Journal *journal) {
  for (size_t i = 0; i < journal->entries.count; i++) {
    const JournalEntry *entry = &journal->entries.items[i];
    if (memcmp(entry->cells, tiles->tiles[entry->index].cells[tiles->parity],
               sizeof entry->cells) != 0)
      return true;
  }
  return tiles->parity != journal->parity && any_blinks_outside_journal(tiles);
}

static void close_journal(Journal *journal, Tiles *tiles, bool undo) {
  for (size_t i = 0; i < journal->entries.count; i++) {
    const JournalEntry *entry = &journal->entries.items[i];
    Tile *tile = &tiles->tiles[entry->index];
    tile->journaled = false;
    if (undo) memcpy(tile->cells[journal->parity], entry->cells, sizeof entry->cells);
  }
  array_free(&journal->entries);
  if (!undo) return;
  tiles->parity = journal->parity;
  tiles_wake_all(tiles);
}

/* A longer run is better off with a copy, which leaves it free to tidy and to move to a tree. */
bool tiles_can_compare(const void *store, RulePair rules, int64_t generations) {
  (void)rules;
  enum { ALWAYS = 2 * TILE_MARGIN, AT_MOST = TILES_PER_STINT * TILE_MARGIN };
  const Tiles *tiles = store;
  return generations <= AT_MOST && tiles_have_headroom(tiles, generations) &&
         (generations <= ALWAYS || generations / TILE_MARGIN * tiles->changed_count < tiles->count);
}

bool tiles_run_and_compare(void *store, RulePair rules, int64_t generation, int64_t generations,
                           bool *changed, Error *error) {
  Tiles *tiles = store;
  const Logic *logic = &rules.even->logic;
  if (generations <= 2) {
    if (!run_rounds(tiles, logic, &generation, generations, INT64_MAX, NULL, error)) return false;
    *changed = changed_in_short_run(tiles, generations);
    return true;
  }
  tiles_tidy(tiles);
  Journal journal = {.parity = tiles->parity};
  bool done = run_rounds(tiles, logic, &generation, generations, INT64_MAX, &journal, error);
  *changed = done && differs_from_journal(tiles, &journal);
  close_journal(&journal, tiles, !done);
  return done;
}
