/* Sifting the ash gives a sure answer but costs as much as hundreds of generations. So the
 * population is sampled, and the ash is sifted once the samples repeat, or now and then regardless.
 * While siftings fail they grow further apart, and look further ahead. */
#include "analysis/census/settling.h"

#include "analysis/census/convoy.h"
#include "engine/plane.h"

enum {
  SAMPLE_GAP = CONVOY_STRIDE,
  SHIP_GAP = 4 * SAMPLE_GAP, /* between looks for ships that have left */
  LONGEST_LAG = 20,          /* samples, between which a repeat is looked for */
  LEAST_REPEATS = 2,
  FIRST_SPAN = 2,
  LONGEST_SPAN = 1024,         /* of a sifting that nothing has prompted */
  FIRST_REVIEW = 4096,         /* the age at which growth is first looked for */
  FIRST_BLIND_SIFTING = 12000, /* from this age, which few soups reach, a review may also sift */
  REVIEW_PER_SIZE = 16, /* or later, so that what has been sent across the pattern has arrived */
};

typedef struct {
  Settling *settling;
  Pattern *plane;
  Convoy *convoy;
  Watch watch;
  int32_t repeats[LONGEST_LAG]; /* at [lag - 1]: the samples in a row that were as at that lag */
  int64_t span, pause;          /* of the next sifting, and after it */
  int64_t next_sifting, next_review;
} Run;

/* The shortest lag at which the samples repeat convincingly, or 0. */
static int note_sample(Run *run) {
  const int64_t *samples = run->settling->populations.items;
  int64_t last = (int64_t)run->settling->populations.count - 1;
  int shortest = 0;
  for (int lag = (int)min64(last, LONGEST_LAG); lag > 0; lag--) {
    int32_t *repeats = &run->repeats[lag - 1];
    *repeats = samples[last] == samples[last - lag] ? (int32_t)min64(*repeats + 1, INT16_MAX) : 0;
    if (*repeats >= lag + LEAST_REPEATS - 1) shortest = lag;
  }
  return shortest;
}

/* The lag over which the later half of the samples always grew by the same, or 0. */
static int64_t growth_lag(const Settling *settling) {
  const int64_t *samples = settling->populations.items;
  int64_t last = (int64_t)settling->populations.count - 1;
  for (int64_t lag = 1; lag <= last / 6; lag++) {
    int64_t growth = samples[last] - samples[last - lag], at = last;
    if (growth <= 0) continue;
    while (at - lag >= last / 2 && samples[at] - samples[at - lag] == growth) at--;
    if (at - lag < last / 2) return lag;
  }
  return 0;
}

static bool give_up_if_growing(Run *run, int64_t age) {
  Settling *settling = run->settling;
  int64_t lag = growth_lag(settling);
  if (lag == 0) return false;
  const int64_t *latest = &settling->populations.items[settling->populations.count - 1];
  settling->growth_period = lag * SAMPLE_GAP;
  double periods_left =
      (double)(run->watch.limits.generations - age) / (double)settling->growth_period;
  double final_population = (double)latest[0] + (double)(latest[0] - latest[-lag]) * periods_left;
  settling->limit = final_population > (double)run->watch.limits.population ? LIMIT_POPULATION
                                                                            : LIMIT_GENERATIONS;
  return true;
}

/* The highest of the first `count` samples. */
static int64_t record_of(const Settling *settling, size_t count) {
  int64_t record = 0;
  for (size_t i = 0; i < count; i++) record = max64(record, settling->populations.items[i]);
  return record;
}

/* Whether the population has reached a new height in the last third of the run. */
static bool is_rising(const Settling *settling) {
  size_t count = settling->populations.count;
  return record_of(settling, count) > record_of(settling, count - count / 3);
}

/* A replicator grows without a period. Following it to the limit would cost as much as ten thousand
 * other soups. */
static bool give_up_if_surging(Settling *settling, int64_t age) {
  enum { LEAST_AGE = 30000, EARLY_PART = 8, LEAST_GROWTH = 4 };
  size_t count = settling->populations.count;
  settling->surges =
      settling->in_bulk && age >= LEAST_AGE && is_rising(settling) &&
      record_of(settling, count) >= LEAST_GROWTH * record_of(settling, count / EARLY_PART);
  if (settling->surges) settling->limit = LIMIT_POPULATION;
  return settling->surges;
}

static int64_t patience_left(const Run *run) {
  return run->settling->in_bulk ? BULK_PATIENCE - (int64_t)run->repeats[0] * SAMPLE_GAP : INT64_MAX;
}

static bool sift(Run *run, int64_t age, int64_t likely_period, bool *settled, Error *error) {
  enum { PERIODS_PER_SPAN = 4, LEAST_PERIOD = 32 };
  Sieve sieve = {run->span, max64(max64(PERIODS_PER_SPAN * run->span, likely_period), LEAST_PERIOD),
                 false};
  Verdict verdict;
  if (!convoy_land(run->convoy, run->plane, error) ||
      !ash_sift(&run->settling->ash, run->plane, sieve, &verdict, error))
    return false;
  *settled = verdict == ASH_SETTLED || (verdict == ASH_WILL_MEET && patience_left(run) <= 0);
  if (verdict == ASH_UNCLEAR) run->span = max64(FIRST_SPAN, min64(3 * run->span, age / 4));
  if (verdict == ASH_WILL_MEET) run->pause = min64(run->pause, patience_left(run));
  run->next_sifting = age + run->pause;
  run->pause = min64(2 * run->pause, SAMPLE_GAP + age / 2);
  return true;
}

/* Decides at one sample whether the run is over. */
static bool assess(Run *run, bool *over, Error *error) {
  Settling *settling = run->settling;
  Count population = pattern_population(run->plane) + convoy_population(run->convoy);
  int64_t age = watch_age(&run->watch, run->plane);
  if (age > run->watch.size_is_safe_until && !convoy_land(run->convoy, run->plane, error))
    return false;
  settling->limit = watch_check(&run->watch, run->plane, population);
  *over = settling->limit != LIMIT_NONE;
  if (*over) return true;
  if (!array_push(&settling->populations, (int64_t)population, error)) return false;
  int64_t lag = note_sample(run);
  bool is_last = age == run->watch.limits.generations, is_review = age >= run->next_review;
  if (is_review) {
    run->next_review = age + age / 2;
    *over = !is_last && (give_up_if_growing(run, age) || give_up_if_surging(settling, age));
    if (*over) return true;
  }
  bool is_due = is_last || (is_review && age >= FIRST_BLIND_SIFTING && !is_rising(settling));
  if (lag == 0) {
    run->span = is_due ? max64(FIRST_SPAN, min64(age / 16, LONGEST_SPAN)) : FIRST_SPAN;
    run->pause = SAMPLE_GAP;
  }
  if ((is_due || (lag > 0 && age >= run->next_sifting)) &&
      !sift(run, age, is_due ? age : lag * SAMPLE_GAP, over, error))
    return false;
  if (is_last && !*over) *over = true, settling->limit = LIMIT_GENERATIONS;
  return true;
}

static bool advance(Run *run, Error *error) {
  int64_t age = watch_age(&run->watch, run->plane);
  if (age % SHIP_GAP == 0 && age > SHIP_GAP &&
      !convoy_gather(run->convoy, run->plane, &run->settling->ash.bestiary, error))
    return false;
  return convoy_advance(run->convoy, run->plane,
                        min64(run->watch.limits.generations - age, SAMPLE_GAP), error);
}

bool settle(Settling *settling, Pattern *plane, Limits limits, Error *error) {
  int64_t size = min64(box_longer_side(pattern_bounds(plane)), INT64_MAX / 2 / REVIEW_PER_SIZE);
  Convoy convoy;
  convoy.count = 0;
  Run run = {settling,
             plane,
             &convoy,
             watch_start(plane, limits),
             .span = FIRST_SPAN,
             .pause = SAMPLE_GAP,
             .next_review = max64(FIRST_REVIEW, REVIEW_PER_SIZE * size)};
  plane_of(plane)->engine = ENGINE_TILES; /* for short steps, choosing would only add to the cost */
  settling->ash.bestiary.rule = plane->rule;
  bestiary_trim(&settling->ash.bestiary);
  settling->populations.count = 0;
  settling->growth_period = 0;
  settling->surges = false;
  for (bool over = false; assess(&run, &over, error);) {
    if (over) return convoy_land(&convoy, plane, error);
    if (!advance(&run, error)) break;
  }
  return false;
}

bool settle_for_less(Settling *settling, const Pattern *plane, Error *error) {
  enum { LEAST_SPAN = 60 };
  int64_t span = max64(LEAST_SPAN, 2 * settling->growth_period);
  Verdict ignored;
  return ash_sift(&settling->ash, plane, (Sieve){span, span, true}, &ignored, error);
}

const char *settling_label(const Settling *settling) {
  static const char *const labels[] = {[LIMIT_GENERATIONS] = "zz_UNSETTLED",
                                       [LIMIT_POPULATION] = "zz_TOO_MANY_CELLS",
                                       [LIMIT_SIZE] = "zz_TOO_WIDE"};
  if (settling->surges) return "zz_SURGING";
  return settling->growth_period > 0 ? "zz_LINEAR" : labels[settling->limit];
}

void settling_free(Settling *settling) {
  ash_free(&settling->ash);
  array_free(&settling->populations);
}
