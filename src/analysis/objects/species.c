#include "analysis/objects/species.h"

#include "analysis/cycle/canonical_code.h"
#include "analysis/objects/envelope.h"
#include "analysis/objects/separation.h"
#include "analysis/turns.h"
#include "engine/plane/plane.h"

enum { MOST_SHAPE_BYTES = 6 << 20, MOST_CELLS_CODED = 200 };

/* Apgcodes. An object without one has the code OVERSIZED. */

static const char OVERSIZED[] = "ov_OVERSIZED";

/* The number of the code of cells, which it moves as cells_rebase does; or STRING_ABSENT. */
static size_t recall_code(const SpeciesCache *cache, const Cells *cells) {
  cells_rebase(cells, &cache->rule);
  size_t phase = string_table_find(&cache->coded_phases, cells->items, cells->count * sizeof(Cell));
  return phase == STRING_ABSENT ? STRING_ABSENT : cache->phase_codes.items[phase];
}

/* Remembers the code for the first phases of an object, since it will turn up in any of them. */
static bool remember_code(SpeciesCache *cache, const Pattern *plane, int64_t period, size_t code,
                          Error *error) {
  enum { MOST_CELLS = 1 << 14 }; /* in all those phases */
  int64_t phases = min64(period, MOST_CELLS / ((int64_t)pattern_population(plane) + 1));
  Cells cells = {0};
  Pattern *runner = pattern_clone(plane, error);
  bool running = runner != NULL;
  for (int64_t age = 0; running && age < phases; age++) {
    size_t phase = 0;
    running = (age == 0 || pattern_advance(runner, 1, NULL, error)) &&
              cells_of_pattern(&cells, runner, error);
    if (!running || !delay_keeps_behaviour(&plane->rule, age) ||
        recall_code(cache, &cells) != STRING_ABSENT)
      continue;
    running = array_reserve(&cache->phase_codes, 1, error) &&
              string_table_add(&cache->coded_phases, cells.items, cells.count * sizeof(Cell),
                               &phase, error) &&
              array_push(&cache->phase_codes, code, error);
  }
  pattern_free(runner);
  array_free(&cells);
  return running;
}

static bool work_out_code(SpeciesCache *cache, const Pattern *plane, const Cycle *cycle,
                          int64_t phases, size_t *number, Error *error) {
  Text code = {0};
  bool done = canonical_code(plane, cycle, phases, &code, error) &&
              (code.count > 0 || text_append(&code, OVERSIZED, sizeof OVERSIZED - 1, error)) &&
              string_table_add(&cache->apgcodes, code.items, code.count, number, error) &&
              (pattern_population(plane) > MOST_CELLS_CODED ||
               remember_code(cache, plane, cycle->period, *number, error));
  array_free(&code);
  return done;
}

bool species_code(SpeciesCache *cache, const Pattern *plane, const Cycle *cycle, int64_t phases,
                  Text *apgcode, Error *error) {
  Count population = pattern_population(plane);
  if (population == 0 || population > MOST_CELLS_CODED)
    return canonical_code(plane, cycle, phases, apgcode, error);
  Cells cells = {0};
  bool done = cells_of_pattern(&cells, plane, error);
  size_t number = done ? recall_code(cache, &cells) : STRING_ABSENT, length = 0;
  array_free(&cells);
  if (!done ||
      (number == STRING_ABSENT && !work_out_code(cache, plane, cycle, phases, &number, error)))
    return false;
  const char *code = string_table_get(&cache->apgcodes, number, &length);
  apgcode->count = 0;
  return *code == *OVERSIZED || text_append(apgcode, code, length, error);
}

/* As recall_code, for the object in each other orientation that the rule allows. */
static bool recall_turned(SpeciesCache *cache, const Cells *object, size_t *number, Error *error) {
  if (object->count > MOST_CELLS_CODED || rule_grid(&cache->rule) != GRID_SQUARE) return true;
  if (cache->turns == 0) cache->turns = turns_allowed(&cache->rule);
  Cells turned = {0};
  if (!array_reserve(&turned, object->count, error)) return false;
  turned.count = object->count;
  for (Orientation o = 1; o < ORIENTATIONS && *number == STRING_ABSENT; o++) {
    if (!(cache->turns >> o & 1)) continue;
    for (size_t i = 0; i < object->count; i++)
      turned.items[i] = (Cell){point_turned(object->items[i].at, o), object->items[i].state};
    cells_sort(&turned);
    *number = recall_code(cache, &turned);
  }
  array_free(&turned);
  return true;
}

/* An object's own period may be shorter than its cluster's. It moves the cells. */
static bool add_code(SpeciesCache *cache, const Cells *object, int64_t longest_period,
                     Error *error) {
  size_t number = recall_code(cache, object);
  if (number == STRING_ABSENT && !recall_turned(cache, object, &number, error)) return false;
  if (number != STRING_ABSENT) return array_push(&cache->codes, number, error);
  Cycle cycle;
  Pattern *plane = species_cache_plane(cache, object, error);
  bool done =
      plane &&
      cycle_find_return(plane, (Limits){longest_period, INT64_MAX, INT64_MAX}, &cycle, error) &&
      work_out_code(cache, plane, &cycle, cycle.period, &number, error) &&
      array_push(&cache->codes, number, error);
  pattern_free(plane);
  return done;
}

/* Species */

static bool add_objects(SpeciesCache *cache, const Cells *cells, Species *species, Error *error) {
  Sets parts = {0};
  Grouping objects = {0};
  bool running =
      separate(cells, &cache->rule, cache->parity, species->cycle.period, &parts, error) &&
      array_reserve(&cache->owners, cells->count, error);
  if (running) species->objects = sets_number(&parts);
  running = running && grouping_sort(&objects, cells, parts.items, species->objects, error);
  for (size_t i = 0; running && i < cells->count; i++)
    cache->owners.items[cache->owners.count++] = parts.items[i];
  for (uint32_t i = 0; running && i < species->objects; i++) {
    Cells object = grouping_get(&objects, i);
    running = add_code(cache, &object, species->cycle.period, error);
  }
  array_free(&parts);
  grouping_free(&objects);
  return running;
}

/* Most clusters that are given a long time to return never do. Looking only at every LEAP-th
 * generation shows that sooner. */

enum { LEAP = 128, FEWEST_LEAPS = 8 };

/* What a pattern has in common with itself anywhere else. */
typedef struct {
  Count population;
  int64_t longer_side;
} Outline;

static Outline outline_of(const Pattern *plane) {
  Count population = pattern_population(plane);
  return (Outline){population, population > 0 ? box_longer_side(pattern_bounds(plane)) : 0};
}

/* If the plane returns, then after some whole number of leaps it is as in one of the generations of
 * the first leap. Nor does it ever have more cells than it had on the way. */
static bool may_return(const Pattern *plane, Limits limits, bool *may, Error *error) {
  Outline first[LEAP];
  Pattern *runner = pattern_clone(plane, error);
  bool running = runner != NULL;
  for (int age = 0; running && age < LEAP; age++) {
    first[age] = outline_of(runner);
    running = pattern_advance(runner, 1, NULL, error);
  }
  /* Debris is mostly regular, but a leap is too short for a Plane to try HashLife by itself. */
  if (running && budget_available() >= PLANE_SPARE_FOR_TREE)
    plane_set_engine(plane_of(runner), ENGINE_HASHLIFE);
  *may = false;
  for (int64_t age = LEAP; running; age += LEAP) {
    Outline now = outline_of(runner);
    for (int i = 0; i < LEAP; i++)
      *may |= now.population == first[i].population && now.longer_side == first[i].longer_side;
    if (*may || age >= limits.generations || now.population > (Count)limits.population) break;
    running = pattern_advance(runner, LEAP, NULL, error);
  }
  pattern_free(runner);
  return running;
}

/* As cycle_find_return, but the limit that it gives may be either. Where light is fast, a pattern
 * could swell too far in one leap. */
static bool find_return(const Pattern *plane, Limits limits, Cycle *cycle, Error *error) {
  if (limits.generations / LEAP < FEWEST_LEAPS || plane->rule.radius > 1)
    return cycle_find_return(plane, limits, cycle, error);
  bool may = false;
  if (!cycle_find_return(plane, (Limits){LEAP, limits.population, INT64_MAX}, cycle, error))
    return false;
  if (cycle->limit != LIMIT_GENERATIONS) return true;
  return may_return(plane, limits, &may, error) &&
         (!may || cycle_find_return(plane, limits, cycle, error));
}

static bool add_species(SpeciesCache *cache, const Cells *cells, int64_t longest_period,
                        size_t *number, Error *error) {
  Species species = {0};
  Limits limits = {longest_period, limit_on_swelling(cells->count), INT64_MAX};
  Pattern *plane = species_cache_plane(cache, cells, error);
  bool done = plane && find_return(plane, limits, &species.cycle, error);
  if (done && species.cycle.limit == LIMIT_NONE)
    done = envelope_bounds(plane, species.cycle.period, &species.reach, error) &&
           array_reserve(&cache->species, 1, error) &&
           string_table_add(&cache->shapes, cells->items, cells->count * sizeof(Cell), number,
                            error) &&
           array_push(&cache->species, species, error);
  pattern_free(plane);
  return done;
}

bool species_classify(SpeciesCache *cache, Cells cells, int64_t longest_period, Object *object,
                      Error *error) {
  Point origin = cells_rebase(&cells, &cache->rule);
  size_t number = string_table_find(&cache->shapes, cells.items, cells.count * sizeof(Cell));
  if (number == STRING_ABSENT && !add_species(cache, &cells, longest_period, &number, error))
    return false;
  const Species *species = number == STRING_ABSENT ? NULL : &cache->species.items[number];
  if (species && species->cycle.period <= longest_period)
    *object = (Object){cells, origin, species->cycle, species->reach, number};
  else
    *object = (Object){cells, origin, .cycle.limit = LIMIT_GENERATIONS};
  return true;
}

const Species *species_resolve(SpeciesCache *cache, const Object *object, Error *error) {
  Species *species = &cache->species.items[object->species];
  if (species->objects > 0) return species;
  Species resolved = *species;
  resolved.first_code = cache->codes.count;
  resolved.first_owner = cache->owners.count;
  if (!add_objects(cache, &object->cells, &resolved, error)) return NULL;
  *species = resolved;
  return species;
}

void species_cache_prepare(SpeciesCache *cache, const Pattern *plane) {
  const Rule *rule = &plane->rule;
  int parity = !delay_keeps_behaviour(rule, plane->generation);
  if (parity == cache->parity &&
      cache->shapes.bytes.count + cache->coded_phases.bytes.count <= MOST_SHAPE_BYTES &&
      rule_same(rule, &cache->rule) && rule->ring == cache->rule.ring)
    return;
  species_cache_free(cache);
  definition_hold(rule->definition);
  cache->rule = *rule;
  cache->parity = parity;
}

void species_cache_free(SpeciesCache *cache) {
  definition_release(cache->rule.definition);
  cache->rule = (Rule){0};
  cache->turns = 0;
  string_table_free(&cache->shapes);
  string_table_free(&cache->apgcodes);
  string_table_free(&cache->coded_phases);
  array_free(&cache->phase_codes);
  array_free(&cache->species);
  array_free(&cache->codes);
  array_free(&cache->owners);
}
