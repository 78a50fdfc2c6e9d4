/* The shape is taken in pieces that fit a layer with a rim of one cell around them. The rows of a
 * piece and those of the pattern under it are compared as words. A small shape is one piece. */
#include "analysis/building/match.h"

enum { PIECE_SIDE = LAYER_SIDE - 2 };

typedef struct Test Test;

/* Looks at a box of the shape whose cells land in the pattern's extent. */
typedef bool PieceTest(Test *test, Box piece, Error *error);

struct Test {
  const Pattern *pattern, *shape;
  Point at;
  PieceTest *look;
  bool settled; /* A piece has differed, or has overlapped, so the others do not matter. */
};

static inline uint32_t live_row(const Layer *layers, int count, int64_t row) {
  uint32_t live = layers[0].rows[row];
  for (int k = 1; k < count; k++) live |= layers[k].rows[row];
  return live;
}

static bool find_overlap(Test *test, Box piece, Error *error) {
  Layer own[MAX_LAYERS], under[MAX_LAYERS];
  if (!pattern_read_box(test->shape, piece, own, error) ||
      !pattern_read_box(test->pattern, box_moved(piece, test->at), under, error))
    return false;
  int own_count = rule_layers(&test->shape->rule), count = rule_layers(&test->pattern->rule);
  uint32_t shared = 0;
  for (int64_t r = 0; r <= piece.bottom - piece.top; r++)
    shared |= live_row(own, own_count, r) & live_row(under, count, r);
  test->settled = shared != 0;
  return true;
}

/* Reads a box cell by cell, since its rim is off the extent. It is dead there, unless `wraps` and
 * the topology says otherwise. */
static void read_at_edge(const Pattern *pattern, Box box, bool wraps, Layer *layers) {
  memset(layers, 0, (size_t)rule_layers(&pattern->rule) * sizeof *layers);
  Box extent = pattern_extent(pattern);
  for (int r = 0; r < box_rows(box); r++) {
    for (int c = 0; c < box_columns(box); c++) {
      Point cell = {box.top + r, box.left + c};
      if (wraps || box_has(extent, cell))
        layers_add(layers, r, UINT32_C(1) << c, pattern_state_around(pattern, cell));
    }
  }
}

static inline bool read_with_rim(const Pattern *pattern, Box piece, bool wraps, Layer *layers,
                                 Error *error) {
  Box box = box_grown(piece, 1);
  if (box_covers(pattern_extent(pattern), box))
    return pattern_read_box(pattern, box, layers, error);
  read_at_edge(pattern, box, wraps, layers);
  return true;
}

/* The two must agree on the piece's live cells, and on all that touch those. */
static bool find_difference(Test *test, Box piece, Error *error) {
  Layer own[MAX_LAYERS], under[MAX_LAYERS];
  if (!read_with_rim(test->shape, piece, false, own, error) ||
      !read_with_rim(test->pattern, box_moved(piece, test->at), true, under, error))
    return false;
  int own_count = rule_layers(&test->shape->rule), count = rule_layers(&test->pattern->rule);
  for (; own_count < count; own_count++) own[own_count] = (Layer){{0}};
  for (; count < own_count; count++) under[count] = (Layer){{0}};
  uint32_t inside = (uint32_t)bits_mask(piece.right - piece.left + 1) << 1, differing = 0;
  for (int k = 0; k < count; k++) {
    const uint32_t *a = own[k].rows, *b = under[k].rows;
    for (int64_t r = 1; r <= piece.bottom - piece.top + 1; r++) {
      uint32_t near = (a[r - 1] ^ b[r - 1]) | (a[r] ^ b[r]) | (a[r + 1] ^ b[r + 1]);
      differing |= live_row(own, count, r) & (near | near << 1 | near >> 1);
    }
  }
  test->settled = (differing & inside) != 0;
  return true;
}

/* It also stops the visit once the test is settled, which is no failure. */
static bool test_patch(void *context, const Patch *patch, Error *error) {
  Test *test = context;
  Box box = patch_bounds(patch);
  for (int64_t top = box.top; top <= box.bottom; top += PIECE_SIDE)
    for (int64_t left = box.left; left <= box.right; left += PIECE_SIDE)
      if (!test->look(test, box_meet(box, box_at(top, left, PIECE_SIDE, PIECE_SIDE)), error) ||
          test->settled)
        return false;
  return true;
}

static inline bool test_window(Test *test, Box window, Error *error) {
  if (box_longer_side(window) <= PIECE_SIDE) return test->look(test, window, error);
  return pattern_visit(test->shape, window, test_patch, test, error) || test->settled;
}

bool match_stands_at(const Pattern *pattern, const Pattern *shape, Point at, bool *stands,
                     Error *error) {
  Box bounds = pattern_bounds(shape);
  if (box_is_empty(bounds)) return error_set(error, ERROR_INVALID, "cannot match an empty pattern");
  Test test = {pattern, shape, at, find_difference, false};
  test.settled = !box_covers(pattern_extent(pattern), box_moved(bounds, at));
  if (!test.settled && !test_window(&test, bounds, error)) return false;
  *stands = !test.settled;
  return true;
}

bool match_overlaps(const Pattern *pattern, const Pattern *shape, Point at, bool *overlaps,
                    Error *error) {
  Box reachable = box_moved(pattern_extent(pattern), (Point){-at.row, -at.column});
  Box window = box_meet(pattern_bounds(shape), reachable);
  Test test = {pattern, shape, at, find_overlap, false};
  if (!box_is_empty(window) && !test_window(&test, window, error)) return false;
  *overlaps = test.settled;
  return true;
}
