#include "search/ships/finished.h"

#include "analysis/cycle/canonical_code.h"

static int64_t sign_of(int64_t number) { return (number > 0) - (number < 0); }

/* A point as its distance along the ship's way, in `row`, and across it. */
static Point along_and_across(const ShipQuery *query, Point at) {
  int64_t down = sign_of(query->shift.row), right = sign_of(query->shift.column);
  return (Point){down * at.row + right * at.column, down * at.column - right * at.row};
}

static Box join_extent(const ShipQuery *query, Box extent, const Cells *cells) {
  for (size_t i = 0; i < cells->count; i++) {
    Point at = along_and_across(query, cells->items[i].at);
    extent = box_join(extent, box_of_point(at));
  }
  return extent;
}

static bool fits_width(const ShipQuery *query, Pattern *plane, bool *fits, Error *error) {
  Cells cells = {0};
  Box extent = BOX_EMPTY;
  bool ran = true;
  for (int64_t t = 0; ran && t < query->period; t++) {
    ran = cells_of_pattern(&cells, plane, error) && pattern_advance(plane, 1, NULL, error);
    extent = join_extent(query, extent, &cells);
  }
  *fits = box_columns(extent) <= query->width;
  array_free(&cells);
  return ran;
}

/* Gives the period of the cells if they are a ship of this speed and width, and otherwise 0. */
static bool find_period(const ShipQuery *query, const Cells *cells, int64_t *period, Error *error) {
  Pattern *plane = cells_to_plane(cells, &query->rule, 0, error);
  Cycle cycle, wanted = {.period = query->period, .shift = query->shift};
  bool fits = false;
  bool ran =
      plane &&
      cycle_find_return(plane, (Limits){query->period, INT64_MAX, INT64_MAX}, &cycle, error) &&
      (cycle.limit != LIMIT_NONE || fits_width(query, plane, &fits, error));
  *period = ran && fits && point_equal(cycle_relative_velocity(&cycle, &wanted), (Point){0})
                ? cycle.period
                : 0;
  pattern_free(plane);
  return ran;
}

/* Sorts the cells into those behind a line across the ship's way and the rest, and finds the period
 * of each half. It tries only lines that have no cell. */
static bool cut_at(const ShipQuery *query, const Cells *cells, int64_t line, Cells halves[2],
                   int64_t periods[2], Error *error) {
  halves[0].count = halves[1].count = 0;
  periods[0] = periods[1] = 0;
  for (size_t i = 0; i < cells->count; i++) {
    int64_t along = along_and_across(query, cells->items[i].at).row;
    if (along == line) return true;
    if (!array_push(&halves[along > line], cells->items[i], error)) return false;
  }
  return halves[0].count == 0 || halves[1].count == 0 ||
         (find_period(query, &halves[0], &periods[0], error) &&
          (periods[0] == 0 || find_period(query, &halves[1], &periods[1], error)));
}

static bool drop_followers(const ShipQuery *query, Cells *cells, Error *error) {
  Cells halves[2] = {{0}};
  Box extent = join_extent(query, BOX_EMPTY, cells);
  bool ran = true;
  for (int64_t line = extent.top + 1; ran && line < extent.bottom; line++) {
    int64_t periods[2];
    ran = cut_at(query, cells, line, halves, periods, error);
    if (!ran || periods[1] == 0 || max64(periods[0], periods[1]) < query->period) continue;
    Cells *half = &halves[periods[1] == query->period], whole = *cells;
    *cells = *half;
    *half = whole;
  }
  array_free(&halves[0]);
  array_free(&halves[1]);
  return ran;
}

static bool confirm(const ShipQuery *query, const Cells *cells, Error *error) {
  int64_t period;
  return find_period(query, cells, &period, error) &&
         (period == query->period ||
          error_set(error, ERROR_SYSTEM, "a ship proved wrong when it was run forward"));
}

bool finished_ship(const ShipQuery *query, Cells *cells, StringTable *known, Pattern **ship,
                   Error *error) {
  *ship = NULL;
  if (!confirm(query, cells, error) || !drop_followers(query, cells, error)) return false;
  Pattern *plane = cells_to_plane(cells, &query->rule, 0, error);
  Cycle cycle = {LIMIT_NONE, 0, query->period, query->shift};
  Text code = {0};
  size_t count = known->ends.count, number = 0;
  bool is_named =
      plane && canonical_code(plane, &cycle, query->period, &code, error) &&
      (code.count == 0 || string_table_add(known, code.items, code.count, &number, error));
  *ship = pattern_keep_if(is_named && (code.count == 0 || number == count), plane);
  array_free(&code);
  return is_named;
}
