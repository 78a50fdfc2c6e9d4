#include "analysis/census/species.h"

#include "analysis/census/separation.h"
#include "analysis/identify.h"

enum { MOST_SHAPE_BYTES = 4 << 20 };

/* A cluster that swells to this many times its cells, and some more, is taken not to return. */
enum { GROWTH_FACTOR = 8, GROWTH_ALLOWANCE = 2000 };

static bool find_reach(Pattern *runner, int64_t period, Box *reach, Error *error) {
  *reach = pattern_bounds(runner);
  for (int64_t phase = 0; phase < period; phase++) {
    if (!pattern_advance(runner, 1, NULL, error)) return false;
    *reach = box_join(*reach, pattern_bounds(runner));
  }
  return true;
}

/* An object's own period may be shorter than its cluster's. */
static bool add_code(Bestiary *bestiary, const Cells *object, int64_t longest_period,
                     Error *error) {
  static const char oversized[] = "ov_OVERSIZED";
  Text code = {0};
  Cycle cycle;
  size_t number = 0;
  Pattern *plane = cells_to_plane(object, &bestiary->rule, error);
  bool done =
      plane &&
      cycle_find_return(plane, (Limits){longest_period, INT64_MAX, INT64_MAX}, &cycle, error) &&
      identify_apgcode(plane, &cycle, &code, error) &&
      (code.count > 0 || text_append(&code, oversized, sizeof oversized - 1, error)) &&
      lexicon_add(&bestiary->apgcodes, code.items, code.count, &number, error) &&
      array_push(&bestiary->codes, number, error);
  pattern_free(plane);
  array_free(&code);
  return done;
}

static bool add_objects(Bestiary *bestiary, const Cells *cells, Species *species, Error *error) {
  Sets parts = {0};
  Grouping objects = {0};
  bool running = separate(cells, &bestiary->rule, species->cycle.period, &parts, error) &&
                 array_reserve(&bestiary->owners, cells->count, error);
  if (running) species->objects = sets_number(&parts);
  running = running && grouping_sort(&objects, cells, parts.items, species->objects, error);
  for (size_t i = 0; running && i < cells->count; i++)
    bestiary->owners.items[bestiary->owners.count++] = parts.items[i];
  for (uint32_t i = 0; running && i < species->objects; i++) {
    Cells object = grouping_get(&objects, i);
    running = add_code(bestiary, &object, species->cycle.period, error);
  }
  array_free(&parts);
  grouping_free(&objects);
  return running;
}

static bool study(Bestiary *bestiary, const Cells *cells, int64_t longest_period, size_t *number,
                  Error *error) {
  Species species = {.first_code = bestiary->codes.count, .first_owner = bestiary->owners.count};
  Limits limits = {longest_period, GROWTH_FACTOR * (int64_t)cells->count + GROWTH_ALLOWANCE,
                   INT64_MAX};
  Pattern *plane = cells_to_plane(cells, &bestiary->rule, error);
  bool done = plane && cycle_find_return(plane, limits, &species.cycle, error);
  if (done && species.cycle.limit == LIMIT_NONE)
    done =
        find_reach(plane, species.cycle.period, &species.reach, error) &&
        add_objects(bestiary, cells, &species, error) &&
        array_reserve(&bestiary->species, 1, error) &&
        lexicon_add(&bestiary->shapes, cells->items, cells->count * sizeof(Point), number, error) &&
        array_push(&bestiary->species, species, error);
  pattern_free(plane);
  return done;
}

bool bestiary_classify(Bestiary *bestiary, const Cells *cells, int64_t longest_period,
                       size_t *species, Error *error) {
  *species = lexicon_find(&bestiary->shapes, cells->items, cells->count * sizeof(Point));
  if (*species == SPECIES_NONE) return study(bestiary, cells, longest_period, species, error);
  if (bestiary->species.items[*species].cycle.period > longest_period) *species = SPECIES_NONE;
  return true;
}

void bestiary_trim(Bestiary *bestiary) {
  if (bestiary->shapes.bytes.count > MOST_SHAPE_BYTES) bestiary_free(bestiary);
}

void bestiary_free(Bestiary *bestiary) {
  lexicon_free(&bestiary->shapes);
  lexicon_free(&bestiary->apgcodes);
  array_free(&bestiary->species);
  array_free(&bestiary->codes);
  array_free(&bestiary->owners);
}
