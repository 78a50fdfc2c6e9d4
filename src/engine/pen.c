#include "engine/pen.h"

#include "base/budget.h"
#include "base/interrupt.h"
#include "engine/tiles/tile.h"

bool pen_draw_afresh(Pen *pen, Point start, int64_t length, Error *error) {
  bool is_long_on_plane = length > PATCH_SIDE && !pattern_topology(pen->pattern);
  if (is_long_on_plane && !budget_admits((double)length / TILE_SIDE * sizeof(Tile), error))
    return false;
  for (; length > 0; length -= PATCH_SIDE, start.column += PATCH_SIDE) {
    if (!interrupt_check(error) || !pen_flush(pen, error)) return false;
    pen->pending.top = start.row;
    pen->pending.left = start.column;
    pen->pending.rows[0] = (uint32_t)bits_mask(min64(length, PATCH_SIDE));
  }
  return true;
}
