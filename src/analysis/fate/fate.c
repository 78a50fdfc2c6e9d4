/* Examining the ash, or proving growth, gives a sure answer but costs as much as hundreds of
 * generations. So the population is sampled, and they are tried when the samples suggest them. The
 * ash is also examined now and then regardless. While examinations fail they grow further apart,
 * and look further ahead. */
#include "analysis/fate/fate.h"

#include "analysis/fate/pace.h"
#include "engine/kernel/kernel.h"
#include "engine/plane/squares.h"

#include <math.h>

enum {
  STRIDE = LONE_SHIP_STRIDE, /* generations between decisions */
  FINE_GAP = 4,              /* between samples, unless shortcuts are taken */
  SHIP_GAP = 4 * STRIDE,     /* between looks for ships that have left */
  LONGEST_LAG = 20,          /* The population is compared with up to this many strides before. */
  SHORTEST_LOOK = 2,         /* generations that an examination looks ahead */
  LONGEST_BLIND_LOOK = 1024, /* for one that no repeat has prompted */
  FIRST_PROOF = 512,         /* the age from which growth is looked for */
};

_Static_assert((int)STRIDE == (int)PLANE_STRIDE,
               "pace_advance tries the tree only for that stride");
_Static_assert(STRIDE % FINE_GAP == 0, "each decision has a sample of its own generation");

/* Checkpoints come at ever longer intervals, from the age FIRST_CHECKPOINT, or from AGE_PER_SIZE
 * times the pattern's size if that is later. From FIRST_BLIND_EXAMINATION, which few soups reach,
 * each examines the ash without a repeat. */
enum { FIRST_CHECKPOINT = 4096, AGE_PER_SIZE = 16, FIRST_BLIND_EXAMINATION = 12000 };

typedef struct {
  Fate *fate;
  const Shortcuts *shortcuts;
  LimitCheck check;
  bool is_over;
  int32_t repeats[LONGEST_LAG]; /* at [lag - 1]: the strides in a row that ended as at that lag */
  int64_t look, pause;          /* of the next examination, and after it */
  int64_t next_examination, next_checkpoint, next_proof;
  Pace pace;
} FateRun;

static void end_run(FateRun *run, FateKind kind, Limit limit) {
  run->is_over = true;
  run->fate->kind = kind;
  run->fate->limit = limit;
}

static Count population_of(const Fate *fate) {
  return pattern_population(fate->pattern) + lone_ships_population(&fate->lone);
}

/* Growth */

bool fate_prove_growth(Fate *fate, int64_t period, int64_t effort, Error *error) {
  bool done = lone_ships_put_back(&fate->lone, fate->pattern, error) &&
              growth_show(fate->pattern, period, effort, &fate->growth, error) &&
              (!fate->growth.is_shown ||
               source_describe(fate->pattern, &fate->growth, &fate->source, error));
  fate->source.cycle.start = fate->age;
  return done;
}

/* The limit that the population will hit first, if it goes on growing as in the last period. */
static Limit limit_ahead(const FateRun *run, int64_t period) {
  const Populations *populations = &run->fate->populations;
  double now = (double)populations_before(populations, 0),
         gain = now - (double)populations_before(populations, period);
  double periods_left = (double)(run->check.limits.generations - run->fate->age) / (double)period;
  return now + gain * periods_left > (double)run->check.limits.population ? LIMIT_POPULATION
                                                                          : LIMIT_GENERATIONS;
}

/* The cells may need a multiple of the population's period to repeat. Multiples are tried for about
 * as long as the run has taken so far. */
static bool look_for_growth(FateRun *run, Error *error) {
  Fate *fate = run->fate;
  int64_t period = populations_period(&fate->populations, true);
  run->next_proof = fate->age + fate->age / 3;
  if (period == 0 || population_of(fate) > FATE_MOST_CELLS) return true;
  if (!fate_prove_growth(fate, period, fate->age, error)) return false;
  fate->growth_period = fate->growth.period;
  if (fate->growth.is_shown) end_run(run, FATE_GROWTH, limit_ahead(run, period));
  return true;
}

/* Ash */

/* The shortest period at which the strides end with the same populations convincingly, or 0. */
static int64_t note_repeats(FateRun *run) {
  const Populations *populations = &run->fate->populations;
  const int64_t *latest = populations->samples.items + populations->samples.count - 1;
  int64_t per_stride = STRIDE / populations->gap, shortest = 0;
  for (int64_t lag = min64((latest - populations->samples.items) / per_stride, LONGEST_LAG);
       lag > 0; lag--) {
    int32_t *repeats = &run->repeats[lag - 1];
    *repeats = *latest == latest[-lag * per_stride] ? (int32_t)min64(*repeats + 1, INT16_MAX) : 0;
    if (*repeats > lag) shortest = lag * STRIDE;
  }
  return shortest;
}

static int64_t steady_generations_left(const FateRun *run) {
  return run->shortcuts ? run->shortcuts->steady_generations - (int64_t)run->repeats[0] * STRIDE
                        : INT64_MAX;
}

static bool examine(FateRun *run, int64_t likely_period, Error *error) {
  enum { PERIODS_PER_LOOK = 4, LEAST_PERIOD = 32 };
  Fate *fate = run->fate;
  AshOptions options = {
      run->look, max64(max64(PERIODS_PER_LOOK * run->look, likely_period), LEAST_PERIOD), false};
  Prediction prediction;
  if (!(run->look == SHORTEST_LOOK ? lone_ships_keep_safe
                                   : lone_ships_put_back)(&fate->lone, fate->pattern, error) ||
      !ash_examine(&fate->ash, fate->pattern, &(Objects){fate->lone.ships, fate->lone.count, 0},
                   options, &prediction, error))
    return false;
  if (prediction == NEVER_MEET || (prediction == MAY_MEET && steady_generations_left(run) <= 0))
    end_run(run, FATE_ASH, LIMIT_NONE);
  if (prediction == UNCLEAR) run->look = max64(SHORTEST_LOOK, min64(3 * run->look, fate->age / 4));
  if (prediction == MAY_MEET) run->pause = min64(run->pause, steady_generations_left(run));
  run->next_examination = fate->age + run->pause;
  run->pause = min64(2 * run->pause, STRIDE + fate->age / 2);
  return true;
}

/* The last examination looks far enough for a period that the whole run has shown. The cells may
 * take a small multiple of the population's. */
static int64_t blind_look(const FateRun *run, bool is_last) {
  enum { SHARE_OF_AGE = 16, MULTIPLE = 4 };
  const Fate *fate = run->fate;
  int64_t period = is_last && !run->shortcuts ? populations_period(&fate->populations, false) : 0;
  return max64(max64(SHORTEST_LOOK, MULTIPLE * period),
               min64(fate->age / SHARE_OF_AGE, LONGEST_BLIND_LOOK));
}

static bool look_for_ash(FateRun *run, bool is_checkpoint, bool is_last, Error *error) {
  Fate *fate = run->fate;
  int64_t period = note_repeats(run);
  bool is_due = is_last || (is_checkpoint && fate->age >= FIRST_BLIND_EXAMINATION &&
                            !populations_are_rising(&fate->populations));
  if (period == 0) {
    run->look = is_due ? blind_look(run, is_last) : SHORTEST_LOOK;
    run->pause = STRIDE;
  }
  if (is_due) return examine(run, fate->age, error);
  return period == 0 || fate->age < run->next_examination || examine(run, period, error);
}

/* The run */

/* Ends the run if the pattern is beyond a limit on population or size. */
static bool check_limits(FateRun *run, Error *error) {
  Fate *fate = run->fate;
  if (fate->age > run->check.size_is_safe_until &&
      !lone_ships_put_back(&fate->lone, fate->pattern, error))
    return false;
  Limit limit = limit_check_exceeded(&run->check, fate->pattern, population_of(fate));
  if (limit != LIMIT_NONE) end_run(run, FATE_LIMIT, limit);
  return true;
}

static bool take_shortcuts(FateRun *run, Error *error) {
  Fate *fate = run->fate;
  if (!run->shortcuts->may_give_up(fate, error)) return false;
  run->is_over = fate->limit != LIMIT_NONE;
  if (!plane_field(plane_of(fate->pattern))) pace_try_tree(&run->pace, fate->pattern);
  return true;
}

static bool decide(FateRun *run, Error *error) {
  int64_t age = run->fate->age;
  bool is_last = age == run->check.limits.generations, is_checkpoint = age >= run->next_checkpoint;
  if (is_checkpoint) run->next_checkpoint = age + age / 2;
  if (!check_limits(run, error)) return false;
  if (run->is_over) return true;
  if (run->shortcuts ? is_checkpoint && !is_last && !take_shortcuts(run, error)
                     : (age >= run->next_proof || (is_last && age % FINE_GAP == 0)) &&
                           !look_for_growth(run, error))
    return false;
  if (!run->is_over && !look_for_ash(run, is_checkpoint, is_last, error)) return false;
  if (is_last && !run->is_over) end_run(run, FATE_LIMIT, LIMIT_GENERATIONS);
  return true;
}

static bool take_ships_and_field(Fate *fate, Error *error) {
  if (fate->age > SHIP_GAP && !lone_ships_take(&fate->lone, fate->pattern, &fate->ash.cache, error))
    return false;
  const Rule *rule = &fate->pattern->rule;
  if (!field_suits(rule)) return true;
  if (!fate->field || fate->field->states != rule->states) {
    budget_free(fate->field);
    fate->field = field_new(kernel_current()->lanes, rule->states, error);
  }
  return fate->field && plane_borrow_field(plane_of(fate->pattern), fate->field, error);
}

/* Goes on to the next decision, and takes the samples on the way. Where light is fast, a pattern
 * could swell far beyond the limit on its population by then, so that is checked more often. */
static bool advance(FateRun *run, Error *error) {
  Fate *fate = run->fate;
  int64_t end = fate->age + min64(run->check.limits.generations - fate->age, STRIDE),
          gap = fate->populations.gap;
  int64_t longest = ceil_div(STRIDE, light_speed(&fate->pattern->rule));
  if (fate->age % SHIP_GAP == 0 && !take_ships_and_field(fate, error)) return false;
  if (!lone_ships_advance(&fate->lone, fate->pattern, end - fate->age, error)) return false;
  while (fate->age < end) {
    int64_t step = min64(min64(longest, gap - fate->age % gap), end - fate->age);
    if (!pace_advance(&run->pace, fate->pattern, step, error)) return false;
    fate->age += step;
    Count population = population_of(fate);
    if ((fate->age % gap == 0 || fate->age == end) &&
        !populations_add(&fate->populations, (int64_t)population, error))
      return false;
    if (longest < STRIDE && population > (Count)run->check.limits.population) break;
  }
  return true;
}

/* The age at which the run will have done `cheap_work`, if its population rises in proportion. */
static int64_t cheap_age(const Fate *fate) {
  const double cheap_work = 0x1p28; /* cells times generations, in a rule such as Life */
  const Rule *rule = &fate->pattern->rule;
  double speed = (double)light_speed(rule), cost = speed * speed * (rule->states - 1);
  double work = cost * (count_to_double(population_of(fate)) + 1) * (double)(fate->age + 1);
  return (int64_t)((double)fate->age * sqrt(cheap_work / work));
}

/* A puffer with a long period passes the limit on cells before it has shown that period. So a run
 * whose population suggests a source is extended, to 1.5 times its age or to its cheap_age,
 * whichever is later. If no source is found, the pattern is put back as it was at the limit. */
static bool follow_source(FateRun *run, int64_t most_cells, Error *error) {
  Fate *fate = run->fate;
  Limits *limits = &run->check.limits;
  int64_t age = fate->age;
  Pattern *at_limit = pattern_clone(fate->pattern, error);
  limits->population = most_cells;
  limits->generations =
      min64(limits->generations, round_up(max64(age + age / 2, cheap_age(fate)), STRIDE));
  run->is_over = false;
  bool running = at_limit != NULL;
  while (running && !run->is_over && fate->age < limits->generations) {
    running = advance(run, error) && check_limits(run, error);
    if (!running || run->is_over ||
        (fate->age < run->next_proof && fate->age < limits->generations))
      continue;
    running = look_for_growth(run, error);
    run->is_over |= !populations_suggest_source(&fate->populations);
  }
  bool has_source = running && fate->source.kind != SOURCE_NONE;
  end_run(run, has_source ? FATE_GROWTH : FATE_LIMIT, LIMIT_POPULATION);
  pattern_free(has_source ? at_limit : fate->pattern);
  if (has_source) return true;
  fate->pattern = at_limit;
  fate->age = age;
  fate->lone.count = 0;
  return running;
}

static bool run_plane(Fate *fate, const FateOptions *options, Error *error) {
  int64_t size =
      min64(box_longer_side(pattern_bounds(fate->pattern)), INT64_MAX / 2 / AGE_PER_SIZE);
  FateRun run = {fate,
                 options->shortcuts,
                 limit_check_start(fate->pattern, options->limits),
                 .look = SHORTEST_LOOK,
                 .pause = STRIDE,
                 .next_checkpoint = max64(FIRST_CHECKPOINT, AGE_PER_SIZE * size),
                 .next_proof = FIRST_PROOF};
  /* For short steps, choosing an engine would only add to the cost. */
  plane_set_engine(plane_of(fate->pattern), ENGINE_TILES);
  populations_restart(&fate->populations, options->shortcuts ? STRIDE : FINE_GAP);
  if (!populations_add(&fate->populations, (int64_t)population_of(fate), error)) return false;
  for (;;) {
    if (!decide(&run, error)) return false;
    if (run.is_over) break;
    if (!advance(&run, error)) return false;
  }
  if (fate->kind == FATE_ASH) return true;
  if (!lone_ships_put_back(&fate->lone, fate->pattern, error)) return false;
  bool may_go_on = fate->kind == FATE_LIMIT && fate->limit == LIMIT_POPULATION &&
                   population_of(fate) <= (Count)options->source_population;
  return !may_go_on || !populations_suggest_source(&fate->populations) ||
         follow_source(&run, options->source_population, error);
}

/* A Board that does not repeat is left at the limit on generations, or else as it began. */
static bool run_board(Fate *fate, Limits limits, Error *error) {
  if (!cycle_find(fate->pattern, limits, &fate->cycle, error)) return false;
  fate->limit = fate->cycle.limit;
  fate->kind = fate->limit == LIMIT_NONE ? FATE_CYCLE : FATE_LIMIT;
  fate->age = fate->kind == FATE_CYCLE           ? fate->cycle.start
              : fate->limit == LIMIT_GENERATIONS ? limits.generations
                                                 : 0;
  return pattern_advance(fate->pattern, fate->age, NULL, error);
}

bool fate_find(Fate *fate, Pattern *pattern, const FateOptions *options, Error *error) {
  fate_end(fate);
  fate->pattern = pattern;
  fate->limit = LIMIT_NONE;
  return pattern && (plane_of(pattern) ? run_plane(fate, options, error)
                                       : run_board(fate, options->limits, error));
}

void fate_end(Fate *fate) {
  pattern_free(fate->pattern);
  fate->pattern = NULL;
  fate->age = 0;
  fate->explodes = false;
  fate->lone.count = 0;
  growth_free(&fate->growth);
  source_free(&fate->source);
}

void fate_free(Fate *fate) {
  fate_end(fate);
  ash_free(&fate->ash);
  budget_free(fate->field);
  fate->field = NULL;
  array_free(&fate->populations.samples);
}
