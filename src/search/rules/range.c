#include "search/rules/range.h"

#include "analysis/cycle/cycle.h"
#include "base/interrupt.h"
#include "engine/neighbours.h"
#include "engine/plane/plane.h"

Range range_of_family(Family family) {
  return (Range){family, 0, transition_bit(transitions_of(family)->count) - 2};
}

bool range_check_kind(const Rule *rule, Error *error) {
  return rule->kind == RULE_TWO_STATE ||
         error_set(error, ERROR_INVALID,
                   "rule ranges and the rule search take two-state rules on the nearest cells, "
                   "which '%s' is not",
                   rule_spell(rule));
}

bool range_place_rule(Family family, const Rule *rule, TransitionSet *transitions) {
  *transitions = transitions_in_table(family, &rule->table);
  return rule->kind == RULE_TWO_STATE && transitions_describe(family, &rule->table);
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

/* The range of a pattern
 *
 * Soon nearly all neighbourhoods in a generation have been seen before. To find the others at the
 * kernel's speed, a copy is stepped under a rule in which just those give a live cell. */

typedef struct {
  const Pattern *pattern; /* in the generation that is being looked at */
  Range range;
  Rule unseen; /* the neighbourhoods that would narrow the range */
} Narrowing;

static bool is_empty(const Range *range) { return !range_has(range, range->min); }

static bool can_narrow(const Narrowing *narrowing) {
  return !is_empty(&narrowing->range) &&
         memcmp(&narrowing->unseen.table, &(Table){{0}}, sizeof(Table)) != 0;
}

static void narrow_by_neighbourhood(Range *range, const Rule *rule, unsigned neighbourhood) {
  TransitionSet transition = transition_bit(transitions_of(range->family)->of[neighbourhood]);
  if (rule_lives(rule, neighbourhood))
    range->min |= transition;
  else
    range->max &= ~transition;
}

/* The unseen neighbourhoods are those that live in the pattern's rule but not in the least rule of
 * the range, and those that die in it but not in the greatest. */
static void list_unseen(Narrowing *narrowing) {
  const Range *range = &narrowing->range;
  const Table *own = &narrowing->pattern->rule.table;
  Table min = transitions_to_table(range->family, range->min),
        max = transitions_to_table(range->family, range->max), unseen;
  for (int i = 0; i < NEIGHBOURHOODS / 64; i++)
    unseen.words[i] = (own->words[i] & ~min.words[i]) | (~own->words[i] & max.words[i]);
  rule_init(&narrowing->unseen, &unseen, RING_MOORE, NOTATION_MAP);
}

static bool narrow_by_patch(void *context, const Patch *patch, Error *error) {
  Narrowing *narrowing = context;
  const Pattern *pattern = narrowing->pattern;
  for (int r = 0; r < patch->height; r++) {
    for (uint32_t row = patch->rows[r]; row != 0; row &= row - 1) {
      Point cell = {patch->top + r, patch->left + bits_first(row)};
      narrow_by_neighbourhood(&narrowing->range, &pattern->rule,
                              pattern_neighbourhood(pattern, cell));
    }
  }
  return interrupt_check(error);
}

static bool narrow_by_generation(Narrowing *narrowing, Error *error) {
  Pattern *marked = pattern_clone(narrowing->pattern, error);
  bool done = marked && pattern_set_rule(marked, &narrowing->unseen, error) &&
              pattern_advance(marked, 1, NULL, error) &&
              pattern_visit(marked, pattern_extent(marked), narrow_by_patch, narrowing, error);
  if (done && pattern_population(marked) > 0) list_unseen(narrowing);
  pattern_free(marked);
  return done;
}

/* Looks at the runner's generations from the present one up to, but without, the age `end`. */
static bool narrow_until(Narrowing *narrowing, Pattern *runner, int64_t *age, int64_t end,
                         Error *error) {
  for (; *age < end && can_narrow(narrowing); ++*age)
    if (!interrupt_check(error) || (*age > 0 && !pattern_advance(runner, 1, NULL, error)) ||
        !narrow_by_generation(narrowing, error))
      return false;
  return true;
}

/* After its first repeat a pattern shows nothing new. One is looked for in stretches that double,
 * so that a range which cannot narrow any more ends the run early too. */
static bool narrow(Narrowing *narrowing, Pattern *runner, int64_t generations, Error *error) {
  enum { FIRST_STRETCH = 1000 };
  int64_t age = 0;
  for (int64_t stretch = FIRST_STRETCH;; stretch = age) {
    if (!narrow_until(narrowing, runner, &age, age + min64(stretch, generations - age), error))
      return false;
    if (age == generations || !can_narrow(narrowing)) return true;
    Cycle cycle;
    Limits limits = {min64(age, generations - age), INT64_MAX, INT64_MAX};
    if (!cycle_find_return(runner, limits, &cycle, error)) return false;
    if (cycle.limit == LIMIT_NONE) generations = age + cycle.period;
  }
}

/* The unseen neighbourhoods around a Plane's cells have to lie on it too, so the copy is moved off
 * any edge that it touches. */
static Pattern *copy_off_edges(const Pattern *pattern, Error *error) {
  Box box = pattern_bounds(pattern);
  Point inwards = {(box.top == -COORDINATE_MAX) - (box.bottom == COORDINATE_MAX),
                   (box.left == -COORDINATE_MAX) - (box.right == COORDINATE_MAX)};
  if (inwards.row == 0 && inwards.column == 0) return pattern_clone(pattern, error);
  return (Pattern *)plane_shifted(plane_of(pattern), inwards, error);
}

bool range_of_pattern(const Pattern *pattern, int64_t generations, Family family, Range *range,
                      Error *error) {
  if (!range_check_kind(&pattern->rule, error)) return false;
  if (plane_of(pattern) && rule_has_b0(&pattern->rule))
    return error_set(error, ERROR_INVALID,
                     "under a rule with B0, only a Board has a rule range: use toBoard");
  Pattern *runner = copy_off_edges(pattern, error);
  if (!runner) return false;
  Narrowing narrowing = {.pattern = runner, .range = range_of_family(family)};
  narrowing.range.max |= rule_has_b0(&pattern->rule);
  list_unseen(&narrowing);
  bool done = narrow(&narrowing, runner, generations, error);
  pattern_free(runner);
  if (!done) return false;
  *range = narrowing.range;
  return !is_empty(range) ||
         error_set(error, ERROR_INVALID, "no %s rule evolves this pattern as %s does",
                   family == FAMILY_LIFELIKE ? "lifelike" : "isotropic",
                   rule_spell(&pattern->rule));
}
