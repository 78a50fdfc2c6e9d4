/* Adding rows to one front, in every way that a look at the rows to come does not rule out. */
#ifndef LIFE_SEARCH_SHIPS_WALK_H
#define LIFE_SEARCH_SHIPS_WALK_H

#include "search/ships/front.h"
#include "search/ships/outcomes.h"

/* What all walks share. Each pair is by the parity of a Phase. */
typedef struct {
  Band band;
  Equation equations[2];
  Outcomes outcomes[2]; /* zeroed if they are not kept */
} Tables;

typedef struct {
  const Tables *tables;
  void *room; /* walk_room_bytes of it */
  Fronts *longer;
  Error *error;
  bool has_failed;
  int64_t effort; /* about the number of rows that were tried */
  /* Of the front in hand: */
  uint32_t parent, depth;
  Row rows[2 * MOST_WINDOW];
} Walk;

size_t walk_room_bytes(const Tables *tables);

/* Appends longer fronts, such that every ship that begins with this front begins with one of them.
 * `index` becomes their parent. */
void walk_from(Walk *walk, const Front *front, uint32_t index);

/* For the two ways of walking */

/* Where a walk stands: `row` is the next to be chosen. */
typedef struct {
  Row *row;
  int phase;
  unsigned shown;
} Step;

/* The phase of the row that lies up to a period before or after one of this phase. */
static inline int phase_moved(const Band *band, int phase, int by) {
  phase += by;
  return phase < 0 ? phase + band->period : phase >= band->period ? phase - band->period : phase;
}

/* The step after its row has been chosen. */
static inline Step step_after(const Band *band, Step step) {
  const int *distances = band->phases[step.phase].repeat_distances;
  for (int i = 0; i < band->primes; i++)
    step.shown |= (unsigned)(step.row[0] != step.row[-distances[i]]) << i;
  return (Step){step.row + 1, phase_moved(band, step.phase, 1), step.shown};
}

/* Whether the rows before the step must be given as a front, and not be walked on from. */
bool walk_must_stop(const Walk *walk, Step step);

/* Appends the rows before the step as a front, unless they lead to no ship that is wanted. */
void walk_give(Walk *walk, Step step);

/* With Outcomes: goes on depth first for some rows. */
size_t walk_by_sets_room(const Tables *tables);
void walk_by_sets(Walk *walk, Step step);

/* Without them: adds one row. */
size_t walk_by_lists_room(const Tables *tables);
void walk_by_lists(Walk *walk, Step step);

#endif
