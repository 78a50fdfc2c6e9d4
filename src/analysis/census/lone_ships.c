#include "analysis/census/lone_ships.h"

#include "engine/plane.h"

enum { SHIP_SIDE = 12 };

/* Nothing crosses this distance in a stride, even at the speed of light. */
static int64_t clearance(const Rule *rule) {
  return LONE_SHIP_STRIDE * light_speed(rule) + cell_reach(rule);
}

/* Counts cells, and lists the first few. */
static bool note_cells(void *context, const Patch *patch, Error *error) {
  (void)error;
  Ship *ship = context;
  for (int r = 0; r < patch->height; r++)
    for (uint32_t row = patch->rows[r]; row != 0; row &= row - 1, ship->count++)
      if (ship->count < SHIP_CELLS)
        ship->cells[ship->count] =
            (Cell){{patch->top + r, patch->left + bits_first(row)}, patch->state};
  return true;
}

/* Lists the cells in and near the box. At the plane's edge the count is too high for a ship. */
static bool list_cells_near(const Pattern *plane, Box box, Ship *seen, Error *error) {
  Box window = box_grown(box, clearance(&plane->rule));
  seen->count = box_covers(BOX_ALL, window) ? 0 : SIZE_MAX;
  return seen->count > 0 || pattern_visit(plane, window, note_cells, seen, error);
}

/* Completes a ship from its cells, or sets their count to 0 if they are none. */
static bool recognize_ship(Ship *ship, SpeciesCache *cache, Error *error) {
  Cells cells = {ship->cells, ship->count <= SHIP_CELLS ? ship->count : 0, 0};
  ship->count = 0;
  if (cells.count == 0 || box_longer_side(cells_bounds(&cells)) > SHIP_SIDE) return true;
  cells_sort(&cells);
  ship->at = cells_rebase(&cells, &cache->rule);
  size_t number = SPECIES_NONE;
  if (!species_classify(cache, &cells, LONE_SHIP_STRIDE, &number, error)) return false;
  const Species *species = number == SPECIES_NONE ? NULL : &cache->species.items[number];
  if (!species || !cycle_travels(&species->cycle) || LONE_SHIP_STRIDE % species->cycle.period != 0)
    return true;
  Point step = species->cycle.shift;
  int64_t periods = LONE_SHIP_STRIDE / species->cycle.period;
  Box reach = box_moved(species->reach, ship->at);
  ship->count = cells.count;
  ship->shift = (Point){step.row * periods, step.column * periods};
  ship->course = box_join(
      reach, box_moved(reach, (Point){step.row * (periods - 1), step.column * (periods - 1)}));
  return true;
}

static bool draw(const Ship *ship, Pattern *plane, bool alive, Error *error) {
  for (size_t i = 0; i < ship->count; i++) {
    Cell cell = ship->cells[i];
    if (!pattern_set(plane, point_moved(cell.at, ship->at), alive ? (int)cell.state : 0, error))
      return false;
  }
  return true;
}

static bool meets_any(const LoneShips *lone, const Ship *ship, const Rule *rule) {
  for (const Ship *other = lone->ships; other < ship; other++)
    if (!box_is_empty(box_meet(other->course, box_grown(ship->course, cell_reach(rule)))))
      return true;
  return false;
}

static bool take_if_alone(LoneShips *lone, Pattern *plane, Box place, SpeciesCache *cache,
                          Error *error) {
  Ship *ship = &lone->ships[lone->count], around;
  if (!list_cells_near(plane, place, ship, error) || !recognize_ship(ship, cache, error))
    return false;
  if (ship->count == 0 || meets_any(lone, ship, &plane->rule)) return true;
  if (!list_cells_near(plane, ship->course, &around, error)) return false;
  if (around.count != ship->count) return true;
  lone->count++;
  return draw(ship, plane, false, error);
}

bool lone_ships_take(LoneShips *lone, Pattern *plane, SpeciesCache *cache, Error *error) {
  Box place;
  species_cache_prepare(cache, plane);
  for (int32_t i = 0;
       lone->count < MOST_LONE_SHIPS && plane_lone_activity(plane_of(plane), i, SHIP_CELLS, &place);
       i++) {
    if (!box_is_empty(place) && !take_if_alone(lone, plane, place, cache, error)) return false;
  }
  return true;
}

bool lone_ships_put_back(LoneShips *lone, Pattern *plane, Error *error) {
  while (lone->count > 0)
    if (!draw(&lone->ships[--lone->count], plane, true, error)) return false;
  return true;
}

/* A ship that is put back may start something that reaches the others, so all go back or none. */
static bool put_back_unless_safe(LoneShips *lone, Pattern *plane, Error *error) {
  for (const Ship *ship = lone->ships; ship < lone->ships + lone->count; ship++) {
    Ship around;
    if (!list_cells_near(plane, ship->course, &around, error)) return false;
    if (around.count > 0 || meets_any(lone, ship, &plane->rule))
      return lone_ships_put_back(lone, plane, error);
  }
  return true;
}

bool lone_ships_advance(LoneShips *lone, Pattern *plane, int64_t generations, Error *error) {
  if (!(generations < LONE_SHIP_STRIDE ? lone_ships_put_back : put_back_unless_safe)(lone, plane,
                                                                                     error))
    return false;
  for (Ship *ship = lone->ships; ship < lone->ships + lone->count; ship++) {
    ship->at = point_moved(ship->at, ship->shift);
    ship->course = box_moved(ship->course, ship->shift);
  }
  return pattern_advance(plane, generations, NULL, error);
}

Count lone_ships_population(const LoneShips *lone) {
  Count population = 0;
  for (size_t i = 0; i < lone->count; i++) population += lone->ships[i].count;
  return population;
}
