/* Where an analysis gives up. */
#ifndef LIFE_ANALYSIS_LIMITS_H
#define LIFE_ANALYSIS_LIMITS_H

#include "analysis/spacetime.h"
#include "engine/pattern.h"

typedef struct {
  int64_t generations; /* from the start of the analysis */
  int64_t population;
  int64_t size; /* as limited_size measures it */
} Limits;

/* The longer side of the bounds. A tube cannot outgrow its width, so there it is their length. */
static inline int64_t limited_size(const Pattern *pattern) {
  const Topology *tube = pattern_tube(pattern);
  Box bounds = pattern_bounds(pattern);
  if (!tube) return box_longer_side(bounds);
  return tube->rows.size ? box_columns(bounds) : box_rows(bounds);
}

/* The population beyond which an object that began with this many cells is taken not to return. */
static inline int64_t limit_on_swelling(Count cells) {
  enum { FACTOR = 8, ALLOWANCE = 2000 };
  return cells > INT64_MAX / 2 / FACTOR ? INT64_MAX : FACTOR * (int64_t)cells + ALLOWANCE;
}

typedef enum { LIMIT_GENERATIONS, LIMIT_POPULATION, LIMIT_SIZE, LIMIT_NONE } Limit;

/* Holds one running pattern against the limits. Bounds cost more than a count, so they are only
 * looked at when the speed of light could have broken the limit. */
typedef struct {
  Limits limits;
  int64_t start, size_is_safe_until;
} LimitCheck;

static inline LimitCheck limit_check_start(const Pattern *pattern, Limits limits) {
  return (LimitCheck){limits, pattern->generation, -1};
}

/* The generations since the start. */
static inline int64_t limit_check_age(const LimitCheck *check, const Pattern *pattern) {
  return pattern->generation - check->start;
}

/* The limit on population or size that the pattern is beyond, or LIMIT_NONE. */
static inline Limit limit_check_exceeded(LimitCheck *check, const Pattern *pattern,
                                         Count population) {
  if (population > (Count)check->limits.population) return LIMIT_POPULATION;
  int64_t age = limit_check_age(check, pattern);
  if (age <= check->size_is_safe_until ||
      box_longer_side(pattern_extent(pattern)) <= check->limits.size)
    return LIMIT_NONE;
  int64_t room = check->limits.size - limited_size(pattern);
  if (!pattern_topology(pattern))
    check->size_is_safe_until =
        age + min64(room / (2 * light_speed(&pattern->rule)), INT64_MAX - age);
  return room < 0 ? LIMIT_SIZE : LIMIT_NONE;
}

#endif
