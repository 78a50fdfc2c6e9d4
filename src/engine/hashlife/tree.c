/* Opening trees and reading them. tree_edit.c and tree_build.c change them. */
#include "engine/hashlife/tree.h"

#include "base/interrupt.h"

#include <inttypes.h>

bool tree_open(Tree *tree, Forest *forest, Error *error) {
  *tree = (Tree){.forest = forest ? forest : forest_new(error), .root.level = LEAF_LEVEL + 1};
  if (tree->forest) forest_add_root(tree->forest, &tree->root);
  return tree->forest != NULL;
}

void tree_open_twin(Tree *twin, const Tree *tree) {
  *twin = *tree;
  forest_add_root(twin->forest, &twin->root);
}

void tree_close(Tree *tree) {
  if (tree->forest) forest_remove_root(tree->forest, &tree->root);
  *tree = (Tree){0};
}

Patch place_patch(const Forest *forest, const Place *place) {
  Patch patch = {(int64_t)place->top, (int64_t)place->left, LEAF_SIDE, {0}};
  memcpy(patch.rows, forest->leaves.items[place->id].rows, sizeof patch.rows);
  return patch;
}

bool tree_get(const Tree *tree, Point point) {
  Place place = place_of_root(tree);
  if (place_misses(&place, box_at(point.row, point.column, 1, 1))) return false;
  Wide row = point.row - place.top, column = point.column - place.left;
  Id id = place.id;
  for (int level = place.level - 1; level >= LEAF_LEVEL; level--)
    id = forest_quad(tree->forest, id).quarters[(row >> level & 1) * 2 + (column >> level & 1)];
  return tree->forest->leaves.items[id].rows[row % LEAF_SIDE] >> column % LEAF_SIDE & 1;
}

Count tree_population(const Tree *tree) {
  return forest_population(tree->forest, tree->root.level, tree->root.id);
}

/* Distances from one side of a square to its nearest live cell. Reading must not allocate, so
 * repeated squares are caught by a table that may forget. */

enum { REMEMBERED_DEPTHS = 512 };

#define NO_CELL side_of_level(120)

typedef struct {
  const Forest *forest;
  Orientation orientation; /* brings the side to the top */
  uint64_t keys[REMEMBERED_DEPTHS];
  Wide depths[REMEMBERED_DEPTHS];
} EdgeFinder;

static void edge_finder_start(EdgeFinder *finder, const Forest *forest, Orientation orientation) {
  finder->forest = forest;
  finder->orientation = orientation;
  memset(finder->keys, 0, sizeof finder->keys);
}

static Wide leaf_depth(const EdgeFinder *finder, Id id, int skipped) {
  const uint32_t *rows = finder->forest->leaves.items[id].rows;
  uint32_t in_use = 0;
  for (int r = 0; r < LEAF_SIDE; r++)
    in_use |= finder->orientation & TRANSPOSE ? rows[r] : (uint32_t)(rows[r] != 0) << r;
  if (finder->orientation & FLIP_ROWS) return LEAF_SIDE - 1 - bits_last(in_use);
  return in_use >> skipped ? skipped + bits_first(in_use >> skipped) : NO_CELL;
}

/* The first `skipped` rows do not count, which only the top side supports. All squares of one level
 * that are cut at all are cut alike. */
static Wide depth_of(EdgeFinder *finder, int level, Id id, Wide skipped) {
  if (id == 0 || skipped >= side_of_level(level)) return NO_CELL;
  if (level == LEAF_LEVEL) return leaf_depth(finder, id, (int)skipped);
  uint64_t key = (uint64_t)id << 1 | (skipped > 0), entry = bits_mix(key) % REMEMBERED_DEPTHS;
  if (finder->keys[entry] == key) return finder->depths[entry];
  Wide depth = NO_CELL;
  for (int far = 0; far < 2 && depth == NO_CELL; far++) {
    int half = far ^ !!(finder->orientation & FLIP_ROWS);
    Wide offset = far * side_of_level(level - 1);
    for (int along = 0; along < 2; along++) {
      int quarter = finder->orientation & TRANSPOSE ? 2 * along + half : 2 * half + along;
      Id inner = forest_quad(finder->forest, id).quarters[quarter];
      Wide found =
          offset + depth_of(finder, level - 1, inner, skipped > offset ? skipped - offset : 0);
      if (found < depth) depth = found;
    }
  }
  finder->keys[entry] = key;
  return finder->depths[entry] = depth;
}

/* Top, left, bottom and right of a place that is not empty. */
static void find_edges(const Forest *forest, const Place *place, Wide edges[4]) {
  static const Orientation sides[4] = {0, TRANSPOSE, FLIP_ROWS, TRANSPOSE | FLIP_ROWS};
  EdgeFinder finder;
  for (int i = 0; i < 4; i++) {
    edge_finder_start(&finder, forest, sides[i]);
    Wide depth = depth_of(&finder, place->level, place->id, 0);
    edges[i] = (i & 1 ? place->left : place->top) +
               (i & 2 ? side_of_level(place->level) - 1 - depth : depth);
  }
}

Box tree_bounds(const Tree *tree) {
  if (tree->root.id == 0) return BOX_EMPTY;
  Place root = place_of_root(tree);
  Wide edges[4];
  find_edges(tree->forest, &root, edges);
  return (Box){(int64_t)edges[0], (int64_t)edges[1], (int64_t)edges[2], (int64_t)edges[3]};
}

bool place_check_range(const Forest *forest, const Place *place, Error *error) {
  if (place->id == 0 || place_within(place, BOX_ALL)) return true;
  Wide edges[4];
  find_edges(forest, place, edges);
  for (int i = 0; i < 4; i++)
    if (edges[i] < -COORDINATE_MAX || edges[i] > COORDINATE_MAX)
      return error_set(error, ERROR_INVALID,
                       "live cells would leave the Plane, whose coordinates run from -%" PRId64
                       " to %" PRId64,
                       COORDINATE_MAX, COORDINATE_MAX);
  return true;
}

Box tree_strip(const Tree *tree, int64_t row) {
  Place root = place_of_root(tree);
  EdgeFinder finder;
  edge_finder_start(&finder, tree->forest, 0);
  Wide depth = depth_of(&finder, root.level, root.id, row > root.top ? row - root.top : 0);
  if (depth == NO_CELL) return BOX_EMPTY;
  Box strip = BOX_ALL;
  strip.top = (int64_t)(root.top + depth);
  strip.bottom = min64(strip.bottom, (int64_t)(root.top + (depth | (LEAF_SIDE - 1))));
  return strip;
}

/* Visiting */

typedef struct {
  const Forest *forest;
  Box window;
  PatchVisitor *visitor;
  void *context;
  const Raster *raster; /* if squares may be counted whole */
} Walk;

static bool shares_pixel(Wide first, Wide side, int64_t origin, int64_t scale) {
  return (first - origin) % scale + side <= scale;
}

/* Counts a square that lies under one pixel, or is so small that it may be taken to. */
static bool count_whole(const Walk *walk, const Place *place) {
  const Raster *raster = walk->raster;
  Wide side = side_of_level(place->level);
  if (side > raster->scale) return false;
  bool is_speck = side * 8 <= raster->scale && raster->scale > 256;
  if (!is_speck && !(place_within(place, walk->window) &&
                     shares_pixel(place->top, side, raster->origin.row, raster->scale) &&
                     shares_pixel(place->left, side, raster->origin.column, raster->scale)))
    return false;
  Point corner = {max64((int64_t)place->top, walk->window.top),
                  max64((int64_t)place->left, walk->window.left)};
  *raster_pixel(raster, corner) +=
      (float)count_to_double(forest_population(walk->forest, place->level, place->id));
  return true;
}

static bool walk_place(const Walk *walk, const Place *place, Error *error) {
  if (place_misses(place, walk->window)) return true;
  if (walk->raster && count_whole(walk, place)) return interrupt_check(error);
  if (place->level == LEAF_LEVEL) {
    Patch patch = place_patch(walk->forest, place);
    return patch_offer(&patch, walk->window, walk->visitor, walk->context, error);
  }
  for (int q = 0; q < 4; q++) {
    Place quarter = place_of_quarter(walk->forest, place, q);
    if (!walk_place(walk, &quarter, error)) return false;
  }
  return interrupt_check(error);
}

bool tree_visit(const Tree *tree, Box window, PatchVisitor *visitor, void *context, Error *error) {
  Place root = place_of_root(tree);
  return walk_place(&(Walk){tree->forest, window, visitor, context, NULL}, &root, error);
}

bool tree_rasterize(const Tree *tree, const Raster *raster, Error *error) {
  Place root = place_of_root(tree);
  Walk walk = {tree->forest, raster_window(raster), raster_add_patch, (void *)raster, raster};
  return walk_place(&walk, &root, error);
}
