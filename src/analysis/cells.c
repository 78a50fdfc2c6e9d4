#include "analysis/cells.h"

#include "base/interrupt.h"
#include "engine/plane/plane.h"
#include "engine/scan.h"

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
  for (size_t i = 0; i < cells->count; i++)
    cells->items[i].at = point_moved(cells->items[i].at, point_negated(origin));
  return origin;
}

/* Cells of one row, each near enough to the next. */
typedef struct {
  int64_t row, left, right;
  uint32_t first; /* the number of its first cell */
} Chain;

typedef ARRAY(Chain) Chains;

static bool join_into_chains(const Cells *cells, int64_t distance, const Sets *sets, Chains *chains,
                             Error *error) {
  for (uint32_t i = 0; i < cells->count;) {
    Point start = cells->items[i].at;
    Chain chain = {start.row, start.column, start.column, i};
    for (i++; i < cells->count && cells->items[i].at.row == chain.row &&
              cells->items[i].at.column - distance <= chain.right;
         i++) {
      sets_join(sets, chain.first, i);
      chain.right = cells->items[i].at.column;
    }
    if (!array_push(chains, chain, error)) return false;
  }
  return true;
}

/* A cursor follows the first chain that is near enough, `up` rows above. */
static void join_to_row_above(const Chains *chains, int64_t up, int64_t distance,
                              const Sets *sets) {
  const Chain *cursor = chains->items;
  for (size_t i = 0; i < chains->count; i++) {
    const Chain *chain = &chains->items[i];
    Point left = {chain->row - up, chain->left - distance};
    while (point_precedes((Point){cursor->row, cursor->right}, left)) cursor++;
    for (const Chain *near = cursor; near->row == left.row && near->left <= chain->right + distance;
         near++)
      sets_join(sets, near->first, chain->first);
  }
}

bool cells_join_near(const Cells *cells, int64_t distance, const Sets *sets, Error *error) {
  Chains chains = {0};
  bool running = join_into_chains(cells, distance, sets, &chains, error);
  for (int64_t up = 1; running && up <= distance; up++) {
    join_to_row_above(&chains, up, distance, sets);
    running = interrupt_check(error);
  }
  array_free(&chains);
  return running;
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
