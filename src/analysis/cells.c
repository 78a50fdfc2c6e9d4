#include "analysis/cells.h"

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
  if (a->row != b->row) return a->row < b->row ? -1 : 1;
  return (a->column > b->column) - (a->column < b->column);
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

Box cells_bounds(const Cells *cells) {
  Box bounds = BOX_EMPTY;
  for (size_t i = 0; i < cells->count; i++)
    bounds = box_join(bounds, box_at(cells->items[i].row, cells->items[i].column, 1, 1));
  return bounds;
}

bool cells_draw(const Cells *cells, Point by, Pattern *pattern, Error *error) {
  for (size_t i = 0; i < cells->count; i++)
    if (!pattern_set(pattern, point_moved(cells->items[i], by), true, error)) return false;
  return true;
}
