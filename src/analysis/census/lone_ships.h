/* Spaceships that travel beside a Plane instead of on it, and so cost almost nothing to advance.
 *
 * Half the work of running a soup goes to gliders that have left it. The plane and its lone ships
 * together are always exactly the pattern, since the ships are put back before anything could reach
 * them. */
#ifndef LIFE_ANALYSIS_CENSUS_LONE_SHIPS_H
#define LIFE_ANALYSIS_CENSUS_LONE_SHIPS_H

#include "analysis/census/species.h"

enum {
  LONE_SHIP_STRIDE = 24, /* generations: a multiple of the commonest periods */
  MOST_LONE_SHIPS = 24,
  SHIP_CELLS = 18,
};

typedef struct {
  Cell cells[SHIP_CELLS]; /* from `at` */
  size_t count;
  Point at, shift; /* where it is, and how far it goes in a stride */
  Box course;      /* holds it throughout the next stride */
} Ship;

/* Empty if its count is 0. */
typedef struct {
  Ship ships[MOST_LONE_SHIPS];
  size_t count;
} LoneShips;

/* Takes small ships that are far from all else off a Plane. */
bool lone_ships_take(LoneShips *lone, Pattern *plane, SpeciesCache *cache, Error *error);

/* Advances the plane and the ships by up to LONE_SHIP_STRIDE generations. */
bool lone_ships_advance(LoneShips *lone, Pattern *plane, int64_t generations, Error *error);

/* Puts all the ships back. */
bool lone_ships_put_back(LoneShips *lone, Pattern *plane, Error *error);

Count lone_ships_population(const LoneShips *lone);

#endif
