#include "search/rules/range.h"

#include "analysis/cycle.h"
#include "analysis/survey.h"
#include "base/interrupt.h"

Range range_of_family(Family family) {
  return (Range){family, 0, transition_bit(transitions_of(family)->count) - 2};
}

bool range_place_rule(Family family, const Rule *rule, TransitionSet *transitions) {
  *transitions = transitions_in_table(family, &rule->table);
  return transitions_describe(family, &rule->table);
}

int range_freedom(const Range *range) {
  TransitionSet open = range->max & ~range->min;
  return bits_count((uint64_t)open) + bits_count((uint64_t)(open >> 64));
}

TransitionSet range_draw(const Range *range, Random *random) {
  TransitionSet bits = random_next(random);
  bits |= (TransitionSet)random_next(random) << 64;
  return range->min | (bits & range->max);
}

static bool note_sight(void *used, const Sight *sight, Error *error) {
  (void)error;
  bits_set(((Table *)used)->words, sight->neighbourhood, true);
  return true;
}

static bool note_board(const Pattern *board, Table *used, Error *error) {
  Box box = pattern_extent(board);
  for (Point at = {0, 0}; at.row <= box.bottom; at.row++) {
    for (at.column = 0; at.column <= box.right; at.column++) {
      if (!interrupt_check(error)) return false;
      bits_set(used->words, pattern_neighbourhood(board, at), true);
    }
  }
  return true;
}

static bool note_generations(Pattern *runner, int64_t generations, Table *used, Error *error) {
  Cells cells = {0};
  bool running = true;
  for (; running && generations > 0; generations--) {
    running = pattern_topology(runner) ? note_board(runner, used, error)
                                       : cells_of_pattern(&cells, runner, error) &&
                                             survey(&cells, note_sight, used, error);
    running = running && (generations == 1 || pattern_advance(runner, 1, NULL, error));
  }
  array_free(&cells);
  return running;
}

/* After its first repeat a pattern shows nothing new, which is worth finding out for a long run. */
static bool shorten(const Pattern *pattern, int64_t *generations, Error *error) {
  enum { LONG_RUN = 1000 };
  Cycle cycle;
  if (*generations < LONG_RUN) return true;
  if (!cycle_find(pattern, (Limits){*generations / 2, INT64_MAX, INT64_MAX}, &cycle, error))
    return false;
  if (cycle.limit == LIMIT_NONE) *generations = cycle.start + cycle.period;
  return true;
}

bool range_of_pattern(const Pattern *pattern, int64_t generations, Family family, Range *range,
                      Error *error) {
  Table used = {{0}}, lives, dies;
  Pattern *runner = pattern_clone(pattern, error);
  bool done = runner && shorten(pattern, &generations, error) &&
              note_generations(runner, generations, &used, error);
  pattern_free(runner);
  if (!done) return false;
  for (int i = 0; i < NEIGHBOURHOODS / 64; i++) {
    lives.words[i] = used.words[i] & pattern->rule.table.words[i];
    dies.words[i] = used.words[i] & ~pattern->rule.table.words[i];
  }
  TransitionSet allowed = range_of_family(family).max | rule_has_b0(&pattern->rule);
  *range = (Range){family, transitions_in_table(family, &lives),
                   allowed & ~transitions_in_table(family, &dies)};
  return range_has(range, range->min) ||
         error_set(error, ERROR_INVALID, "no %s rule evolves this pattern as %s does",
                   family == FAMILY_LIFELIKE ? "lifelike" : "isotropic",
                   rule_spell(&pattern->rule).text);
}
