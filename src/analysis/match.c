#include "analysis/match.h"

#include "analysis/survey.h"
#include "base/interrupt.h"
#include "engine/scan.h"

/* The sum of a hash of each cell does not depend on the order of the visit. */
typedef struct {
  Orientation orientations;
  Box bounds[ORIENTATIONS];
  uint64_t sums[ORIENTATIONS];
} Hashing;

static bool hash_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  Hashing *hashing = context;
  for (int r = 0; r < patch->height; r++) {
    for (uint32_t cells = patch->rows[r]; cells != 0; cells &= cells - 1) {
      for (Orientation o = 0; o < hashing->orientations; o++) {
        Point cell = point_turned((Point){patch->top + r, patch->left + bits_first(cells)}, o);
        hashing->sums[o] += bits_mix_pair((uint64_t)(cell.row - hashing->bounds[o].top),
                                          (uint64_t)(cell.column - hashing->bounds[o].left));
      }
    }
  }
  return true;
}

bool match_hash(const Pattern *pattern, bool any_orientation, uint64_t *hash, Error *error) {
  Hashing hashing = {.orientations = any_orientation ? ORIENTATIONS : 1};
  Box bounds = pattern_bounds(pattern);
  for (Orientation o = 0; o < hashing.orientations; o++) hashing.bounds[o] = box_turned(bounds, o);
  if (!pattern_visit(pattern, BOX_ALL, hash_patch, &hashing, error)) return false;
  *hash = UINT64_MAX;
  for (Orientation o = 0; o < hashing.orientations; o++)
    if (hashing.sums[o] < *hash) *hash = hashing.sums[o];
  return true;
}

/* What must be so around a place. */
typedef struct {
  Cells live, dead;
  Box bounds;
} Stencil;

static bool note_if_dead(void *dead, const Sight *sight, Error *error) {
  return sight->neighbourhood & AT_CENTRE || array_push((Cells *)dead, sight->centre, error);
}

static bool cut_stencil(const Pattern *shape, Stencil *stencil, Error *error) {
  if (!cells_of_pattern(&stencil->live, shape, error)) return false;
  if (stencil->live.count == 0)
    return error_set(error, ERROR_INVALID, "cannot find an empty pattern");
  stencil->bounds = cells_bounds(&stencil->live);
  return survey(&stencil->live, note_if_dead, &stencil->dead, error);
}

static bool all_are(bool alive, const Pattern *pattern, const Cells *cells, Point place) {
  for (size_t i = 0; i < cells->count; i++)
    if (pattern_get_around(pattern, point_moved(cells->items[i], place)) != alive) return false;
  return true;
}

/* Whether the stencil stays within the extent when its first live cell is put on `anchor`. */
static bool has_room(const Stencil *stencil, Box extent, Point anchor) {
  Point first = stencil->live.items[0];
  return stencil->bounds.bottom - first.row <= extent.bottom - anchor.row &&
         first.column - stencil->bounds.left <= anchor.column - extent.left &&
         stencil->bounds.right - first.column <= extent.right - anchor.column;
}

/* The shape's first cell has a dead one before it, so it can only lie at the start of a run. */
static bool try_runs(Scan *scan, const Stencil *stencil, Cells *places, Error *error) {
  Box extent = pattern_extent(scan->pattern);
  Point first = stencil->live.items[0];
  for (Run run; interrupt_check(error) && scan_next(scan, &run, error);) {
    if (run.length == 0) return true;
    Point place = {run.row - first.row, run.column - first.column};
    if (has_room(stencil, extent, (Point){run.row, run.column}) &&
        all_are(true, scan->pattern, &stencil->live, place) &&
        all_are(false, scan->pattern, &stencil->dead, place) && !array_push(places, place, error))
      break;
  }
  return false;
}

bool match_find(const Pattern *pattern, const Pattern *shape, Cells *places, Error *error) {
  Stencil stencil = {0};
  Scan scan = scan_start(pattern);
  places->count = 0;
  bool done = cut_stencil(shape, &stencil, error) && try_runs(&scan, &stencil, places, error);
  scan_free(&scan);
  array_free(&stencil.live);
  array_free(&stencil.dead);
  return done;
}
