#include "analysis/census/convoy.h"

#include "engine/plane.h"

enum {
  CLEARANCE = CONVOY_STRIDE + REACH, /* that nothing crosses in a stride, even at light speed */
  SHIP_SIDE = 12,
};

/* Counts cells, and lists the first few. */
static bool note_cells(void *context, const Patch *patch, Error *error) {
  (void)error;
  Ship *ship = context;
  for (int r = 0; r < patch->height; r++)
    for (uint32_t row = patch->rows[r]; row != 0; row &= row - 1, ship->count++)
      if (ship->count < SHIP_CELLS)
        ship->cells[ship->count] = (Point){patch->top + r, patch->left + bits_first(row)};
  return true;
}

/* Sets only the cells and their count, which is too high to be a ship's at the plane's edge. */
static bool look_around(const Pattern *plane, Box box, Ship *seen, Error *error) {
  Box window = box_grown(box, CLEARANCE);
  seen->count = box_covers(BOX_ALL, window) ? 0 : SIZE_MAX;
  return seen->count > 0 || pattern_visit(plane, window, note_cells, seen, error);
}

/* Completes a ship from its cells, or sets their count to 0 if they are none. */
static bool chart(Ship *ship, Bestiary *bestiary, Error *error) {
  Cells cells = {ship->cells, ship->count <= SHIP_CELLS ? ship->count : 0, 0};
  ship->count = 0;
  if (cells.count == 0 || box_longer_side(cells_bounds(&cells)) > SHIP_SIDE) return true;
  cells_sort(&cells);
  ship->at = cells_rebase(&cells);
  size_t number = SPECIES_NONE;
  if (!bestiary_classify(bestiary, &cells, CONVOY_STRIDE, &number, error)) return false;
  const Species *species = number == SPECIES_NONE ? NULL : &bestiary->species.items[number];
  if (!species || !cycle_travels(&species->cycle) || CONVOY_STRIDE % species->cycle.period != 0)
    return true;
  Point step = species->cycle.shift;
  int64_t periods = CONVOY_STRIDE / species->cycle.period;
  Box reach = box_moved(species->reach, ship->at);
  ship->count = cells.count;
  ship->shift = (Point){step.row * periods, step.column * periods};
  ship->course = box_join(
      reach, box_moved(reach, (Point){step.row * (periods - 1), step.column * (periods - 1)}));
  return true;
}

static bool draw(const Ship *ship, Pattern *plane, bool alive, Error *error) {
  for (size_t i = 0; i < ship->count; i++)
    if (!pattern_set(plane, point_moved(ship->cells[i], ship->at), alive, error)) return false;
  return true;
}

static bool meets_any(const Convoy *convoy, const Ship *ship) {
  for (const Ship *other = convoy->ships; other < ship; other++)
    if (!box_is_empty(box_meet(other->course, box_grown(ship->course, REACH)))) return true;
  return false;
}

static bool take_if_alone(Convoy *convoy, Pattern *plane, Box place, Bestiary *bestiary,
                          Error *error) {
  Ship *ship = &convoy->ships[convoy->count], around;
  if (!look_around(plane, place, ship, error) || !chart(ship, bestiary, error)) return false;
  if (ship->count == 0 || meets_any(convoy, ship)) return true;
  if (!look_around(plane, ship->course, &around, error)) return false;
  if (around.count != ship->count) return true;
  convoy->count++;
  return draw(ship, plane, false, error);
}

bool convoy_gather(Convoy *convoy, Pattern *plane, Bestiary *bestiary, Error *error) {
  const Tiles *tiles = &plane_of(plane)->tiles;
  for (int32_t i = 0; i < tiles->stirred_count && convoy->count < CONVOY_SHIPS; i++) {
    Box place = tiles_lone_activity(tiles, i, SHIP_CELLS);
    if (!box_is_empty(place) && !take_if_alone(convoy, plane, place, bestiary, error)) return false;
  }
  return true;
}

bool convoy_land(Convoy *convoy, Pattern *plane, Error *error) {
  while (convoy->count > 0)
    if (!draw(&convoy->ships[--convoy->count], plane, true, error)) return false;
  return true;
}

/* A ship that has landed may stir up something that reaches the others, so all land or none. */
static bool land_unless_safe(Convoy *convoy, Pattern *plane, Error *error) {
  for (const Ship *ship = convoy->ships; ship < convoy->ships + convoy->count; ship++) {
    Ship around;
    if (!look_around(plane, ship->course, &around, error)) return false;
    if (around.count > 0 || meets_any(convoy, ship)) return convoy_land(convoy, plane, error);
  }
  return true;
}

bool convoy_advance(Convoy *convoy, Pattern *plane, int64_t generations, Error *error) {
  if (!(generations < CONVOY_STRIDE ? convoy_land : land_unless_safe)(convoy, plane, error))
    return false;
  for (Ship *ship = convoy->ships; ship < convoy->ships + convoy->count; ship++) {
    ship->at = point_moved(ship->at, ship->shift);
    ship->course = box_moved(ship->course, ship->shift);
  }
  return pattern_advance(plane, generations, NULL, error);
}

Count convoy_population(const Convoy *convoy) {
  Count population = 0;
  for (size_t i = 0; i < convoy->count; i++) population += convoy->ships[i].count;
  return population;
}
