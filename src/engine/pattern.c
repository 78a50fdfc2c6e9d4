#include "engine/pattern.h"

#include "engine/states.h"

#include <inttypes.h>

void pattern_free(Pattern *pattern) {
  if (pattern) pattern->type->destroy(pattern);
}

bool pattern_set_rule(Pattern *pattern, const Rule *rule, Error *error) {
  if (!states_check_fit(pattern, rule, error) || !pattern->type->adopt_rule(pattern, rule, error))
    return false;
  definition_hold(rule->definition);
  definition_release(pattern->rule.definition);
  pattern->rule = *rule;
  return true;
}

int pattern_state_around(const Pattern *pattern, Point point) {
  const Topology *topology = pattern_topology(pattern);
  const Topology *tube = pattern_tube(pattern);
  if (tube && topology_wraps(tube)) point = tube_wrapped(tube, point);
  bool exists = topology ? topology_locate(topology, &point) : box_has(BOX_ALL, point);
  return exists ? pattern_state(pattern, point) : 0;
}

bool pattern_rasterize(const Pattern *pattern, const Raster *raster, Error *error) {
  size_t pixels = (size_t)(raster->rows * raster->columns);
  memset(raster->counts, 0, pixels * sizeof *raster->counts);
  if (raster->states) memset(raster->states, 0, pixels);
  return box_is_empty(raster_window(raster)) || pattern->type->rasterize(pattern, raster, error);
}

bool pattern_equal(const Pattern *a, const Pattern *b, bool *equal, Error *error) {
  *equal = a == b;
  return a == b || a->type != b->type || a->type->equal(a, b, equal, error);
}

static void tidy(Pattern *pattern) {
  if (pattern->type->tidy) pattern->type->tidy(pattern);
}

bool pattern_set(Pattern *pattern, Point point, int state, Error *error) {
  Patch patch; /* only the first row is read, so the rest is not cleared */
  patch.top = point.row;
  patch.left = point.column;
  patch.height = 1;
  patch.state = (int16_t)(state ? state : 1);
  patch.rows[0] = 1;
  tidy(pattern);
  return pattern_put(pattern, &patch, state ? BLEND_OR : BLEND_ERASE, error);
}

void pattern_clear(Pattern *pattern) {
  pattern->version++;
  pattern->type->clear(pattern);
}

void pattern_become(Pattern *pattern, Pattern *clone) {
  uint64_t version = pattern->version;
  pattern->type->become(pattern, clone);
  pattern->version = version + 1;
}

/* Names only the direction in which the tube is bounded. */
static bool refuse_beyond_tube(const Topology *tube, Box landing, Error *error) {
  Box edges = tube_box(tube);
  bool is_level = tube->rows.size != 0;
  const char *lines = is_level ? "rows" : "columns";
  return error_set(error, ERROR_INVALID,
                   "live cells would land in %s %" PRId64 " to %" PRId64
                   ", but the grid %s has %s %" PRId64 " to %" PRId64,
                   lines, is_level ? landing.top : landing.left,
                   is_level ? landing.bottom : landing.right, topology_spell(tube).text, lines,
                   is_level ? edges.top : edges.left, is_level ? edges.bottom : edges.right);
}

bool pattern_check_landing(const Pattern *pattern, Box bounds, Point at, Error *error) {
  if (box_is_empty(bounds)) return true;
  Box extent = pattern_extent(pattern), landing = box_moved(bounds, at);
  if (box_covers(extent, landing)) return true;
  if (pattern_tube(pattern) && box_covers(BOX_ALL, landing))
    return refuse_beyond_tube(&pattern->tube, landing, error);
  return error_set(error, ERROR_INVALID,
                   "live cells would land in rows %" PRId64 " to %" PRId64 " and columns %" PRId64
                   " to %" PRId64 ", but the %s has rows %" PRId64 " to %" PRId64
                   " and columns %" PRId64 " to %" PRId64,
                   landing.top, landing.bottom, landing.left, landing.right, pattern->type->name,
                   extent.top, extent.bottom, extent.left, extent.right);
}

bool pattern_refuse_leaving(Error *error) {
  return error_set(error, ERROR_INVALID,
                   "live cells would leave the Plane, whose coordinates run from -%" PRId64
                   " to %" PRId64,
                   COORDINATE_MAX, COORDINATE_MAX);
}

bool pattern_paste(Pattern *pattern, const Pattern *other, Point at, Blend blend, Error *error) {
  Box bounds = pattern_bounds(other);
  if (box_is_empty(bounds)) return true;
  if (!pattern_check_landing(pattern, bounds, at, error)) return false;
  if (blend != BLEND_ERASE && !states_check_fit(other, &pattern->rule, error)) return false;
  tidy(pattern);
  Pattern *copy = other == pattern ? pattern_clone(other, error) : NULL;
  if (other == pattern && !copy) return false;
  pattern->version++;
  bool pasted = pattern->type->paste(pattern, copy ? copy : other, at, blend, error);
  pattern_free(copy);
  return pasted;
}

bool pattern_intersect(Pattern *pattern, const Pattern *other, Point at, Error *error) {
  Pattern *unshared = pattern_clone(pattern, error);
  bool done = unshared && pattern_paste(unshared, other, at, BLEND_ERASE, error) &&
              pattern_paste(pattern, unshared, (Point){0, 0}, BLEND_ERASE, error);
  pattern_free(unshared);
  return done;
}

bool pattern_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error) {
  if (changed) *changed = false;
  if (generations == 0) return true;
  if (generations > INT64_MAX - pattern->generation)
    return error_set(error, ERROR_INVALID,
                     "cannot advance %" PRId64 " generations from %" PRId64
                     ": the last is %" PRId64,
                     generations, pattern->generation, INT64_MAX);
  pattern->version++;
  return pattern->type->advance(pattern, generations, changed, error);
}

Pattern *pattern_after(const Pattern *pattern, int64_t generations, Error *error) {
  Pattern *copy = pattern_clone(pattern, error);
  return pattern_keep_if(copy && pattern_advance(copy, generations, NULL, error), copy);
}
