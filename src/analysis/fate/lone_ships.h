/* Spaceships that travel beside a Plane instead of on it, and so cost almost nothing to advance.
 *
 * Much of the work of running a soup would go to gliders that have left it. The plane and its lone
 * ships together are always exactly the pattern, since the ships are put back before anything could
 * reach them. */
#ifndef LIFE_ANALYSIS_FATE_LONE_SHIPS_H
#define LIFE_ANALYSIS_FATE_LONE_SHIPS_H

#include "analysis/objects/species.h"

enum {
  LONE_SHIP_STRIDE = 24, /* generations: a multiple of the commonest periods */
  MOST_LONE_SHIPS = 24,
  SHIP_CELLS = 18,
};

/* Empty if its count is 0. Each ship's period is given as LONE_SHIP_STRIDE, with the shift to
 * match. The cells of ships[i] are kept in rooms[i]. */
typedef struct {
  Object ships[MOST_LONE_SHIPS];
  Cell rooms[MOST_LONE_SHIPS][SHIP_CELLS];
  size_t count;
} LoneShips;

/* Takes off small ships that seem to be far from all else. Each is one cluster of the ash. */
bool lone_ships_take(LoneShips *lone, Pattern *plane, SpeciesCache *cache, Error *error);

/* Puts back those that anything could reach within a stride. */
bool lone_ships_keep_safe(LoneShips *lone, Pattern *plane, Error *error);

/* Readies them for the plane to go on by up to a stride: moves those on that can go all of it
 * alone, and puts the others back. */
bool lone_ships_advance(LoneShips *lone, Pattern *plane, int64_t generations, Error *error);

/* Leaves the whole pattern on the plane. */
bool lone_ships_put_back(LoneShips *lone, Pattern *plane, Error *error);

Count lone_ships_population(const LoneShips *lone);

#endif
