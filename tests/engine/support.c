#include "support.h"

#include "base/budget.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

static Random source;

int64_t draw(int64_t least, int64_t most) {
  return least + (int64_t)(random_next(&source) % (uint64_t)(most - least + 1));
}

void *noise(size_t size) {
  Error error;
  uint64_t *words = budget_alloc(size + sizeof *words, &error);
  if (!words) {
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
  }
  for (size_t i = 0; i <= size / sizeof *words; i++) words[i] = random_next(&source);
  return words;
}

Rule draw_rule(LogicKind kind, bool b0) {
  Rule rule = *rule_life();
  while (rule.logic.kind != kind || (rule_has_b0(&rule) && !b0)) {
    Table table = transitions_to_table(FAMILY_LIFELIKE, (TransitionSet)draw(0, (1 << 18) - 1));
    for (int i = 0; kind == LOGIC_TABLE && i < NEIGHBOURHOODS / 64; i++)
      table.words[i] = random_next(&source);
    rule_init(&rule, &table, RING_MOORE, NOTATION_MAP);
  }
  return rule;
}

Grid grid_new(int64_t rows, int64_t columns) {
  Grid grid = {.rows = rows, .columns = columns, .cells = noise((size_t)(rows * columns))};
  for (int64_t i = 0; i < rows * columns; i++) grid.cells[i] = grid.cells[i] < 100;
  return grid;
}

void grid_free(Grid *grid) { budget_free(grid->cells); }

static unsigned cell_near(const Grid *grid, int64_t row, int64_t column) {
  if (row < 0 || row >= grid->rows) {
    if (!grid->rows_wrap) return 0;
    row = row < 0 ? grid->rows - 1 : 0;
  }
  if (column < 0 || column >= grid->columns) {
    if (!grid->columns_wrap) return 0;
    column = column < 0 ? grid->columns - 1 : 0;
  }
  return *grid_at(grid, row, column);
}

static unsigned neighbourhood_at(const Grid *grid, int64_t row, int64_t column) {
  unsigned cells = 0;
  for (int64_t r = row - 1; r <= row + 1; r++)
    for (int64_t c = column - 1; c <= column + 1; c++) cells = cells << 1 | cell_near(grid, r, c);
  return cells;
}

void grid_step(Grid *grid, const Rule *rule, int64_t generations) {
  for (; generations > 0; generations--) {
    Grid old = *grid;
    grid->cells = noise((size_t)(grid->rows * grid->columns));
    for (int64_t row = 0; row < grid->rows; row++)
      for (int64_t column = 0; column < grid->columns; column++)
        *grid_at(grid, row, column) = rule_lives(rule, neighbourhood_at(&old, row, column));
    grid_free(&old);
  }
}
