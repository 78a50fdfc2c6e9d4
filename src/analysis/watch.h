/* Where an analysis gives up. */
#ifndef LIFE_ANALYSIS_WATCH_H
#define LIFE_ANALYSIS_WATCH_H

#include "engine/pattern.h"

typedef struct {
  int64_t generations; /* from the start of the analysis */
  int64_t population;
  int64_t size; /* the longer side of the bounds */
} Limits;

typedef enum { LIMIT_GENERATIONS, LIMIT_POPULATION, LIMIT_SIZE, LIMIT_NONE } Limit;

/* Watches one pattern's growth. Bounds cost more than a count, so they are only looked at when the
 * speed of light could have broken the limit. */
typedef struct {
  Limits limits;
  int64_t start, size_is_safe_until;
} Watch;

static inline Watch watch_start(const Pattern *pattern, Limits limits) {
  return (Watch){limits, pattern->generation, -1};
}

static inline int64_t watch_age(const Watch *watch, const Pattern *pattern) {
  return pattern->generation - watch->start;
}

/* The limit on population or size that the pattern is beyond, or LIMIT_NONE. */
static inline Limit watch_check(Watch *watch, const Pattern *pattern, Count population) {
  if (population > (Count)watch->limits.population) return LIMIT_POPULATION;
  int64_t age = watch_age(watch, pattern);
  if (age <= watch->size_is_safe_until ||
      box_longer_side(pattern_extent(pattern)) <= watch->limits.size)
    return LIMIT_NONE;
  int64_t room = watch->limits.size - box_longer_side(pattern_bounds(pattern));
  if (!pattern_topology(pattern))
    watch->size_is_safe_until = age + min64(room / 2, INT64_MAX - age);
  return room < 0 ? LIMIT_SIZE : LIMIT_NONE;
}

#endif
