#include "analysis/cells.h"

#include "base/interrupt.h"
#include "engine/plane/squares.h"
#include "engine/scan.h"
#include "engine/transfer.h"

#include <assert.h>
#include <stdlib.h>

static bool append_runs(Cells *cells, Scan *scan, Error *error) {
  for (Run run; scan_next(scan, &run, error);) {
    if (run.length == 0) return true;
    for (int64_t i = 0; i < run.length; i++)
      cells->items[cells->count++] = (Cell){{run.row, run.column + i}, run.state};
  }
  return false;
}

bool cells_of_pattern(Cells *cells, const Pattern *pattern, Error *error) {
  Count population = pattern_population(pattern);
  cells->count = 0;
  if (population > cells->capacity &&
      !budget_admits(count_to_double(population) * sizeof(Cell), error))
    return false;
  Scan scan = scan_start(pattern);
  bool done = array_reserve(cells, population, error) && append_runs(cells, &scan, error);
  scan_free(&scan);
  return done;
}

/* For Points, and for Cells, which begin with one. */
static int in_reading_order(const void *first, const void *second) {
  const Point *a = first, *b = second;
  return point_precedes(*b, *a) - point_precedes(*a, *b);
}

void cells_sort(Cells *cells) {
  if (cells->count > 1) qsort(cells->items, cells->count, sizeof(Cell), in_reading_order);
}

size_t cells_search(const Cells *cells, Point at) {
  const Cell *cell = bsearch(&at, cells->items, cells->count, sizeof(Cell), in_reading_order);
  assert(cell);
  return (size_t)(cell - cells->items);
}

void points_sort(Points *points) {
  if (points->count < 2) return;
  qsort(points->items, points->count, sizeof(Point), in_reading_order);
  size_t kept = 1;
  for (size_t i = 1; i < points->count; i++)
    if (point_precedes(points->items[kept - 1], points->items[i]))
      points->items[kept++] = points->items[i];
  points->count = kept;
}

Box cells_bounds(const Cells *cells) { return cell_bounds(cells->items, cells->count); }

Point cells_rebase(const Cells *cells, const Rule *rule) {
  Point origin = cells->items[0].at;
  if (!shift_keeps_behaviour(rule, origin)) origin.column--;
  cells_move(cells, point_negated(origin));
  return origin;
}

bool cells_draw(const Cells *cells, Pattern *pattern, Point at, Error *error) {
  for (size_t i = 0; i < cells->count; i++) {
    Cell cell = cells->items[i];
    if (!interrupt_check(error) ||
        !pattern_set(pattern, point_moved(cell.at, at), (int)cell.state, error))
      return false;
  }
  return true;
}

Pattern *cells_to_plane(const Cells *cells, const Rule *rule, int64_t generation, Error *error) {
  Pattern *plane = (Pattern *)plane_new(error);
  if (!plane) return NULL;
  plane->generation = generation;
  bool drawn =
      pattern_set_rule(plane, rule, error) && cells_draw(cells, plane, (Point){0, 0}, error);
  return pattern_keep_if(drawn, plane);
}

bool grouping_sort(Grouping *grouping, const Cells *cells, const uint32_t *groups, size_t count,
                   Error *error) {
  grouping->cells.count = grouping->ends.count = 0;
  if (!array_reserve(&grouping->cells, cells->count + 1, error) ||
      !array_reserve(&grouping->ends, count + 1, error))
    return false;
  /* `next` holds first each group's size, then its start, and at last its end. */
  size_t *next = grouping->ends.items;
  memset(next, 0, (count + 1) * sizeof *next);
  for (size_t i = 0; i < cells->count; i++) next[groups[i] + 1]++;
  for (size_t group = 1; group < count; group++) next[group] += next[group - 1];
  for (size_t i = 0; i < cells->count; i++)
    grouping->cells.items[next[groups[i]]++] = cells->items[i];
  grouping->cells.count = cells->count;
  grouping->ends.count = count;
  return true;
}

void grouping_free(Grouping *grouping) {
  array_free(&grouping->cells);
  array_free(&grouping->ends);
}

bool cells_blend(Pattern *to, const Pattern *from, Blend blend, Error *error) {
  if (!interrupt_check(error)) return false;
  return squares_are_shared(to) || squares_are_shared(from)
             ? pattern_paste(to, from, (Point){0, 0}, blend, error)
             : pattern_transfer(to, from, BOX_ALL, 0, (Point){0, 0}, blend, error);
}
