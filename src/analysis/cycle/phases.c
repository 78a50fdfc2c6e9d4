/* Sets of cells are kept as patterns, so that memory does not grow with the period. A cell changes
 * if it ever differs from itself a generation later. It has the full period if, for each prime
 * factor q of that, it ever differs from itself a q-th of the period later. */
#include "analysis/cycle/phases.h"

#include "analysis/cells.h"
#include "analysis/turns.h"
#include "base/interrupt.h"
#include "base/primes.h"

static const Point IN_PLACE = {0, 0};

/* Heat and volatility */

/* Adds the cells that live in both patterns, but in different states. */
static bool add_other_states(Pattern *differing, const Pattern *a, const Pattern *b, Error *error) {
  if (a->rule.states == 2) return true;
  Cells cells = {0};
  bool running = cells_of_pattern(&cells, a, error);
  for (size_t i = 0; running && i < cells.count; i++) {
    Cell cell = cells.items[i];
    int state = pattern_state(b, cell.at);
    running = interrupt_check(error) &&
              (state == 0 || state == (int)cell.state || pattern_set(differing, cell.at, 1, error));
  }
  array_free(&cells);
  return running;
}

/* Counts the cells in which two patterns differ, and adds them to `all` unless that is NULL. */
static bool note_differences(const Pattern *a, const Pattern *b, Pattern *all, double *count,
                             Error *error) {
  Pattern *differing = pattern_clone(a, error);
  bool done = differing && cells_blend(differing, b, BLEND_XOR, error) &&
              add_other_states(differing, a, b, error) &&
              (!all || cells_blend(all, differing, BLEND_OR, error));
  if (done) *count += count_to_double(pattern_population(differing));
  pattern_free(differing);
  return done;
}

/* Compares each of the first `phases` with the one `delay` later, as note_differences does. */
static bool compare_phases(const Pattern *pattern, int64_t phases, int64_t delay, Pattern *all,
                           double *count, Error *error) {
  Pattern *now = pattern_clone(pattern, error);
  Pattern *later = now ? pattern_after(pattern, delay, error) : NULL;
  bool running = later != NULL;
  for (int64_t phase = 0; running && phase < phases; phase++)
    running = (phase == 0 ||
               (pattern_advance(now, 1, NULL, error) && pattern_advance(later, 1, NULL, error))) &&
              note_differences(now, later, all, count, error);
  pattern_free(now);
  pattern_free(later);
  return running;
}

/* The cells that in one of the first `phases` differ from themselves `delay` later. */
static Pattern *changing_cells(const Pattern *pattern, int64_t phases, int64_t delay, double *count,
                               Error *error) {
  Pattern *cells = pattern_clone(pattern, error);
  if (cells) pattern_clear(cells);
  return pattern_keep_if(cells && compare_phases(pattern, phases, delay, cells, count, error),
                         cells);
}

/* Takes from the rotor the cells that repeat sooner than the whole. A prime period has none. The
 * last comparisons would wrap around to the first phases, and follow from the others. */
static bool keep_full_period(Pattern *rotor, const Pattern *pattern, int64_t period, Error *error) {
  bool running = true;
  Primes primes = prime_factors(period);
  for (int i = 0; running && i < primes.count && primes.items[i] < period; i++) {
    double ignored = 0;
    int64_t delay = period / primes.items[i];
    Pattern *cells = changing_cells(pattern, period - delay, delay, &ignored, error);
    running = cells && pattern_intersect(rotor, cells, IN_PLACE, error);
    pattern_free(cells);
  }
  return running;
}

/* The cells that ever live are those that live now, and the rotor. */
static bool measure_rotor(const Pattern *pattern, int64_t period, PhaseFigures *figures,
                          Error *error) {
  Pattern *rotor = changing_cells(pattern, period, 1, &figures->heat, error);
  Pattern *envelope = rotor ? pattern_clone(pattern, error) : NULL;
  bool done = envelope && cells_blend(envelope, rotor, BLEND_OR, error);
  if (done) {
    double all = count_to_double(pattern_population(envelope));
    figures->bounds = pattern_bounds(envelope);
    figures->volatility = count_to_double(pattern_population(rotor)) / all;
    done = keep_full_period(rotor, pattern, period, error);
    figures->strict_volatility = count_to_double(pattern_population(rotor)) / all;
  }
  pattern_free(envelope);
  pattern_free(rotor);
  return done;
}

/* Mod */

/* Whether the cells, turned, are those of a pattern with as many, wherever that lies. */
static bool is_turned_copy(const Cells *cells, Orientation orientation, const Pattern *pattern,
                           bool *same, Error *error) {
  const Rule *rule = &pattern->rule;
  Box own = box_moved(box_turned(cells_bounds(cells), orientation),
                      turns_apply(rule, IN_PLACE, orientation));
  Box other = pattern_bounds(pattern);
  Point shift = {other.top - own.top, other.left - own.left};
  *same = box_rows(own) == box_rows(other) && box_columns(own) == box_columns(other) &&
          shift_keeps_behaviour(rule, shift);
  for (size_t i = 0; *same && i < cells->count; i++) {
    if (!interrupt_check(error)) return false;
    Point cell = point_moved(turns_apply(rule, cells->items[i].at, orientation), shift);
    *same = pattern_state(pattern, cell) == (int)cells->items[i].state;
  }
  return true;
}

static bool is_any_copy(const Pattern *phase, const Pattern *pattern, bool *same, Error *error) {
  const Rule *rule = &pattern->rule;
  unsigned allowed = turns_allowed(rule);
  int all_thirds = turns_allow_thirds(rule) ? 3 : 1;
  Cells cells = {0};
  bool running = cells_of_pattern(&cells, phase, error);
  if (running) cells_rebase(&cells, rule);
  for (int thirds = 0; running && !*same && thirds < all_thirds; thirds++) {
    if (thirds > 0) cells_turn_by_a_third(&cells, rule);
    for (Orientation o = 0; running && !*same && o < ORIENTATIONS; o++)
      if (allowed >> o & 1) running = is_turned_copy(&cells, o, pattern, same, error);
  }
  array_free(&cells);
  return running;
}

/* A turned copy does the same, so the mod divides the period. */
static bool measure_mod_and_populations(const Pattern *pattern, int64_t period,
                                        PhaseFigures *figures, Error *error) {
  Count first = pattern_population(pattern);
  Pattern *runner = pattern_clone(pattern, error);
  bool running = runner != NULL, is_copy = false;
  for (int64_t age = 1; running && age < period; age++) {
    running = pattern_advance(runner, 1, NULL, error);
    Count population = pattern_population(runner);
    if (population < figures->least_population) figures->least_population = population;
    if (population > figures->most_population) figures->most_population = population;
    if (!running || is_copy || population != first || first == 0 || period % age != 0) continue;
    if (pattern_topology(pattern) || delay_keeps_behaviour(&pattern->rule, age))
      running = is_any_copy(runner, pattern, &is_copy, error);
    if (is_copy) figures->mod = age;
  }
  pattern_free(runner);
  return running;
}

bool phases_measure(const Pattern *pattern, const Cycle *cycle, PhaseFigures *figures,
                    Error *error) {
  Count population = pattern_population(pattern);
  *figures = (PhaseFigures){population, population, .mod = cycle->period,
                            .bounds = pattern_bounds(pattern), .strict_volatility = 1};
  if (cycle->period == 1 && !cycle_travels(cycle)) return true;
  bool done = measure_mod_and_populations(pattern, cycle->period, figures, error) &&
              (cycle_travels(cycle) || figures->most_population == 0
                   ? compare_phases(pattern, cycle->period, 1, NULL, &figures->heat, error)
                   : measure_rotor(pattern, cycle->period, figures, error));
  figures->heat /= (double)cycle->period;
  return done;
}
