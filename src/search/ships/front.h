/* The front of a ship that is not finished, as the search keeps it: its last rows, and a link to a
 * shorter front that has the rows before those. */
#ifndef LIFE_SEARCH_SHIPS_FRONT_H
#define LIFE_SEARCH_SHIPS_FRONT_H

#include "search/ships/band.h"

#include <stddef.h>

#define NO_FRONT UINT32_MAX

typedef struct {
  uint32_t parent;     /* at most a window shorter; NO_FRONT for a front without rows */
  uint32_t next;       /* in the queue */
  uint32_t depth;      /* the number of rows */
  uint32_t hash;       /* of the state */
  uint16_t population; /* of the window. It is 0 for a finished ship. */
  /* The rest is the state: all that decides how the front can go on. */
  uint8_t phase; /* of the next row */
  uint8_t shown; /* a bit for each of the band's primes that cannot shorten the period any more */
  Row rows[];    /* the window */
} Front;

_Static_assert(MOST_SHIP_PERIOD <= UINT8_MAX && MOST_WINDOW * MOST_ROW_CELLS <= UINT16_MAX,
               "a Front's phase and population fit their fields");

static inline size_t front_bytes(const Band *band) {
  return (size_t)round_up((int64_t)(sizeof(Front) + (size_t)band->window * sizeof(Row)),
                          _Alignof(Front));
}

static inline bool front_has_same_state(const Band *band, const Front *a, const Front *b) {
  return a->phase == b->phase && a->shown == b->shown &&
         memcmp(a->rows, b->rows, (size_t)band->window * sizeof(Row)) == 0;
}

/* Fronts, one after the other. */
typedef ARRAY(char) Fronts;

#endif
