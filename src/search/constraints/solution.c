#include "search/constraints/solution.h"

#include "analysis/cells.h"
#include "analysis/objects/envelope.h"
#include "analysis/turns.h"
#include "base/interrupt.h"

#include <stdlib.h>

void solution_of_values(Variables *solution, const Problem *problem, const uint8_t *values) {
  solution->count = 0;
  for (Variable v = CELL_ALIVE; v < problem->variables; v++)
    if (v == CELL_ALIVE || (values[v] == CELL_ALIVE && problem->weights[v] > 0))
      solution->items[solution->count++] = v;
}

static bool allows_population(const Problem *problem, size_t population) {
  return (int64_t)population >= problem->min_population &&
         (int64_t)population <= problem->max_population;
}

/* Appends the live cells of a generation, moved by `by`, in reading order. */
static bool list_cells(Cells *cells, const Problem *problem, const uint8_t *values,
                       int64_t generation, Point by, Error *error) {
  Box box = problem->box;
  for (Point at = {box.top, 0}; at.row <= box.bottom; at.row++)
    for (at.column = box.left; at.column <= box.right; at.column++)
      if (values[problem_cell(problem, generation, at)] == CELL_ALIVE &&
          !array_push(cells, ((Cell){point_moved(at, by), 1}), error))
        return false;
  return interrupt_check(error);
}

/* Running forward */

enum { UNSEEN = 2 };

/* Leaves only the two constants known. */
static void forget_values(const Problem *problem, uint8_t *values) {
  memset(values, UNSEEN, problem->variables);
  values[CELL_DEAD] = CELL_DEAD;
  values[CELL_ALIVE] = CELL_ALIVE;
}

/* Notes the values that these cells give a generation. False if they go against earlier ones. */
static bool agrees(const Problem *problem, int64_t generation, const Cells *cells,
                   uint8_t *values) {
  Box box = problem_box(problem, generation);
  if (!problem->is_open && !box_covers(box, cells_bounds(cells))) return false;
  size_t next = 0;
  for (Point at = {box.top, 0}; at.row <= box.bottom; at.row++)
    for (at.column = box.left; at.column <= box.right; at.column++) {
      while (next < cells->count && point_precedes(cells->items[next].at, at)) next++;
      bool lives = next < cells->count && !point_precedes(at, cells->items[next].at);
      uint8_t *value = &values[problem_cell(problem, generation, at)];
      if (*value == !lives) return false;
      *value = lives;
    }
  return true;
}

/* `cells` are those of the Plane, and are used up. */
static bool run_forward(const Problem *problem, const Pattern *plane, Cells *cells, uint8_t *values,
                        bool *is_solution, Error *error) {
  Pattern *later = pattern_clone(plane, error);
  bool ran = later != NULL;
  bool holds = allows_population(problem, cells->count) && agrees(problem, 0, cells, values);
  for (int64_t t = 1; ran && holds && t <= problem->generations; t++) {
    ran = pattern_advance(later, 1, NULL, error) && cells_of_pattern(cells, later, error);
    holds = ran && agrees(problem, t, cells, values);
  }
  pattern_free(later);
  *is_solution = ran && holds && !problem_repeats_early(problem, values);
  return ran;
}

Pattern *solution_confirm(const Problem *problem, const Variables *solution, uint8_t *values,
                          Error *error) {
  forget_values(problem, values);
  for (size_t i = 0; i < solution->count; i++) values[solution->items[i]] = CELL_ALIVE;
  Cells cells = {0};
  Pattern *plane = NULL;
  if (list_cells(&cells, problem, values, 0, (Point){0}, error))
    plane = cells_to_plane(&cells, &problem->rule, problem->start, error);
  bool holds = false;
  if (plane && run_forward(problem, plane, &cells, values, &holds, error) && !holds)
    error_format(error, ERROR_SYSTEM, "a solution proved wrong when it was run forward");
  array_free(&cells);
  return pattern_keep_if(holds, plane);
}

/* Lists the Plane's cells, moved so that all its generations together lie in the box's middle. */
static bool list_centred(Cells *cells, const Problem *problem, const Pattern *plane, Error *error) {
  Box box = problem->box, extent;
  Pattern *runner = pattern_clone(plane, error);
  bool listed = runner && envelope_bounds(runner, problem->generations, &extent, error) &&
                cells_of_pattern(cells, plane, error);
  pattern_free(runner);
  if (!listed) return false;
  cells_move(cells, (Point){box.top - extent.top + (box_rows(box) - box_rows(extent)) / 2,
                            box.left - extent.left + (box_columns(box) - box_columns(extent)) / 2});
  return true;
}

bool solution_fit(const Problem *problem, const Pattern *plane, uint8_t *values, bool *fits,
                  Error *error) {
  forget_values(problem, values);
  Cells cells = {0};
  Pattern *moved = NULL;
  if (list_centred(&cells, problem, plane, error))
    moved = cells_to_plane(&cells, &problem->rule, problem->start, error);
  bool ran = moved && run_forward(problem, moved, &cells, values, fits, error);
  pattern_free(moved);
  array_free(&cells);
  return ran;
}

/* Copies */

typedef struct {
  const Problem *problem;
  SolutionVisitor *visitor;
  void *context;
  Cells cells;       /* of one period and a generation, from some phase on */
  size_t population; /* the number of those that are in its first generation */
  Variables solution;
} Copies;

static int compare_variables(const void *a, const void *b) {
  return (*(const Variable *)a > *(const Variable *)b) -
         (*(const Variable *)a < *(const Variable *)b);
}

/* Makes the solution of the cells, turned and moved. False unless they are all the cells of their
 * variables, with none that must be dead. */
static bool place_copy(Copies *copies, Orientation orientation, Point by) {
  Variable *items = copies->solution.items;
  items[0] = CELL_ALIVE;
  for (size_t i = 0; i < copies->population; i++) {
    Point at = point_moved(point_turned(copies->cells.items[i].at, orientation), by);
    items[i + 1] = problem_cell(copies->problem, 0, at);
    if (items[i + 1] == CELL_DEAD) return false;
  }
  qsort(items, copies->population + 1, sizeof *items, compare_variables);
  size_t count = 0, cells = 0;
  for (size_t i = 0; i <= copies->population; i++) {
    if (count > 0 && items[i] == items[count - 1]) continue;
    cells += copies->problem->weights[items[i]];
    items[count++] = items[i];
  }
  copies->solution.count = count;
  return cells == copies->population;
}

static bool visit_positions(Copies *copies, Orientation orientation, Error *error) {
  Box box = copies->problem->box, extent = box_turned(cells_bounds(&copies->cells), orientation);
  for (Point by = {box.top - extent.top, 0}; by.row <= box.bottom - extent.bottom; by.row++)
    for (by.column = box.left - extent.left; by.column <= box.right - extent.right; by.column++) {
      if (!interrupt_check(error)) return false;
      if (place_copy(copies, orientation, by) &&
          !copies->visitor(copies->context, &copies->solution, error))
        return false;
    }
  return true;
}

static bool visit_orientations(Copies *copies, Error *error) {
  const Rule *rule = &copies->problem->rule;
  Point wanted = copies->problem->shift, shift = wanted;
  unsigned allowed = turns_allowed(rule);
  for (int thirds = turns_allow_thirds(rule) ? 2 : 0;; thirds--) {
    for (Orientation o = 0; o < ORIENTATIONS; o++) {
      Point turned = point_turned(shift, o);
      if (allowed >> o & 1 && point_equal(turned, wanted) && !visit_positions(copies, o, error))
        return false;
    }
    if (thirds == 0) return true;
    shift = turned_by_a_third(GRID_HEXAGONAL, shift);
    for (size_t i = 0; i < copies->cells.count; i++)
      copies->cells.items[i].at = turned_by_a_third(GRID_HEXAGONAL, copies->cells.items[i].at);
  }
}

static bool visit_phase(Copies *copies, const uint8_t *values, int64_t phase, Error *error) {
  const Problem *problem = copies->problem;
  int64_t period = problem->generations;
  copies->cells.count = copies->solution.count = 0;
  for (int64_t t = phase; t <= phase + period; t++) {
    Point by = t < period ? (Point){0} : problem->shift;
    if (!list_cells(&copies->cells, problem, values, t % period, by, error)) return false;
    if (t == phase) copies->population = copies->cells.count;
  }
  return !allows_population(problem, copies->population) ||
         (array_reserve(&copies->solution, copies->population + 1, error) &&
          visit_orientations(copies, error));
}

bool solution_visit_copies(const Problem *problem, const uint8_t *values, SolutionVisitor *visitor,
                           void *context, Error *error) {
  Copies copies = {.problem = problem, .visitor = visitor, .context = context};
  bool visited = true;
  for (int64_t phase = 0; visited && phase < problem->generations; phase++)
    if (delay_keeps_behaviour(&problem->rule, phase))
      visited = visit_phase(&copies, values, phase, error);
  array_free(&copies.cells);
  array_free(&copies.solution);
  return visited;
}
