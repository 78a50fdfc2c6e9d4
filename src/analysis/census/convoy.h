/* Spaceships that travel beside a Plane instead of on it, and so cost almost nothing to advance.
 *
 * Half the work of running a soup goes to gliders that have left it. The plane and its convoy
 * together are always exactly the pattern, since the ships land before anything could reach them.
 */
#ifndef LIFE_ANALYSIS_CENSUS_CONVOY_H
#define LIFE_ANALYSIS_CENSUS_CONVOY_H

#include "analysis/census/species.h"

enum {
  CONVOY_STRIDE = 24, /* generations: a multiple of the commonest periods */
  CONVOY_SHIPS = 24,
  SHIP_CELLS = 18,
};

typedef struct {
  Point cells[SHIP_CELLS]; /* from `at` */
  size_t count;
  Point at, shift; /* where it is, and how far it goes in a stride */
  Box course;      /* holds it throughout the next stride */
} Ship;

/* Empty if its count is 0. */
typedef struct {
  Ship ships[CONVOY_SHIPS];
  size_t count;
} Convoy;

/* Takes small ships that are far from all else off a Plane. The bestiary has the plane's rule. */
bool convoy_gather(Convoy *convoy, Pattern *plane, Bestiary *bestiary, Error *error);

/* Advances the plane and the ships by up to CONVOY_STRIDE generations. */
bool convoy_advance(Convoy *convoy, Pattern *plane, int64_t generations, Error *error);

/* Puts all the ships back. */
bool convoy_land(Convoy *convoy, Pattern *plane, Error *error);

Count convoy_population(const Convoy *convoy);

#endif
