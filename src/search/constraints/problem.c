/* A problem is drafted as disjoint sets of the constants and the cells, in which equal things are
 * joined. Each set then becomes a variable. */
#include "search/constraints/problem.h"

#include "analysis/spacetime.h"
#include "base/interrupt.h"
#include "base/primes.h"
#include "base/sets.h"
#include "search/two_states.h"

#include <stdlib.h>

enum {
  MOST_CELLS = 1 << 21,
  BYTES_PER_CELL = 200, /* with the backtracker's lists */
  NARROW_FRONT = 36,    /* cells in a line of the scan, over all generations of a period */
};

typedef struct {
  Problem *problem;
  Sets sets;
  Variable *numbers;    /* by the least member of a set, its variable, or 0 until it has one */
  const Problem *whole; /* the problem of which it is a sub-box, or NULL */
  Point corner;         /* of that sub-box */
} ProblemDraft;

static uint32_t member(const ProblemDraft *draft, int64_t generation, Point at) {
  if (!box_has(draft->problem->box, at)) return CELL_DEAD;
  return FIRST_VARIABLE + (uint32_t)problem_index(draft->problem, generation, at);
}

static void join(const ProblemDraft *draft, int64_t generation, Point at, uint32_t other) {
  sets_join(&draft->sets, member(draft, generation, at), other);
}

static bool check_size(double rows, double columns, int64_t generations, Error *error) {
  double cells = (rows + 2) * (columns + 2) * ((double)generations + 1);
  if (!budget_admits(cells * BYTES_PER_CELL, error)) return false;
  if (cells <= MOST_CELLS) return true;
  return error_set(error, ERROR_INVALID,
                   "the problem is too large: its generations have %.0f cells, and the limit is %d",
                   cells, MOST_CELLS);
}

static bool draft_start(ProblemDraft *draft, Error *error) {
  Problem *problem = draft->problem;
  size_t members = FIRST_VARIABLE + (size_t)(problem_area(problem) * (problem->generations + 1));
  problem->variables = FIRST_VARIABLE;
  return sets_reset(&draft->sets, members, error) &&
         (draft->numbers = budget_calloc(members * sizeof(Variable), error)) &&
         (problem->cells = budget_calloc(members * sizeof(Variable), error)) &&
         (problem->weights = budget_calloc(members * sizeof(uint32_t), error));
}

static void draft_free(ProblemDraft *draft) {
  array_free(&draft->sets);
  budget_free(draft->numbers);
}

/* Gives the cell its variable, which is the next one if its set has none yet. */
static void number_cell(const ProblemDraft *draft, int64_t generation, Point at) {
  Problem *problem = draft->problem;
  if (!box_has(problem_box(problem, generation), at)) return;
  uint32_t set = sets_find(&draft->sets, member(draft, generation, at));
  if (set >= FIRST_VARIABLE && !draft->numbers[set]) draft->numbers[set] = problem->variables++;
  Variable variable = set < FIRST_VARIABLE ? set : draft->numbers[set];
  problem->cells[problem_index(problem, generation, at)] = variable;
  if (generation == 0) problem->weights[variable]++;
}

/* The nth of `count` places from `first` on, beginning with the front of what moves by `shift`. */
static int64_t from_front(int64_t first, int64_t count, int64_t shift, int64_t n) {
  return shift > 0 ? first + count - 1 - n : first + n;
}

/* Numbers the cells line by line. A search that begins at a ship's back is hundreds of times slower
 * than one from its front. */
static bool number_cells(const ProblemDraft *draft, Error *error) {
  const Problem *problem = draft->problem;
  Orientation turn = problem->scans_by_columns ? TRANSPOSE : 0;
  Box box = box_turned(problem->box, turn);
  Point shift = point_turned(problem->shift, turn);
  for (int64_t line = 0; line < box_rows(box); line++)
    for (int64_t n = 0; n < box_columns(box); n++) {
      Point at = {from_front(box.top, box_rows(box), shift.row, line),
                  from_front(box.left, box_columns(box), shift.column, n)};
      for (int64_t t = 0; t <= problem->generations; t++)
        number_cell(draft, t, point_turned(at, turn));
      if (!interrupt_check(error)) return false;
    }
  return true;
}

static RuleUse use_at(const Problem *problem, int64_t generation, Point at) {
  RuleUse use = {.parity = rule_strobes(&problem->rule) && (problem->start + generation) % 2};
  for (int place = 0; place < OUTCOME; place++) {
    Point neighbour = {at.row + 1 - place / 3, at.column + 1 - place % 3};
    use.places[place] = problem_cell(problem, generation, neighbour);
  }
  use.places[OUTCOME] = problem_cell(problem, generation + 1, at);
  return use;
}

/* Turns a point as a part of a box at (0, 0). */
static Point turned_in_box(Box box, Point at, Orientation orientation) {
  Box turned = box_turned(box, orientation);
  return point_moved(point_turned(at, orientation), (Point){-turned.top, -turned.left});
}

/* Whether one of these symmetries takes the point to an earlier one. */
static bool has_earlier_image(Box box, Point at, unsigned symmetries) {
  for (Orientation o = 1; o < ORIENTATIONS; o++)
    if (symmetries >> o & 1 && point_precedes(turned_in_box(box, at, o), at)) return true;
  return false;
}

/* `symmetries` hold in all generations, so that one use stands for its images. */
static bool list_uses(Problem *problem, unsigned symmetries, Error *error) {
  for (int64_t t = 0; t < problem->generations; t++) {
    Box box = problem->is_open ? problem_box(problem, t + 1) : box_grown(problem->box, 1);
    for (Point at = {box.top, 0}; at.row <= box.bottom; at.row++)
      for (at.column = box.left; at.column <= box.right; at.column++) {
        if (has_earlier_image(problem->box, at, symmetries)) continue;
        if (!interrupt_check(error) || !array_push(&problem->uses, use_at(problem, t, at), error))
          return false;
      }
  }
  return true;
}

/* Patterns that repeat */

/* Those of the query's symmetries that the rule hands on to later generations. */
static unsigned lasting_symmetries(const RepeatQuery *query) {
  unsigned lasting = 0;
  for (Orientation o = 1; o < ORIENTATIONS; o++)
    if (query->symmetries >> o & 1 && rule_has_symmetry(&query->rule, o)) lasting |= 1U << o;
  return lasting;
}

static void join_images(const ProblemDraft *draft, int64_t generation, Point at,
                        unsigned symmetries) {
  for (Orientation o = 1; o < ORIENTATIONS; o++)
    if (symmetries >> o & 1)
      join(draft, generation, at,
           member(draft, generation, turned_in_box(draft->problem->box, at, o)));
}

static bool is_alive_in(const Pattern *pattern, Point at) {
  return pattern && box_has(pattern_extent(pattern), at) && pattern_get(pattern, at);
}

static bool join_repeats(const ProblemDraft *draft, const RepeatQuery *query, unsigned lasting,
                         Error *error) {
  Point back = point_negated(query->shift);
  for (int64_t i = 0; i < problem_area(draft->problem); i++) {
    Point at = problem_point(draft->problem, i);
    join(draft, 0, at, member(draft, query->period, point_moved(at, query->shift)));
    join(draft, query->period, at, member(draft, 0, point_moved(at, back)));
    if (is_alive_in(query->alive, at)) join(draft, 0, at, CELL_ALIVE);
    if (is_alive_in(query->dead, at)) join(draft, 0, at, CELL_DEAD);
    if (draft->whole) {
      Variable outer = problem_cell(draft->whole, 0, point_moved(at, draft->corner));
      if (outer < FIRST_VARIABLE) join(draft, 0, at, outer);
    }
    for (int64_t t = 0; t <= query->period; t++) {
      join_images(draft, t, at, t == 0 ? query->symmetries : lasting);
      if (!interrupt_check(error)) return false;
    }
  }
  return true;
}

/* A pattern that repeats sooner does so after a whole fraction of the period and of the shift. */
static bool list_early_repeats(Problem *problem, Error *error) {
  Point shift = problem->shift;
  int64_t divisor = common_divisor(llabs(shift.row), llabs(shift.column));
  Primes primes = prime_factors(common_divisor(problem->generations, divisor));
  for (int i = 0; i < primes.count; i++) {
    int64_t prime = primes.items[i];
    EarlyRepeat repeat = {problem->generations / prime, {shift.row / prime, shift.column / prime}};
    if (delay_keeps_behaviour(&problem->rule, repeat.generation) &&
        !array_push(&problem->early_repeats, repeat, error))
      return false;
  }
  return true;
}

/* Chooses the direction in which the lines are shorter, and for a tie the way that a ship goes. */
static void choose_scan(Problem *problem, const RepeatQuery *query, unsigned lasting) {
  int64_t row = lasting >> FLIP_COLUMNS & 1 ? ceil_div(query->columns, 2) : query->columns;
  int64_t column = lasting >> FLIP_ROWS & 1 ? ceil_div(query->rows, 2) : query->rows;
  problem->is_narrow = min64(row, column) * query->period <= NARROW_FRONT;
  problem->scans_by_columns =
      row != column ? column < row : llabs(query->shift.column) > llabs(query->shift.row);
}

static bool check_repeats(const RepeatQuery *query, Error *error) {
  if (!check_two_state_rule(&query->rule, error)) return false;
  if (query->symmetries >> TRANSPOSE && query->rows != query->columns)
    return error_set(error, ERROR_INVALID,
                     "a quarter turn or a diagonal mirror needs as many rows as columns");
  Box box = box_at(0, 0, query->rows, query->columns);
  if (query->alive && !box_covers(box, pattern_bounds(query->alive)))
    return error_set(error, ERROR_INVALID, "alive has a live cell outside the box");
  return check_size((double)query->rows, (double)query->columns, query->period, error);
}

/* Whether it can be seen without a search that there is no such pattern. */
static bool is_hopeless(const RepeatQuery *query) {
  Point far = {llabs(query->shift.row), llabs(query->shift.column)};
  return far.row >= query->rows || far.column >= query->columns ||
         shift_length(far) > query->period || !delay_keeps_behaviour(&query->rule, query->period) ||
         max64(query->min_population, 1) >
             min64(query->max_population, query->rows * query->columns);
}

static bool draft_repeats(ProblemDraft *draft, const RepeatQuery *query, Error *error) {
  Problem *problem = draft->problem;
  unsigned lasting = lasting_symmetries(query);
  choose_scan(problem, query, lasting);
  if (!draft_start(draft, error) || !join_repeats(draft, query, lasting, error)) return false;
  problem->is_contradictory = sets_find(&draft->sets, CELL_ALIVE) == CELL_DEAD;
  return problem->is_contradictory ||
         (number_cells(draft, error) && list_uses(problem, lasting, error) &&
          list_early_repeats(problem, error));
}

static bool fill_repeats(ProblemDraft draft, const RepeatQuery *query, Error *error) {
  Problem *problem = draft.problem;
  if (!check_repeats(query, error)) return false;
  *problem = (Problem){.rule = query->rule,
                       .generations = query->period,
                       .box = box_at(0, 0, query->rows, query->columns),
                       .shift = query->shift,
                       .symmetries = query->symmetries,
                       .min_population = max64(query->min_population, 1),
                       .max_population = query->max_population,
                       .part = query->part,
                       .parts = query->parts,
                       .is_contradictory = is_hopeless(query)};
  definition_hold(problem->rule.definition);
  bool made = problem->is_contradictory || draft_repeats(&draft, query, error);
  draft_free(&draft);
  return made;
}

bool problem_of_repeats(Problem *problem, const RepeatQuery *query, Error *error) {
  return fill_repeats((ProblemDraft){.problem = problem}, query, error);
}

bool problem_of_sub_box(Problem *problem, const Problem *whole, Box sub_box, Error *error) {
  RepeatQuery query = {.rule = whole->rule,
                       .rows = box_rows(sub_box),
                       .columns = box_columns(sub_box),
                       .period = whole->generations,
                       .shift = whole->shift,
                       .symmetries = whole->symmetries,
                       .min_population = whole->min_population,
                       .max_population = whole->max_population,
                       .parts = 1};
  ProblemDraft draft = {.problem = problem, .whole = whole, .corner = {sub_box.top, sub_box.left}};
  return fill_repeats(draft, &query, error);
}

/* Ancestors */

/* Whether the target is a Board whose true states are the opposite of a Plane's cells. */
static bool is_inverted(const Pattern *target) {
  return pattern_topology(target) && rule_background_is_alive(&target->rule, target->generation);
}

static bool join_target(const ProblemDraft *draft, const Pattern *target, Error *error) {
  const Problem *problem = draft->problem;
  for (int64_t i = 0; i < problem_area(problem); i++) {
    Point at = problem_point(problem, i);
    bool lives =
        box_has(pattern_extent(target), at) && pattern_get(target, at) != is_inverted(target);
    join(draft, problem->generations, at, lives ? CELL_ALIVE : CELL_DEAD);
    if (!interrupt_check(error)) return false;
  }
  return true;
}

bool problem_of_ancestors(Problem *problem, const AncestorQuery *query, Error *error) {
  const Pattern *target = query->target;
  bool is_whole_board = pattern_topology(target) && (query->is_open || is_inverted(target));
  Box core = is_whole_board ? pattern_extent(target) : pattern_bounds(target);
  if (box_is_empty(core)) core = box_at(0, 0, 1, 1);
  int64_t margin = query->is_open ? query->generations : query->margin;
  if (!check_two_state_rule(&target->rule, error) ||
      !check_size((double)box_rows(core) + 2 * (double)margin,
                  (double)box_columns(core) + 2 * (double)margin, query->generations, error))
    return false;
  if (!box_covers(BOX_ALL, box_grown(core, margin + query->generations)))
    return pattern_refuse_leaving(error);
  *problem =
      (Problem){.rule = target->rule,
                .start = earlier_generation(&target->rule, target->generation, query->generations),
                .generations = query->generations,
                .box = box_grown(core, margin),
                .is_open = query->is_open,
                .max_population = query->max_population,
                .parts = 1,
                .scans_by_columns = box_columns(core) > box_rows(core)};
  definition_hold(problem->rule.definition);
  ProblemDraft draft = {.problem = problem};
  bool made = draft_start(&draft, error) && join_target(&draft, target, error) &&
              number_cells(&draft, error) && list_uses(problem, 0, error);
  draft_free(&draft);
  return made;
}

void problem_free(Problem *problem) {
  definition_release(problem->rule.definition);
  budget_free(problem->cells);
  budget_free(problem->weights);
  array_free(&problem->uses);
  array_free(&problem->early_repeats);
}

static bool makes_repeat(const Problem *problem, EarlyRepeat repeat, const uint8_t *values) {
  Box box = problem_compared_box(problem, repeat);
  for (Point at = {box.top, 0}; at.row <= box.bottom; at.row++)
    for (at.column = box.left; at.column <= box.right; at.column++)
      if (values[problem_cell(problem, 0, at)] !=
          values[problem_repeated_cell(problem, repeat, at)])
        return false;
  return true;
}

bool problem_repeats_early(const Problem *problem, const uint8_t *values) {
  for (size_t i = 0; i < problem->early_repeats.count; i++)
    if (makes_repeat(problem, problem->early_repeats.items[i], values)) return true;
  return false;
}

bool problem_part_holds(const Problem *problem, const uint8_t *values) {
  Variable first = problem->variables, second = problem->variables;
  int rank = 0;
  for (Variable v = FIRST_VARIABLE; v < problem->variables && rank < PART_SECOND_RANK; v++) {
    if (values[v] != CELL_ALIVE) continue;
    if (++rank == PART_FIRST_RANK) first = v;
    if (rank == PART_SECOND_RANK) second = v;
  }
  return problem_has_in_part(problem, first, second);
}
