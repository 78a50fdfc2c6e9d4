/* A growing pattern never repeats as a whole, but each place in it does, with a shift of its own.
 * For a gun:
 *
 *     gun   o   o   o   o   o   o   o   o   o   o     first glider
 *     |------ repeats in place -----------|
 *                 |------ repeats as a glider does -----|
 *
 * So the plane is cut into square regions, and this period is compared with the next under each
 * shift. A region has a shift if they agree throughout, in it and in a margin around it. The margin
 * is longer than the shift, so where neighbouring regions share a shift, their copies still fit
 * together a period later. The stream has both shifts, which makes it periodic in space, so it
 * fills the gap as its ends draw apart. By induction the same happens in every later period, unless
 * regions that have no shift in common come together. That is ruled out by geometry, with each
 * region taken to spread over all that lies between its shifts.
 *
 * Nothing here knows what an object is, so it works for output whose parts touch, and for any
 * number of sources. */
#include "analysis/fate/growth.h"

#include "analysis/objects/motion.h"
#include "base/interrupt.h"

/* Generations are compared only this far apart. Those between follow from them, in an area that is
 * smaller by as far as light goes meanwhile. */
enum { COMPARISON_GAP = 12 };

static int64_t least_margin(const Rule *rule) {
  return light_speed(rule) * 2 * COMPARISON_GAP + cell_reach(rule);
}

enum { RINGS = 6 }; /* of squares around a region, that are looked at */

/* Comparing two periods */

/* What has been seen in each square, by its row and column among the squares. */
typedef struct {
  const Rule *rule;
  int64_t side;
  Map marks; /* IS_LIVE, and a bit for each shift under which a cell of the square differs */
  Cells cells;
} SquareMarks;

#define IS_LIVE (UINT64_C(1) << MOST_SHIFTS)

/* How far around a square the periods must agree, for it to have this shift. */
static int64_t margin_for(Point shift, const Rule *rule) {
  return shift_length(shift) + least_margin(rule);
}

/* No margin is then more than RINGS squares wide. */
static int64_t side_for(const Shifts *shifts, const Rule *rule) {
  int64_t side = least_margin(rule);
  for (int s = 0; s < shifts->count; s++)
    side = max64(side, ceil_div(margin_for(shifts->items[s], rule), RINGS));
  return side;
}

static bool mark(SquareMarks *squares, Point cell, uint64_t marks, Error *error) {
  uint64_t row = (uint64_t)floor_div(cell.row, squares->side);
  uint64_t column = (uint64_t)floor_div(cell.column, squares->side);
  uint64_t *known = map_find(&squares->marks, row, column);
  if (!known) return map_put(&squares->marks, row, column, marks, error);
  *known |= marks;
  return true;
}

/* Marks the cells that live now but not a period later. */
static bool mark_losses(SquareMarks *squares, const Pattern *now, const Pattern *later,
                        const Shifts *shifts, Error *error) {
  if (!cells_of_pattern(&squares->cells, now, error)) return false;
  for (size_t i = 0; i < squares->cells.count; i++) {
    Point cell = squares->cells.items[i].at;
    uint64_t marks = IS_LIVE;
    for (int s = 0; s < shifts->count; s++)
      marks |= (uint64_t)!shift_keeps_cell(now, later, cell, shifts->items[s]) << s;
    if (!interrupt_check(error) || !mark(squares, cell, marks, error)) return false;
  }
  return true;
}

/* Marks the cells that live a period later but not now. */
static bool mark_gains(SquareMarks *squares, const Pattern *now, const Pattern *later,
                       const Shifts *shifts, Error *error) {
  if (!cells_of_pattern(&squares->cells, later, error)) return false;
  for (size_t i = 0; i < squares->cells.count; i++) {
    if (!interrupt_check(error)) return false;
    for (int s = 0; s < shifts->count; s++) {
      Point origin = point_minus(squares->cells.items[i].at, shifts->items[s]);
      if (!shift_keeps_cell(now, later, origin, shifts->items[s]) &&
          !mark(squares, origin, UINT64_C(1) << s, error))
        return false;
    }
  }
  return true;
}

/* Advances both patterns by so many generations. The first and the last are among those compared.
 */
static bool compare_periods(SquareMarks *squares, Pattern *now, Pattern *later, int64_t generations,
                            const Shifts *shifts, Error *error) {
  for (int64_t left = generations;; left -= COMPARISON_GAP) {
    if (!mark_losses(squares, now, later, shifts, error) ||
        !mark_gains(squares, now, later, shifts, error))
      return false;
    if (left <= 0) return true;
    int64_t gap = min64(left, COMPARISON_GAP);
    if (!pattern_advance(now, gap, NULL, error) || !pattern_advance(later, gap, NULL, error))
      return false;
  }
}

/* At [r], the shifts under which something differs within r squares of this one. */
static void find_differing(const SquareMarks *squares, Point square,
                           uint32_t differing[RINGS + 1]) {
  memset(differing, 0, (RINGS + 1) * sizeof *differing);
  for (Point by = {-RINGS, 0}; by.row <= RINGS; by.row++) {
    for (by.column = -RINGS; by.column <= RINGS; by.column++) {
      Point near = point_moved(square, by);
      const uint64_t *marks = map_find(&squares->marks, (uint64_t)near.row, (uint64_t)near.column);
      if (marks) differing[shift_length(by)] |= (uint32_t)*marks;
    }
  }
  for (int ring = 1; ring <= RINGS; ring++) differing[ring] |= differing[ring - 1];
}

/* All of a region's shifts must hold within the margin of its longest. */
static Region region_at(const SquareMarks *squares, Point square, const Shifts *shifts) {
  uint32_t differing[RINGS + 1], holding = 0;
  find_differing(squares, square, differing);
  int64_t side = squares->side, widest = 0;
  for (int s = 0; s < shifts->count; s++) {
    int64_t rings = ceil_div(margin_for(shifts->items[s], squares->rule), side);
    if (differing[rings] >> s & 1) continue;
    holding |= UINT32_C(1) << s;
    widest = max64(widest, rings);
  }
  return (Region){box_at(square.row * side, square.column * side, side, side),
                  holding & ~differing[widest]};
}

static bool find_regions(Pattern *now, Pattern *later, int64_t generations, Growth *growth,
                         Error *error) {
  SquareMarks squares = {.rule = &now->rule, .side = side_for(&growth->shifts, &now->rule)};
  growth->side = squares.side;
  growth->regions.count = 0;
  map_clear(&growth->squares);
  bool running = compare_periods(&squares, now, later, generations, &growth->shifts, error);
  for (size_t i = 0; running && i < squares.marks.capacity; i++) {
    const MapEntry *square = &squares.marks.entries[i];
    if (!square->used || !(square->value & IS_LIVE)) continue;
    Region region = region_at(&squares, (Point){(int64_t)square->first, (int64_t)square->second},
                              &growth->shifts);
    running = interrupt_check(error) && array_push(&growth->regions, region, error) &&
              map_put(&growth->squares, square->first, square->second, region.shifts, error);
  }
  map_free(&squares.marks);
  array_free(&squares.cells);
  return running;
}

/* The future */

static bool may_meet(const Region *a, const Region *b, const Shifts *shifts, const Rule *rule) {
  Point velocities[MOST_SHIFTS * MOST_SHIFTS / 4]; /* the two have no shift in common */
  size_t count = 0;
  for (uint32_t own = a->shifts; own != 0; own &= own - 1)
    for (uint32_t other = b->shifts; other != 0; other &= other - 1)
      velocities[count++] =
          point_minus(shifts->items[bits_first(own)], shifts->items[bits_first(other)]);
  return motion_may_hit(a->box, velocities, count, box_grown(b->box, least_margin(rule)));
}

/* Of two regions with no shift in common, at least one lacks the first shift. */
static bool stay_apart(const Growth *growth, const Rule *rule, bool *apart, Error *error) {
  const Region *regions = growth->regions.items;
  size_t count = growth->regions.count;
  *apart = true;
  for (size_t i = 0; *apart && i < count; i++) *apart = regions[i].shifts != 0;
  for (size_t i = 0; *apart && i < count; i++) {
    if (!interrupt_check(error)) return false;
    if (regions[i].shifts & 1) continue;
    for (size_t j = 0; *apart && j < count; j++)
      *apart = regions[i].shifts & regions[j].shifts ||
               !may_meet(&regions[i], &regions[j], &growth->shifts, rule);
  }
  return true;
}

/* Whether all that is run and looked at lies on the Plane. */
static bool is_far_from_edges(const Pattern *plane, int64_t period) {
  enum { PERIODS = 8 };
  int64_t speed = light_speed(&plane->rule);
  return period <= COORDINATE_MAX / PERIODS / speed &&
         box_covers(box_grown(BOX_ALL, -PERIODS * period * speed), pattern_bounds(plane));
}

/* Most attempts fail, and the first generation alone tells so at a fraction of the cost. */
static bool show_between(Pattern *now, Pattern *later, Growth *growth, Error *error) {
  const Rule *rule = &now->rule;
  bool is_likely = false;
  if (pattern_population(later) <= pattern_population(now)) return true;
  if (!shifts_guess(now, later, growth->period * light_speed(rule), &growth->shifts, error))
    return false;
  if (growth->shifts.count == 0) return true;
  if (!find_regions(now, later, 0, growth, error) || !stay_apart(growth, rule, &is_likely, error))
    return false;
  return !is_likely || (find_regions(now, later, growth->period, growth, error) &&
                        stay_apart(growth, rule, &growth->is_shown, error));
}

static bool show_with_period(const Pattern *plane, Growth *growth, Error *error) {
  if (!delay_keeps_behaviour(&plane->rule, growth->period) ||
      !is_far_from_edges(plane, growth->period))
    return true;
  Pattern *now = pattern_clone(plane, error);
  Pattern *later = now ? pattern_after(plane, growth->period, error) : NULL;
  bool done = later && show_between(now, later, growth, error);
  pattern_free(now);
  pattern_free(later);
  return done;
}

bool growth_show(const Pattern *plane, int64_t period, int64_t effort, Growth *growth,
                 Error *error) {
  growth->is_shown = false;
  growth->period = 0;
  for (int64_t spent = 0; !growth->is_shown && spent < effort; spent += 3 * growth->period) {
    growth->period += period;
    if (!show_with_period(plane, growth, error)) return false;
  }
  return true;
}

uint32_t growth_shifts_at(const Growth *growth, Point cell) {
  int64_t side = growth->side;
  const uint64_t *shifts = map_find(&growth->squares, (uint64_t)floor_div(cell.row, side),
                                    (uint64_t)floor_div(cell.column, side));
  return shifts ? (uint32_t)*shifts : 0;
}

void growth_free(Growth *growth) {
  growth->is_shown = false;
  array_free(&growth->regions);
  map_free(&growth->squares);
}
