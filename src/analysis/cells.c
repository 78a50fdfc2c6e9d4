#include "analysis/cells.h"

#include "base/interrupt.h"
#include "engine/plane.h"
#include "engine/scan.h"

#include <stdlib.h>

static bool append_runs(Cells *cells, Scan *scan, Error *error) {
  for (Run run; scan_next(scan, &run, error);) {
    if (run.length == 0) return true;
    for (int64_t i = 0; i < run.length; i++)
      cells->items[cells->count++] = (Point){run.row, run.column + i};
  }
  return false;
}

bool cells_of_pattern(Cells *cells, const Pattern *pattern, Error *error) {
  Count population = pattern_population(pattern);
  cells->count = 0;
  if (population > cells->capacity &&
      !budget_admits(count_to_double(population) * sizeof(Point), error))
    return false;
  Scan scan = scan_start(pattern);
  bool done = array_reserve(cells, population, error) && append_runs(cells, &scan, error);
  scan_free(&scan);
  return done;
}

static int in_reading_order(const void *first, const void *second) {
  const Point *a = first, *b = second;
  return point_precedes(*b, *a) - point_precedes(*a, *b);
}

void cells_sort(Cells *cells) {
  if (cells->count < 2) return;
  qsort(cells->items, cells->count, sizeof(Point), in_reading_order);
  size_t kept = 1;
  for (size_t i = 1; i < cells->count; i++)
    if (in_reading_order(&cells->items[i], &cells->items[kept - 1]) != 0)
      cells->items[kept++] = cells->items[i];
  cells->count = kept;
}

Box cells_bounds(const Cells *cells) { return box_around(cells->items, cells->count); }

Point cells_rebase(const Cells *cells) {
  Point first = cells->items[0];
  for (size_t i = 0; i < cells->count; i++)
    cells->items[i] = point_moved(cells->items[i], (Point){-first.row, -first.column});
  return first;
}

bool cells_draw(const Cells *cells, Pattern *pattern, Point at, Error *error) {
  for (size_t i = 0; i < cells->count; i++)
    if (!interrupt_check(error) ||
        !pattern_set(pattern, point_moved(cells->items[i], at), true, error))
      return false;
  return true;
}

Pattern *cells_to_plane(const Cells *cells, const Rule *rule, Error *error) {
  Pattern *plane = (Pattern *)plane_new(error);
  if (plane && pattern_set_rule(plane, rule, error) &&
      cells_draw(cells, plane, (Point){0, 0}, error))
    return plane;
  pattern_free(plane);
  return NULL;
}

bool grouping_sort(Grouping *grouping, const Cells *cells, const uint32_t *groups, size_t count,
                   Error *error) {
  grouping->cells.count = grouping->ends.count = 0;
  if (!array_reserve(&grouping->cells, cells->count + 1, error) ||
      !array_reserve(&grouping->ends, count + 1, error))
    return false;
  size_t *next =
      grouping->ends.items; /* first each group's size, then its start, and at last its end */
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
