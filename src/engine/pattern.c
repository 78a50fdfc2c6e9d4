#include "engine/pattern.h"

#include "base/array.h"

#include <inttypes.h>

void pattern_free(Pattern *pattern) {
  if (pattern) pattern->type->destroy(pattern);
}

bool pattern_set_rule(Pattern *pattern, const Rule *rule, Error *error) {
  if (!pattern->type->adopt_rule(pattern, rule, error)) return false;
  pattern->rule = *rule;
  return true;
}

bool pattern_get_around(const Pattern *pattern, Point point) {
  const Topology *topology = pattern_topology(pattern);
  bool exists = topology ? topology_locate(topology, &point) : box_has(BOX_ALL, point);
  return exists && pattern_get(pattern, point);
}

unsigned pattern_neighbourhood(const Pattern *pattern, Point point) {
  bool inland = box_has(box_grown(pattern_extent(pattern), -1), point);
  unsigned neighbourhood = 0;
  for (int64_t row = point.row - 1; row <= point.row + 1; row++) {
    for (int64_t column = point.column - 1; column <= point.column + 1; column++) {
      Point cell = {row, column};
      neighbourhood = neighbourhood << 1 |
                      (inland ? pattern_get(pattern, cell) : pattern_get_around(pattern, cell));
    }
  }
  return neighbourhood;
}

bool pattern_rasterize(const Pattern *pattern, const Raster *raster, Error *error) {
  memset(raster->counts, 0, (size_t)(raster->rows * raster->columns) * sizeof *raster->counts);
  return box_is_empty(raster_window(raster)) || pattern->type->rasterize(pattern, raster, error);
}

bool pattern_equal(const Pattern *a, const Pattern *b, bool *equal, Error *error) {
  *equal = a == b;
  return a == b || a->type != b->type || a->type->equal(a, b, equal, error);
}

bool pattern_set(Pattern *pattern, Point point, bool alive, Error *error) {
  Patch patch; /* only the first row is read, so the rest is not cleared */
  patch.top = point.row;
  patch.left = point.column;
  patch.height = 1;
  patch.rows[0] = 1;
  return pattern_put(pattern, &patch, alive ? BLEND_OR : BLEND_ERASE, error);
}

void pattern_clear(Pattern *pattern) {
  pattern->version++;
  pattern->type->clear(pattern);
}

bool pattern_check_landing(const Pattern *pattern, Box bounds, Point at, Error *error) {
  if (box_is_empty(bounds)) return true;
  Box extent = pattern_extent(pattern), landing = box_moved(bounds, at);
  return box_covers(extent, landing) ||
         error_set(error, ERROR_INVALID,
                   "live cells would land in rows %" PRId64 " to %" PRId64 " and columns %" PRId64
                   " to %" PRId64 ", but the %s has rows %" PRId64 " to %" PRId64
                   " and columns %" PRId64 " to %" PRId64,
                   landing.top, landing.bottom, landing.left, landing.right, pattern->type->name,
                   extent.top, extent.bottom, extent.left, extent.right);
}

bool pattern_paste(Pattern *pattern, const Pattern *other, Point at, Blend blend, Error *error) {
  Box bounds = pattern_bounds(other);
  if (box_is_empty(bounds)) return true;
  if (!pattern_check_landing(pattern, bounds, at, error)) return false;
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
  if (copy && pattern_advance(copy, generations, NULL, error)) return copy;
  pattern_free(copy);
  return NULL;
}

typedef struct {
  Pattern *to;
  Orientation orientation;
  Point by;
  Blend blend;
} Transfer;

static bool transfer_patch(void *context, const Patch *patch, Error *error) {
  const Transfer *transfer = context;
  Patch moved = *patch;
  if (transfer->orientation) patch_turn(&moved, transfer->orientation);
  moved.top += transfer->by.row;
  moved.left += transfer->by.column;
  return pattern_put(transfer->to, &moved, transfer->blend, error);
}

bool pattern_transfer(Pattern *to, const Pattern *from, Box window, Orientation orientation,
                      Point by, Blend blend, Error *error) {
  return pattern_visit(from, window, transfer_patch, &(Transfer){to, orientation, by, blend},
                       error);
}

typedef struct {
  Pattern *to;
  Point at;
  Blend blend;
  ARRAY(Patch) patches;
} Pasting;

static bool stage_patch(void *context, const Patch *patch, Error *error) {
  Pasting *pasting = context;
  Patch moved = *patch;
  moved.top += pasting->at.row;
  moved.left += pasting->at.column;
  const PatternType *type = pasting->to->type;
  bool needs_room = type->reserve && pasting->blend != BLEND_ERASE;
  return array_push(&pasting->patches, moved, error) &&
         (!needs_room || type->reserve(pasting->to, &moved, error));
}

bool pattern_paste_patches(Pattern *to, const Pattern *from, Point at, Blend blend, Error *error) {
  Pasting pasting = {.to = to, .at = at, .blend = blend};
  bool done = pattern_visit(from, BOX_ALL, stage_patch, &pasting, error);
  for (size_t i = 0; done && i < pasting.patches.count; i++)
    done = pattern_put(to, &pasting.patches.items[i], blend, error);
  array_free(&pasting.patches);
  return done;
}

Pattern *pattern_fill(Pattern *blank, const Pattern *origin, Box window, Orientation orientation,
                      Point by, Error *error) {
  if (blank && pattern_set_rule(blank, &origin->rule, error) &&
      pattern_transfer(blank, origin, window, orientation, by, BLEND_OR, error)) {
    blank->generation = origin->generation;
    return blank;
  }
  pattern_free(blank);
  return NULL;
}
