/* The pattern is run until it has settled, which gives its final objects. These are periodic, so
 * they can be taken back to any earlier generation. The lifespan ends after the last generation in
 * which the pattern differs from them. The populations that were sampled on the way tell how far
 * back that can be, which is seldom more than a hundred generations. */
#include "analysis/lifespan.h"

#include "analysis/census/settling.h"
#include "base/interrupt.h"
#include "engine/plane.h"

/* All the final objects that have one period and shift. Together they are periodic too. */
typedef struct {
  Cycle cycle;
  Pattern *plane;
} Layer;

typedef ARRAY(Layer) Layers;

static void layers_free(Layers *layers) {
  for (size_t i = 0; i < layers->count; i++) pattern_free(layers->items[i].plane);
  array_free(layers);
}

/* The plane for this cycle, which is added if it is the first. */
static Pattern *layer_for(Layers *layers, const Cycle *cycle, const Rule *rule, Error *error) {
  for (size_t i = 0; i < layers->count; i++)
    if (cycle_compare(&layers->items[i].cycle, cycle) == 0) return layers->items[i].plane;
  Pattern *plane = cells_to_plane(&(Cells){0}, rule, error);
  if (plane && array_push(layers, ((Layer){*cycle, plane}), error)) return plane;
  pattern_free(plane);
  return NULL;
}

/* The whole periods that reach back at least this many generations. */
static int64_t periods_back(const Cycle *cycle, int64_t generations) {
  return ceil_div(generations, cycle->period);
}

/* Draws the settled ash as it would have been `back` generations ago. Each cluster is moved back by
 * whole periods, and then runs the generations that this was too many. */
static bool rewind_ash(const Ash *ash, int64_t back, Layers *layers, Error *error) {
  for (size_t i = 0; i < ash->clusters.count; i++) {
    const Cycle *cycle = &ash_species(ash, i)->cycle;
    int64_t periods = periods_back(cycle, back);
    Point at = point_moved(ash->clusters.items[i].first,
                           (Point){-periods * cycle->shift.row, -periods * cycle->shift.column});
    Cells cells = grouping_get(&ash->groups, i);
    Pattern *plane = layer_for(layers, cycle, &ash->cache.rule, error);
    if (!plane || !pattern_check_landing(plane, cells_bounds(&cells), at, error) ||
        !cells_draw(&cells, plane, at, error))
      return false;
  }
  for (size_t i = 0; i < layers->count; i++) {
    const Layer *layer = &layers->items[i];
    int64_t excess = periods_back(&layer->cycle, back) * layer->cycle.period - back;
    if (!pattern_advance(layer->plane, excess, NULL, error)) return false;
  }
  return true;
}

/* Whether the pattern is just the layers, with no cell in two of them. */
static bool is_made_of(const Pattern *pattern, const Layers *layers, bool *same, Error *error) {
  Count population = 0;
  for (size_t i = 0; i < layers->count; i++)
    population += pattern_population(layers->items[i].plane);
  *same = population == pattern_population(pattern);
  if (!*same || population == 0) return true;
  Pattern *all = pattern_clone(layers->items[0].plane, error);
  bool running = all != NULL;
  for (size_t i = 1; running && i < layers->count; i++)
    running = pattern_paste(all, layers->items[i].plane, (Point){0, 0}, BLEND_OR, error);
  running = running && pattern_equal(all, pattern, same, error);
  pattern_free(all);
  return running;
}

/* Whether layers may have met in the past, though they never will again. */
static bool could_have_met(const Layers *layers) {
  for (size_t i = 0; i < layers->count; i++)
    if (cycle_travels(&layers->items[i].cycle)) return layers->count > 1;
  return false;
}

/* Runs the pattern beside the layers for up to `count` generations. `differing` becomes the number
 * of those up to the last one in which the two differ. */
static bool count_differing(Pattern *runner, const Layers *layers, int64_t count,
                            int64_t *differing, Error *error) {
  *differing = 0;
  for (int64_t age = 0; age < count; age++) {
    bool same = false;
    if (!interrupt_check(error) || !is_made_of(runner, layers, &same, error)) return false;
    if (same && !could_have_met(layers)) break;
    if (!same) *differing = age + 1;
    if (!pattern_advance(runner, 1, NULL, error)) return false;
    for (size_t i = 0; i < layers->count; i++)
      if (!pattern_advance(layers->items[i].plane, 1, NULL, error)) return false;
  }
  return true;
}

/* The pattern has been seen to settle at `settled_age`. */
static bool trace_back(const Pattern *pattern, const Settling *settling, int64_t settled_age,
                       int64_t *lifespan, Error *error) {
  int64_t earliest = settling_least_lifespan(settling, settled_age), differing = 0;
  Layers layers = {0};
  Pattern *runner = pattern_after(pattern, earliest, error);
  bool done = runner && rewind_ash(&settling->ash, settled_age - earliest, &layers, error) &&
              count_differing(runner, &layers, settled_age - earliest, &differing, error);
  *lifespan = earliest + differing;
  pattern_free(runner);
  layers_free(&layers);
  return done;
}

bool lifespan_find(const Pattern *pattern, Limits limits, int64_t *lifespan, Limit *limit,
                   Error *error) {
  if (pattern_topology(pattern)) {
    Cycle cycle = {0};
    bool done = cycle_find(pattern, limits, &cycle, error);
    *lifespan = cycle.start;
    *limit = cycle.limit;
    return done;
  }
  Settling settling = {0};
  Pattern *plane = pattern_clone(pattern, error);
  bool done =
      plane && settle(&settling, plane, limits, error) &&
      (settling.limit != LIMIT_NONE ||
       trace_back(pattern, &settling, plane->generation - pattern->generation, lifespan, error));
  *limit = settling.limit;
  pattern_free(plane);
  settling_free(&settling);
  return done;
}
