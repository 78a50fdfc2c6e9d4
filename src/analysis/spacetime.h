/* What a rule makes of distance and time: how far its cells act, and which moves in space and in
 * time leave a pattern doing the same. The analyses ask here, and assume neither. */
#ifndef LIFE_ANALYSIS_SPACETIME_H
#define LIFE_ANALYSIS_SPACETIME_H

#include "engine/rule/rule.h"

/* The farthest that a change spreads in a generation, in rows or in columns. */
static inline int64_t light_speed(const Rule *rule) { return rule->radius; }

/* The greatest distance at which two cells share a neighbour. */
static inline int64_t cell_reach(const Rule *rule) { return 2 * light_speed(rule); }

/* Whether a pattern that is moved this way does the same. On a triangular grid an odd shift would
 * put cells that point up on cells that point down. */
static inline bool shift_keeps_behaviour(const Rule *rule, Point shift) {
  return ((shift.row ^ shift.column) & 1) == 0 || rule_grid(rule) != GRID_TRIANGULAR;
}

/* Whether a Plane with the same cells does the same this many generations later. */
static inline bool delay_keeps_behaviour(const Rule *rule, int64_t generations) {
  return generations % 2 == 0 || !rule_strobes(rule);
}

/* The generation so many before `now`, or else the first with the same background. */
static inline int64_t earlier_generation(const Rule *rule, int64_t now, int64_t generations) {
  int64_t earlier = now - generations;
  return earlier >= 0 ? earlier : !delay_keeps_behaviour(rule, earlier);
}

#endif
