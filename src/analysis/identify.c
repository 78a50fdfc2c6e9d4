#include "analysis/identify.h"

#include "analysis/cells.h"
#include "base/interrupt.h"
#include "engine/plane.h"
#include "formats/apgcode.h"

#include <inttypes.h>
#include <stdio.h>

/* apgcodes */

typedef struct {
  bool allowed[ORIENTATIONS];
  bool is_hexagonal; /* each is also tried a sixth and a third of a turn further */
  Cells cells, turned;
  Text best, candidate;
} Contest;

/* The hexagonal grid is skewed onto the square one: east goes to south-east, and that to south. */
static Point turned_by_a_sixth(Point cell) { return (Point){cell.column, cell.column - cell.row}; }

static bool has_sixfold_symmetry(const Rule *rule) {
  if (rule->ring != RING_HEXAGONAL) return false;
  for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
    unsigned turned = 0;
    for (unsigned rest = cells & (RING_HEXAGONAL | AT_CENTRE); rest != 0; rest &= rest - 1) {
      int place = 8 - bits_first(rest);
      Point to = turned_by_a_sixth((Point){place / 3 - 1, place % 3 - 1});
      turned |= neighbourhood_bit((int)to.row, (int)to.column);
    }
    if (rule_lives(rule, turned) != rule_lives(rule, cells)) return false;
  }
  return true;
}

static void contest_start(Contest *contest, const Rule *rule) {
  *contest = (Contest){.is_hexagonal = has_sixfold_symmetry(rule)};
  bool isotropic =
      rule->logic.kind != LOGIC_TABLE || transitions_describe(FAMILY_ISOTROPIC, &rule->table);
  for (Orientation o = 0; o < ORIENTATIONS; o++)
    contest->allowed[o] = isotropic || rule_has_symmetry(rule, o);
}

static void contest_free(Contest *contest) {
  array_free(&contest->cells);
  array_free(&contest->turned);
  array_free(&contest->best);
  array_free(&contest->candidate);
}

static bool beats(const Text *a, const Text *b) {
  if (b->count == 0 || a->count != b->count) return b->count == 0 || a->count < b->count;
  return memcmp(a->items, b->items, a->count) < 0;
}

static bool enter_orientation(Contest *contest, Orientation orientation, Error *error) {
  size_t count = contest->cells.count;
  if (!interrupt_check(error) || !array_reserve(&contest->turned, count, error)) return false;
  for (size_t i = 0; i < count; i++)
    contest->turned.items[i] = point_turned(contest->cells.items[i], orientation);
  contest->candidate.count = 0;
  if (!apgcode_encode(contest->turned.items, count, &contest->candidate, error)) return false;
  if (beats(&contest->candidate, &contest->best)) {
    Text former = contest->best;
    contest->best = contest->candidate;
    contest->candidate = former;
  }
  return true;
}

static bool enter_orientations(Contest *contest, Error *error) {
  Cells *cells = &contest->cells;
  if (cells->count > 0) cells_rebase(cells);
  for (int sixths = 0; sixths < (contest->is_hexagonal ? 3 : 1); sixths++) {
    for (size_t i = 0; sixths > 0 && i < cells->count; i++)
      cells->items[i] = turned_by_a_sixth(cells->items[i]);
    for (Orientation o = 0; o < ORIENTATIONS; o++)
      if (contest->allowed[o] && !enter_orientation(contest, o, error)) return false;
  }
  return true;
}

static bool enter_phases(Contest *contest, Pattern *runner, int64_t period, Error *error) {
  for (int64_t phase = 0; phase < period; phase++) {
    if (phase > 0 && !pattern_advance(runner, 1, NULL, error)) return false;
    if (box_longer_side(pattern_bounds(runner)) > APGCODE_MAX_SIZE) continue;
    if (!cells_of_pattern(&contest->cells, runner, error) || !enter_orientations(contest, error))
      return false;
  }
  return true;
}

static bool spell_apgcode(const Pattern *plane, const Cycle *cycle, const Text *body, Text *apgcode,
                          Error *error) {
  const char *kind = cycle_travels(cycle) ? "xq" : cycle->period > 1 ? "xp" : "xs";
  int64_t number = kind[1] == 's' ? (int64_t)pattern_population(plane) : cycle->period;
  char prefix[24];
  int length = snprintf(prefix, sizeof prefix, "%s%" PRId64 "_", kind, number);
  return text_append(apgcode, prefix, (size_t)length, error) &&
         text_append(apgcode, body->items, body->count, error);
}

bool identify_apgcode(const Pattern *plane, const Cycle *cycle, Text *apgcode, Error *error) {
  Contest contest;
  contest_start(&contest, &plane->rule);
  apgcode->count = 0;
  Pattern *runner = pattern_clone(plane, error);
  bool done =
      runner && enter_phases(&contest, runner, cycle->period, error) &&
      (contest.best.count == 0 || spell_apgcode(plane, cycle, &contest.best, apgcode, error));
  pattern_free(runner);
  contest_free(&contest);
  return done;
}

static bool find_apgcode(const Pattern *pattern, Identity *identity, Error *error) {
  if (plane_of(pattern))
    return identify_apgcode(pattern, &identity->cycle, &identity->apgcode, error);
  if (rule_has_b0(&pattern->rule)) return true;
  int64_t side = box_longer_side(pattern_extent(pattern));
  Limits limits = {identity->cycle.period, (int64_t)identity->most_population, side};
  Cycle cycle;
  Pattern *plane = (Pattern *)plane_from(pattern, error);
  bool done = plane && cycle_find_return(plane, limits, &cycle, error);
  if (done && cycle.limit == LIMIT_NONE && cycle.period == identity->cycle.period &&
      !cycle_travels(&cycle))
    done = identify_apgcode(plane, &cycle, &identity->apgcode, error);
  pattern_free(plane);
  return done;
}

/* Figures over one period */

static bool measure_step(Pattern *runner, Identity *identity, Error *error) {
  Count population = pattern_population(runner);
  if (population < identity->least_population) identity->least_population = population;
  if (population > identity->most_population) identity->most_population = population;
  Pattern *changes = pattern_clone(runner, error);
  bool done = changes && pattern_advance(runner, 1, NULL, error) &&
              pattern_paste(changes, runner, (Point){0, 0}, BLEND_XOR, error);
  if (done) identity->heat += count_to_double(pattern_population(changes));
  pattern_free(changes);
  return done;
}

static bool measure(Pattern *runner, Identity *identity, Error *error) {
  identity->least_population = UINT64_MAX;
  identity->most_population = 0;
  identity->heat = 0;
  for (int64_t phase = 0; phase < identity->cycle.period; phase++)
    if (!measure_step(runner, identity, error)) return false;
  identity->heat /= (double)identity->cycle.period;
  return true;
}

static Kind kind_of(const Identity *identity) {
  if (identity->most_population == 0) return KIND_EMPTY;
  return cycle_travels(&identity->cycle) ? KIND_SPACESHIP
         : identity->cycle.period > 1    ? KIND_OSCILLATOR
                                         : KIND_STILL;
}

bool identify(const Pattern *pattern, Limits limits, Identity *identity, Error *error) {
  identity->kind = KIND_UNKNOWN;
  if (!cycle_find(pattern, limits, &identity->cycle, error)) return false;
  if (identity->cycle.limit != LIMIT_NONE) return true;
  Pattern *runner = pattern_after(pattern, identity->cycle.start, error);
  bool done = runner && measure(runner, identity, error) && find_apgcode(runner, identity, error);
  pattern_free(runner);
  if (done) identity->kind = kind_of(identity);
  return done;
}
