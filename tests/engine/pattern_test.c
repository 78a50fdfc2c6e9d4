/* Whole Boards and Planes against the plain model, on the kernel that the processor runs best. */
#include "support.h"

#include "base/pool.h"
#include "engine/board/board.h"
#include "engine/plane/plane.h"

#include <inttypes.h>

static bool copy_cells(Pattern *pattern, const Grid *grid, Point at, Error *error) {
  for (int64_t row = 0; row < grid->rows; row++)
    for (int64_t column = 0; column < grid->columns; column++)
      if (*grid_at(grid, row, column) &&
          !pattern_set(pattern, point_moved((Point){row, column}, at), true, error))
        return false;
  return true;
}

static bool same_cells(const Pattern *pattern, const Grid *grid, Point at) {
  Count population = 0;
  for (int64_t row = 0; row < grid->rows; row++) {
    for (int64_t column = 0; column < grid->columns; column++) {
      bool alive = *grid_at(grid, row, column);
      if (pattern_get(pattern, point_moved((Point){row, column}, at)) != alive) return false;
      population += alive;
    }
  }
  return pattern_population(pattern) == population;
}

/* Runs both, with the grid's corner at `at`: one generation, and then the rest. Frees both. */
static bool run_alike(Pattern *pattern, Grid *grid, Point at, const Rule *rule, int generations) {
  Error error;
  bool ran = pattern && pattern_set_rule(pattern, rule, &error) &&
             copy_cells(pattern, grid, at, &error) && pattern_advance(pattern, 1, NULL, &error) &&
             pattern_advance(pattern, generations - 1, NULL, &error);
  grid_step(grid, rule, generations);
  bool same = ran && same_cells(pattern, grid, at);
  pattern_free(pattern);
  grid_free(grid);
  return same;
}

static void test_board(int64_t rows, int64_t columns, bool wrapping, LogicKind kind) {
  Error error;
  Rule rule = draw_rule(kind, true);
  Grid grid = grid_new(rows, columns);
  grid.rows_wrap = grid.columns_wrap = wrapping;
  Board *board = board_new(topology_plain(rows, columns, wrapping), &error);
  expect(run_alike((Pattern *)board, &grid, (Point){0, 0}, &rule, 7),
         "a Board of %" PRId64 " by %" PRId64 ", %s", rows, columns, rule_spell(&rule));
}

static void test_plane(Engine engine, LogicKind kind) {
  enum { GENERATIONS = 40, SOUP = 30, SIDE = SOUP + 2 * GENERATIONS };
  Error error;
  Rule rule = draw_rule(kind, false);
  Grid grid = grid_new(SIDE, SIDE);
  Box soup = box_at(GENERATIONS, GENERATIONS, SOUP, SOUP);
  for (int64_t row = 0; row < SIDE; row++)
    for (int64_t column = 0; column < SIDE; column++)
      *grid_at(&grid, row, column) &= box_has(soup, (Point){row, column});
  Plane *plane = plane_new(&error);
  if (plane) plane_set_engine(plane, engine);
  int64_t top = draw(-SIDE, 0), left = draw(-SIDE, 0);
  expect(run_alike((Pattern *)plane, &grid, (Point){top, left}, &rule, GENERATIONS),
         "a Plane on engine %d, %s", (int)engine, rule_spell(&rule));
}

void test_patterns(void) {
  pool_set_threads(3);
  for (LogicKind kind = LOGIC_LIFE; kind <= LOGIC_TABLE; kind++) {
    for (int round = 0; round < 10; round++) {
      int64_t rows = draw(1, 140);
      test_board(rows, draw(1, 140), round % 2, kind);
    }
    for (Engine engine = ENGINE_AUTO; engine <= ENGINE_HASHLIFE; engine++) test_plane(engine, kind);
  }
  /* Large enough for several blocks each way, and for threads. */
  test_board(331, 8219, true, LOGIC_TABLE);
  test_board(1613, 1667, false, LOGIC_TABLE);
}
