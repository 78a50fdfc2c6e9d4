/* One live cell, as an item of a list. */
#ifndef LIFE_ENGINE_CELLS_CELL_H
#define LIFE_ENGINE_CELLS_CELL_H

#include "base/array.h"
#include "engine/geometry.h"

/* The state is as wide as it is so that there is no padding, and lists compare as bytes. */
typedef struct {
  Point at;
  int64_t state;
} Cell;

typedef ARRAY(Cell) Cells;

static inline Box cell_bounds(const Cell *cells, size_t count) {
  Box box = BOX_EMPTY;
  for (size_t i = 0; i < count; i++) box = box_join(box, box_of_point(cells[i].at));
  return box;
}

#endif
