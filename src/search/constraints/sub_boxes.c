/* A sub-box is a shape that is centred on the cells that must be alive, or else on those that may
 * be. It is then widened until it holds the former and has the problem's symmetries. */
#include "search/constraints/sub_boxes.h"

enum { OBLONG_RATIO = 3, LEAST_OBLONG_RATIO = 2 };

/* The largest sub-boxes, as fractions of the whole box. */
static const double most_area_if_narrower = 0.8, most_area_if_shorter = 0.5;

SubBoxes sub_boxes_start(const Problem *problem, SubBoxShape shape) {
  SubBoxes series = {
      .problem = problem, .shape = shape, .alive = BOX_EMPTY, .room = BOX_EMPTY, .box = BOX_EMPTY};
  for (int64_t i = 0; i < problem_area(problem); i++) {
    Point at = problem_point(problem, i);
    Box cell = box_of_point(at);
    if (problem->cells[i] == CELL_ALIVE) series.alive = box_join(series.alive, cell);
    if (problem->cells[i] != CELL_DEAD) series.room = box_join(series.room, cell);
  }
  return series;
}

/* A box of this size around the middle of `focus`, moved and cut to lie within `whole`. */
static Box centred(Box whole, Box focus, int64_t rows, int64_t columns) {
  rows = min64(rows, box_rows(whole));
  columns = min64(columns, box_columns(whole));
  int64_t top = (focus.top + focus.bottom + 1 - rows) / 2;
  int64_t left = (focus.left + focus.right + 1 - columns) / 2;
  return box_at(max64(whole.top, min64(top, whole.bottom + 1 - rows)),
                max64(whole.left, min64(left, whole.right + 1 - columns)), rows, columns);
}

/* The least box around this one that the problem's symmetries leave in place. */
static Box made_symmetric(const Problem *problem, Box box) {
  Box before;
  do {
    before = box;
    for (Orientation o = 1; o < ORIENTATIONS; o++) {
      if (!(problem->symmetries >> o & 1)) continue;
      Box whole = box_turned(problem->box, o);
      box = box_join(box, box_moved(box_turned(box, o), (Point){-whole.top, -whole.left}));
    }
  } while (!box_covers(before, box));
  return box;
}

static int64_t shorter_side(Box box) { return min64(box_rows(box), box_columns(box)); }

/* The time of a search grows steeply with the shorter side. A box that is only shorter is no easier
 * in a narrow problem, where the backtracker meets the short patterns first. */
static bool is_much_easier(const Problem *problem, Box box) {
  double share = (double)(box_rows(box) * box_columns(box)) / (double)problem_area(problem);
  if (shorter_side(box) < shorter_side(problem->box)) return share <= most_area_if_narrower;
  return !problem->is_narrow && share <= most_area_if_shorter;
}

/* An oblong that the whole box has cut down to nearly a square is left to the squares. */
static bool keeps_shape(SubBoxShape shape, Box box) {
  if (shape == SUB_BOX_WIDE) return box_columns(box) >= LEAST_OBLONG_RATIO * box_rows(box);
  return shape == SUB_BOX_SQUARE || box_rows(box) >= LEAST_OBLONG_RATIO * box_columns(box);
}

bool sub_boxes_next(SubBoxes *series, bool is_hurried) {
  const Problem *problem = series->problem;
  bool must_be_square = problem->symmetries >> TRANSPOSE;
  if (box_is_empty(series->room) || (must_be_square && series->shape != SUB_BOX_SQUARE))
    return false;
  Box focus = box_is_empty(series->alive) ? series->room : series->alive;
  series->stride = max64(is_hurried ? series->stride * 2 : series->stride / 2, 1);
  for (series->side += series->stride;; series->side++) {
    int64_t side = series->side;
    int64_t rows = series->shape == SUB_BOX_TALL ? side * OBLONG_RATIO : side;
    int64_t columns = series->shape == SUB_BOX_WIDE ? side * OBLONG_RATIO : side;
    Box shape = centred(problem->box, focus, rows, columns);
    Box box = made_symmetric(problem, box_join(shape, series->alive));
    if (!keeps_shape(series->shape, shape) || !is_much_easier(problem, box)) return false;
    if (box_covers(series->box, box)) continue;
    series->box = box;
    return true;
  }
}

void sub_boxes_translate(const SubBoxes *series, const Problem *inner, const uint8_t *inner_values,
                         uint8_t *values) {
  const Problem *problem = series->problem;
  Point corner = {series->box.top, series->box.left};
  memset(values, CELL_DEAD, problem->variables);
  values[CELL_ALIVE] = CELL_ALIVE;
  for (int64_t t = 0; t <= inner->generations; t++)
    for (int64_t i = 0; i < problem_area(inner); i++) {
      Point at = problem_point(inner, i);
      if (inner_values[problem_cell(inner, t, at)] == CELL_ALIVE)
        values[problem_cell(problem, t, point_moved(at, corner))] = CELL_ALIVE;
    }
}
