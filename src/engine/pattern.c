#include "engine/pattern.h"

#include "base/array.h"
#include "base/interrupt.h"
#include "engine/states.h"

#include <inttypes.h>

void pattern_free(Pattern *pattern) {
  if (pattern) pattern->type->destroy(pattern);
}

bool pattern_set_rule(Pattern *pattern, const Rule *rule, Error *error) {
  if (!states_check_fit(pattern, rule, error) || !pattern->type->adopt_rule(pattern, rule, error))
    return false;
  pattern->rule = *rule;
  return true;
}

int pattern_state_around(const Pattern *pattern, Point point) {
  const Topology *topology = pattern_topology(pattern);
  bool exists = topology ? topology_locate(topology, &point) : box_has(BOX_ALL, point);
  return exists ? pattern_state(pattern, point) : 0;
}

typedef struct {
  Layer *layers;
  int count;
  Point corner;
} Reading;

static bool read_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  const Reading *reading = context;
  layers_put(reading->layers, reading->count, reading->corner, patch, BLEND_OR);
  return true;
}

bool pattern_read_patches(const Pattern *pattern, Box box, Layer *layers, Error *error) {
  Reading reading = {layers, rule_layers(&pattern->rule), {box.top, box.left}};
  memset(layers, 0, (size_t)reading.count * sizeof *layers);
  Box window = box_meet(BOX_ALL, box);
  return box_is_empty(window) || pattern_visit(pattern, window, read_patch, &reading, error);
}

bool pattern_read(const Pattern *pattern, Point corner, Layer *layers, Error *error) {
  Box square = box_at(corner.row, corner.column, LAYER_SIDE, LAYER_SIDE);
  return pattern_read_patches(pattern, square, layers, error);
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

typedef struct {
  const Pattern *other;
  bool *equal;
} Comparison;

static bool compare_patch(void *context, const Patch *patch, Error *error) {
  const Comparison *comparison = context;
  if (!*comparison->equal) return true;
  Layer layers[MAX_LAYERS];
  int count = rule_layers(&comparison->other->rule);
  if (!pattern_read(comparison->other, (Point){patch->top, patch->left}, layers, error))
    return false;
  uint32_t differing = (uint32_t)patch->state >> count;
  for (int k = 0; k < count; k++)
    for (int r = 0; r < patch->height; r++)
      differing |=
          patch->rows[r] & (patch->state >> k & 1 ? ~layers[k].rows[r] : layers[k].rows[r]);
  *comparison->equal = differing == 0;
  return true;
}

bool pattern_equal_patches(const Pattern *a, const Pattern *b, bool *equal, Error *error) {
  *equal = true;
  return pattern_visit(a, BOX_ALL, compare_patch, &(Comparison){b, equal}, error);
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
  if (copy && pattern_advance(copy, generations, NULL, error)) return copy;
  pattern_free(copy);
  return NULL;
}

typedef struct {
  Pattern *to;
  Rearrangement how;
  Blend blend;
} Transfer;

static bool transfer_patch(void *context, const Patch *patch, Error *error) {
  const Transfer *transfer = context;
  Patch moved = *patch;
  const Rearrangement *how = &transfer->how;
  if (how->orientation) patch_turn(&moved, how->orientation);
  moved.top += how->by.row;
  moved.left += how->by.column;
  if (how->map) moved.state = how->map->states[moved.state];
  return moved.state == 0 || pattern_put(transfer->to, &moved, transfer->blend, error);
}

bool pattern_transfer(Pattern *to, const Pattern *from, Box window, Orientation orientation,
                      Point by, Blend blend, Error *error) {
  Transfer transfer = {to, {window, orientation, by, NULL}, blend};
  return pattern_visit(from, window, transfer_patch, &transfer, error);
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

Pattern *pattern_fill(Pattern *blank, const Pattern *origin, Rearrangement how, Error *error) {
  if (blank && pattern_set_rule(blank, &origin->rule, error) &&
      pattern_visit(origin, how.window, transfer_patch, &(Transfer){blank, how, BLEND_OR}, error)) {
    blank->generation = origin->generation;
    return blank;
  }
  pattern_free(blank);
  return NULL;
}

bool pattern_swap_background(Pattern *pattern, Box box, Error *error) {
  if (!rule_background_is_alive(&pattern->rule, pattern->generation)) return true;
  for (int64_t top = box.top; top <= box.bottom; top += PATCH_SIDE) {
    for (int64_t left = box.left; left <= box.right; left += PATCH_SIDE) {
      Patch patch = {top, left, PATCH_SIDE, 1, {0}};
      memset(patch.rows, 0xff, sizeof patch.rows);
      patch_clip(&patch, box);
      if (!interrupt_check(error) || !pattern_put(pattern, &patch, BLEND_XOR, error)) return false;
    }
  }
  return true;
}
