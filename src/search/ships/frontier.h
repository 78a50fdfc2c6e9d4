/* The fronts that a search has met, each state once, and the queue of those that still wait.
 *
 * The thinnest front goes first, since a ship ends where its rows run empty. When memory gets
 * short, the fronts that lead to no waiting one are forgotten, and if that frees too little, the
 * newest goes first. Both only cost time: a front keeps its ancestors, so a sequence that returns
 * to an earlier state is still noticed, and no waiting front is ever dropped. */
#ifndef LIFE_SEARCH_SHIPS_FRONTIER_H
#define LIFE_SEARCH_SHIPS_FRONTIER_H

#include "search/ships/front.h"

enum { PRIORITIES = 1024 };

typedef ARRAY(Row) Rows;

typedef struct {
  const Band *band;
  size_t front_bytes, count, waiting;
  Fronts fronts;
  uint64_t *slots; /* a front's hash above its index plus one, or 0 */
  size_t slot_count;
  uint32_t queues[PRIORITIES];
  int first_queue; /* Those before it are empty. */
  uint32_t longest;
  size_t most, next_collection; /* in fronts */
  bool is_depth_first;
} Frontier;

/* It plans for this many bytes. It must be freed whether or not this fails. */
bool frontier_make(Frontier *frontier, const Band *band, size_t bytes, Error *error);
void frontier_free(Frontier *frontier);

/* The pointer holds until the next reservation or collection. */
static inline Front *frontier_at(const Frontier *frontier, uint32_t index) {
  return (Front *)(frontier->fronts.items + index * frontier->front_bytes);
}

bool frontier_reserve(Frontier *frontier, size_t extra, Error *error);

/* Adds fronts for which there is room, unless their states are known. Finished ships do not wait,
 * and their indices are appended to `ships`, which has room too. */
typedef ARRAY(uint32_t) FrontIndices;
void frontier_add(Frontier *frontier, const Fronts *fronts, FrontIndices *ships);

/* Takes the next front out of the queue. One must be waiting. */
uint32_t frontier_take(Frontier *frontier);

/* Forgets fronts if that is due, which changes the indices. */
void frontier_collect(Frontier *frontier);

/* Replaces the list with all rows of a front. `first` gets the phase of the first. */
bool frontier_list_rows(const Frontier *frontier, uint32_t index, Rows *rows, int *first,
                        Error *error);

#endif
