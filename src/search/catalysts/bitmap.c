#include "search/catalysts/bitmap.h"

#include "base/interrupt.h"
#include "engine/kernel/kernel.h"

enum { BLOCK_BITS = 6, BLOCK_SIDE = 1 << BLOCK_BITS };

/* The word that holds a cell of the box. */
static uint64_t *word_at(const Bitmap *bitmap, int64_t row, int64_t column) {
  return bitmap->words.items + ((column - bitmap->corner.column) >> BLOCK_BITS) * bitmap->rows +
         (row - bitmap->corner.row);
}

/* The column of bit 0 of that word. */
static int64_t first_column_at(const Bitmap *bitmap, int64_t column) {
  return column - ((column - bitmap->corner.column) & (BLOCK_SIDE - 1));
}

/* The levels and strips of the blocks that a part of the box lies in. */
static Box blocks_under(const Bitmap *bitmap, Box part) {
  Box box = box_moved(part, point_negated(bitmap->corner));
  return (Box){box.top >> BLOCK_BITS, box.left >> BLOCK_BITS, box.bottom >> BLOCK_BITS,
               box.right >> BLOCK_BITS};
}

static Box *block_at(const Bitmap *bitmap, int64_t level, int64_t strip) {
  return &bitmap->blocks.items[strip * bitmap->levels + level];
}

/* Reading */

void bitmap_read(const Bitmap *bitmap, Point corner, int64_t count, uint64_t *rows) {
  memset(rows, 0, (size_t)count * sizeof *rows);
  Box wanted = box_meet(bitmap->bounds, box_at(corner.row, corner.column, count, 64));
  if (box_is_empty(wanted)) return;
  Box under = blocks_under(bitmap, wanted);
  for (int64_t strip = under.left; strip <= under.right; strip++)
    for (int64_t level = under.top; level <= under.bottom; level++) {
      Box live = box_meet(wanted, *block_at(bitmap, level, strip));
      if (box_is_empty(live)) continue;
      const uint64_t *from = word_at(bitmap, live.top, live.left);
      uint64_t *to = rows + (live.top - corner.row);
      int64_t by = bitmap->corner.column + BLOCK_SIDE * strip - corner.column;
      int64_t east = max64(by, 0), west = max64(-by, 0);
      for (int64_t r = 0; r <= live.bottom - live.top; r++) to[r] |= from[r] << east >> west;
    }
}

bool bitmap_may_touch(const Bitmap *bitmap, Box box) {
  box = box_meet(box, bitmap->bounds);
  if (box_is_empty(box)) return false;
  Box under = blocks_under(bitmap, box);
  for (int64_t strip = under.left; strip <= under.right; strip++)
    for (int64_t level = under.top; level <= under.bottom; level++)
      if (!box_is_empty(box_meet(box, *block_at(bitmap, level, strip)))) return true;
  return false;
}

/* Whether `other` has the same cells wherever a block of `bitmap` has any. */
static bool agrees_in_blocks(const Bitmap *bitmap, const Bitmap *other) {
  for (size_t i = 0; i < bitmap->blocks.count; i++) {
    Box live = bitmap->blocks.items[i];
    if (box_is_empty(live)) continue;
    uint64_t rows[BLOCK_SIDE];
    bitmap_read(other, (Point){live.top, first_column_at(bitmap, live.left)}, box_rows(live), rows);
    if (memcmp(rows, word_at(bitmap, live.top, live.left), (size_t)box_rows(live) * sizeof *rows) !=
        0)
      return false;
  }
  return true;
}

bool bitmap_equal(const Bitmap *a, const Bitmap *b) {
  return memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0 && agrees_in_blocks(a, b) &&
         agrees_in_blocks(b, a);
}

bool bitmap_find_wrong(const Bitmap *bitmap, Place place, uint64_t *wrong) {
  const Catalyst *catalyst = place.catalyst;
  uint64_t any = 0;
  bitmap_read(bitmap, place.corner, catalyst->rows, wrong);
  for (int r = 0; r < catalyst->rows; r++) {
    wrong[r] = (wrong[r] ^ catalyst->cells[r]) & catalyst->halo[r];
    any |= wrong[r];
  }
  return any != 0;
}

/* Writing. Until a block is written, its bounds say which of its rows will be. */

/* Makes room for the box, with all blocks empty. */
static bool lay_out(Bitmap *bitmap, Box box, Error *error) {
  int64_t strips = ceil_div(box_columns(box), BLOCK_SIDE), rows = box_rows(box);
  int64_t levels = ceil_div(rows, BLOCK_SIDE);
  double words = (double)strips * (double)rows + KERNEL_MAX_LANES;
  if (words > (double)bitmap->words.capacity &&
      !(budget_admits(words * sizeof(uint64_t), error) &&
        array_reserve(&bitmap->words, (size_t)words, error)))
    return false;
  bitmap->bounds = BOX_EMPTY;
  bitmap->blocks.count = 0;
  if (!array_reserve(&bitmap->blocks, (size_t)(strips * levels), error)) return false;
  *bitmap =
      (Bitmap){BOX_EMPTY, {box.top, box.left}, strips, rows, bitmap->words, levels, bitmap->blocks};
  while (bitmap->blocks.count < (size_t)(strips * levels))
    bitmap->blocks.items[bitmap->blocks.count++] = BOX_EMPTY;
  return true;
}

static void plan_to_write(const Bitmap *bitmap, Box part) {
  Box under = blocks_under(bitmap, part);
  for (int64_t strip = under.left; strip <= under.right; strip++)
    for (int64_t level = under.top; level <= under.bottom; level++) {
      Box whole = box_at(bitmap->corner.row + BLOCK_SIDE * level,
                         bitmap->corner.column + BLOCK_SIDE * strip, BLOCK_SIDE, BLOCK_SIDE);
      Box *block = block_at(bitmap, level, strip);
      *block = box_join(*block, box_meet(part, whole));
    }
}

static void plan_around(const Bitmap *bitmap, const Bitmap *from, int64_t margin) {
  for (size_t i = 0; i < from->blocks.count; i++)
    if (!box_is_empty(from->blocks.items[i]))
      plan_to_write(bitmap, box_grown(from->blocks.items[i], margin));
}

bool bitmap_of_cells(Bitmap *bitmap, const Cells *cells, Error *error) {
  if (!lay_out(bitmap, cells_bounds(cells), error)) return false;
  for (int64_t strip = 0; strip < bitmap->strips; strip++) {
    if (!interrupt_check(error)) return false;
    memset(bitmap->words.items + strip * bitmap->rows, 0, (size_t)bitmap->rows * sizeof(uint64_t));
  }
  for (const Cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
    Point at = cell->at;
    *word_at(bitmap, at.row, at.column) |= UINT64_C(1)
                                           << (at.column - first_column_at(bitmap, at.column));
    plan_to_write(bitmap, box_of_point(at));
  }
  bitmap->bounds = cells_bounds(cells);
  return true;
}

bool bitmap_with(Bitmap *bitmap, const Bitmap *from, const Place *places, int count, Error *error) {
  Box bounds = from->bounds;
  for (int i = 0; i < count; i++) bounds = box_join(bounds, box_grown(place_halo(places[i]), -1));
  if (!interrupt_check(error) || !lay_out(bitmap, bounds, error)) return false;
  plan_around(bitmap, from, 0);
  for (int i = 0; i < count; i++) plan_to_write(bitmap, box_grown(place_halo(places[i]), -1));
  for (size_t i = 0; i < bitmap->blocks.count; i++) {
    Box part = bitmap->blocks.items[i];
    if (box_is_empty(part)) continue;
    if (i > 0 && !interrupt_check(error)) return false;
    Point corner = {part.top, first_column_at(bitmap, part.left)};
    uint64_t *rows = word_at(bitmap, part.top, part.left);
    bitmap_read(from, corner, box_rows(part), rows);
    for (int k = 0; k < count; k++) place_draw(places[k], corner, box_rows(part), rows);
  }
  bitmap->bounds = bounds;
  return true;
}

static Box bounds_of_rows(Point corner, const uint64_t *rows, int64_t count) {
  uint64_t columns = 0;
  for (int64_t r = 0; r < count; r++) columns |= rows[r];
  if (columns == 0) return BOX_EMPTY;
  Box box = {0, bits_first(columns), count - 1, bits_last(columns)};
  while (rows[box.top] == 0) box.top++;
  while (rows[box.bottom] == 0) box.bottom--;
  return box_moved(box, corner);
}

/* It may write a few rows too many, which the next block or the spare words take. */
static Box step_block(const Bitmap *from, Point corner, int count, const Logic *logic,
                      uint64_t *next) {
  uint64_t rows[3][BLOCK_SIDE + 2];
  for (int i = 0; i < 3; i++)
    bitmap_read(from, point_moved(corner, (Point){-1, i - 1}),
                round_up(count, KERNEL_MAX_LANES) + 2, rows[i]);
  kernel_current()->step_strip(rows[0], rows[1], rows[2], count, logic, next);
  return bounds_of_rows(corner, next, count);
}

bool bitmap_after(Bitmap *bitmap, const Bitmap *from, const Logic *logic, Error *error) {
  Box box = box_is_empty(from->bounds) ? BOX_EMPTY : box_grown(from->bounds, 1);
  if (!interrupt_check(error) || !lay_out(bitmap, box, error)) return false;
  plan_around(bitmap, from, 1);
  for (size_t i = 0; i < bitmap->blocks.count; i++) {
    Box *block = &bitmap->blocks.items[i];
    if (box_is_empty(*block)) continue;
    if (i > 0 && !interrupt_check(error)) return false;
    *block = step_block(from, (Point){block->top, first_column_at(bitmap, block->left)},
                        (int)box_rows(*block), logic, word_at(bitmap, block->top, block->left));
    bitmap->bounds = box_join(bitmap->bounds, *block);
  }
  return true;
}
