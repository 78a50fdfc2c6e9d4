/* A cell that no known shift explains is tried against every earlier cell in range. The shift under
 * which the two generations agree farthest around it is added to the list. */
#include "analysis/fate/shifts.h"

#include "base/interrupt.h"

/* The two generations, and their live cells near the one that is to be explained. */
typedef struct {
  const Pattern *earlier, *later;
  Cells near_earlier, near_later;
  Point cell;
  size_t index; /* of that cell in `near_later` */
} ShiftComparison;

static int64_t distance_between(Point a, Point b) { return shift_length(point_minus(a, b)); }

/* One generation's side of a comparison: its live cells, and which of them is the centre. */
typedef struct {
  const Pattern *to; /* the other generation, to which the shift leads */
  Point shift;
  const Cells *cells;
  size_t centre;
} Side;

/* Lessens `radius` to the distance of a cell from the centre, if the shift does not keep it. The
 * steps from 1 on go through the list, outwards from the centre. */
static int64_t agreement_at(const Side *side, size_t step, int64_t radius) {
  const Cells *cells = side->cells;
  if (step >= cells->count) return radius;
  size_t offset = step % 2 ? (step + 1) / 2 : cells->count - step / 2;
  Cell cell = cells->items[(side->centre + offset) % cells->count];
  int64_t distance = distance_between(cell.at, cells->items[side->centre].at);
  bool is_kept = distance >= radius ||
                 pattern_state(side->to, point_moved(cell.at, side->shift)) == (int)cell.state;
  return is_kept ? radius : distance;
}

/* How far around the centres the generations agree, up to `radius`. It stops once that is no more
 * than `to_beat`. The sides take turns, since in a stream a wrong shift fails on only one. */
static int64_t agreement(const Side *a, const Side *b, int64_t radius, int64_t to_beat) {
  for (size_t step = 1; radius > to_beat && (step < a->cells->count || step < b->cells->count);
       step++)
    radius = agreement_at(b, step, agreement_at(a, step, radius));
  return radius;
}

/* Adds the best shift for the cell, or empties the list if there is none or no room for it. */
static bool add_best_shift(const ShiftComparison *pair, int64_t farthest, Shifts *shifts,
                           Error *error) {
  int64_t best_radius = 0;
  for (size_t i = 0; i < pair->near_earlier.count && shifts->count < MOST_SHIFTS; i++) {
    if (!interrupt_check(error)) return false;
    Point origin = pair->near_earlier.items[i].at;
    if (distance_between(origin, pair->cell) > farthest) continue;
    Point shift = point_minus(pair->cell, origin), back = point_minus(origin, pair->cell);
    if (!shift_keeps_behaviour(&pair->later->rule, shift) ||
        !shift_keeps_cell(pair->earlier, pair->later, origin, shift))
      continue;
    Side forwards = {pair->later, shift, &pair->near_earlier, i};
    Side backwards = {pair->earlier, back, &pair->near_later, pair->index};
    int64_t radius = agreement(&forwards, &backwards, farthest, best_radius);
    if (radius <= best_radius) continue;
    best_radius = radius;
    shifts->items[shifts->count] = shift;
  }
  shifts->count = best_radius > 0 ? shifts->count + 1 : 0;
  return true;
}

static bool list_near(const Cells *cells, Point centre, int64_t radius, Cells *near, Error *error) {
  Box window = box_grown(box_of_point(centre), radius);
  near->count = 0;
  for (size_t i = 0; i < cells->count; i++)
    if (box_has(window, cells->items[i].at) && !array_push(near, cells->items[i], error))
      return false;
  return true;
}

static bool centre_on(ShiftComparison *pair, Point cell, const Cells *earlier, const Cells *later,
                      int64_t farthest, Error *error) {
  pair->cell = cell;
  if (!list_near(earlier, cell, 2 * farthest, &pair->near_earlier, error) ||
      !list_near(later, cell, farthest, &pair->near_later, error))
    return false;
  pair->index = 0;
  for (size_t i = 0; i < pair->near_later.count; i++)
    pair->index += point_precedes(pair->near_later.items[i].at, cell);
  return true;
}

static bool is_explained(const ShiftComparison *pair, Point cell, const Shifts *shifts) {
  for (int i = 0; i < shifts->count; i++) {
    Point shift = shifts->items[i];
    if (shift_keeps_cell(pair->earlier, pair->later, point_minus(cell, shift), shift)) return true;
  }
  return false;
}

bool shifts_guess(const Pattern *earlier, const Pattern *later, int64_t farthest, Shifts *shifts,
                  Error *error) {
  ShiftComparison pair = {.earlier = earlier, .later = later};
  Cells before = {0}, after = {0};
  *shifts = (Shifts){.count = 1};
  bool running =
      cells_of_pattern(&before, earlier, error) && cells_of_pattern(&after, later, error);
  for (size_t i = 0; running && shifts->count > 0 && i < after.count; i++)
    running = interrupt_check(error) &&
              (is_explained(&pair, after.items[i].at, shifts) ||
               (centre_on(&pair, after.items[i].at, &before, &after, farthest, error) &&
                add_best_shift(&pair, farthest, shifts, error)));
  array_free(&before);
  array_free(&after);
  array_free(&pair.near_earlier);
  array_free(&pair.near_later);
  return running;
}
