/* Points, boxes and the eight orientations. Rows grow downward. */
#ifndef LIFE_ENGINE_GEOMETRY_H
#define LIFE_ENGINE_GEOMETRY_H

#include "base/bits.h"

/* The largest coordinate, so that every box's side fits an int64_t. */
#define COORDINATE_MAX ((INT64_C(1) << 62) - 1)

typedef struct {
  int64_t row, column;
} Point;

static inline Point point_moved(Point point, Point by) {
  return (Point){point.row + by.row, point.column + by.column};
}

static inline Point point_minus(Point a, Point b) {
  return (Point){a.row - b.row, a.column - b.column};
}

static inline bool point_equal(Point a, Point b) { return a.row == b.row && a.column == b.column; }

static inline Point point_negated(Point point) { return (Point){-point.row, -point.column}; }

/* How far a shift goes in rows or in columns, whichever is more. */
static inline int64_t shift_length(Point shift) {
  return max64(max64(shift.row, -shift.row), max64(shift.column, -shift.column));
}

/* In reading order. */
static inline bool point_precedes(Point a, Point b) {
  return a.row < b.row || (a.row == b.row && a.column < b.column);
}

/* All four edges are inside the box. */
typedef struct {
  int64_t top, left, bottom, right;
} Box;

#define BOX_ALL ((Box){-COORDINATE_MAX, -COORDINATE_MAX, COORDINATE_MAX, COORDINATE_MAX})
#define BOX_EMPTY ((Box){COORDINATE_MAX, COORDINATE_MAX, -COORDINATE_MAX, -COORDINATE_MAX})

static inline Box box_at(int64_t top, int64_t left, int64_t rows, int64_t columns) {
  return (Box){top, left, top + (rows - 1), left + (columns - 1)};
}

static inline Box box_of_point(Point at) { return (Box){at.row, at.column, at.row, at.column}; }

static inline bool box_is_empty(Box box) { return box.top > box.bottom || box.left > box.right; }
static inline int64_t box_rows(Box box) { return box_is_empty(box) ? 0 : box.bottom - box.top + 1; }
static inline int64_t box_columns(Box box) {
  return box_is_empty(box) ? 0 : box.right - box.left + 1;
}
static inline int64_t box_longer_side(Box box) { return max64(box_rows(box), box_columns(box)); }

static inline bool box_has(Box box, Point point) {
  return point.row >= box.top && point.row <= box.bottom && point.column >= box.left &&
         point.column <= box.right;
}

static inline bool box_covers(Box outer, Box inner) {
  return inner.top >= outer.top && inner.bottom <= outer.bottom && inner.left >= outer.left &&
         inner.right <= outer.right;
}

static inline Box box_meet(Box a, Box b) {
  return (Box){max64(a.top, b.top), max64(a.left, b.left), min64(a.bottom, b.bottom),
               min64(a.right, b.right)};
}

/* The least box around both. BOX_EMPTY adds nothing. */
static inline Box box_join(Box a, Box b) {
  return (Box){min64(a.top, b.top), min64(a.left, b.left), max64(a.bottom, b.bottom),
               max64(a.right, b.right)};
}

static inline Box box_moved(Box box, Point by) {
  return (Box){box.top + by.row, box.left + by.column, box.bottom + by.row, box.right + by.column};
}

static inline Box box_grown(Box box, int64_t margin) {
  return (Box){box.top - margin, box.left - margin, box.bottom + margin, box.right + margin};
}

/* An orientation is a set of these flags: first transpose, then flip. */
typedef unsigned Orientation;
enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, TRANSPOSE = 4, ORIENTATIONS = 8 };

/* The turns are clockwise. */
enum {
  ROTATE_90 = TRANSPOSE | FLIP_COLUMNS,
  ROTATE_180 = FLIP_ROWS | FLIP_COLUMNS,
  ROTATE_270 = TRANSPOSE | FLIP_ROWS,
  ANTITRANSPOSE = TRANSPOSE | ROTATE_180,
};

/* Turns about the cell (0, 0). */
static inline Point point_turned(Point point, Orientation orientation) {
  if (orientation & TRANSPOSE) point = (Point){point.column, point.row};
  if (orientation & FLIP_ROWS) point.row = -point.row;
  if (orientation & FLIP_COLUMNS) point.column = -point.column;
  return point;
}

static inline Box box_turned(Box box, Orientation orientation) {
  Point a = point_turned((Point){box.top, box.left}, orientation);
  Point b = point_turned((Point){box.bottom, box.right}, orientation);
  return box_join(box_of_point(a), box_of_point(b));
}

#endif
