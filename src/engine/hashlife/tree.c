/* Opening trees and reading them. tree_edit.c and tree_build.c change them. */
#include "engine/hashlife/tree.h"

#include "base/interrupt.h"

bool tree_open(Tree *tree, Forest *forest, const Rule *rule, Error *error) {
  *tree =
      (Tree){.forest = forest ? forest : forest_new(rule, error), .root.level = LAYER_LEVEL + 1};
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

static int get(const void *store, Point point) {
  const Tree *tree = store;
  PlacedSquare place = placed_root(tree);
  if (placed_misses(&place, box_of_point(point))) return 0;
  Wide row = point.row - place.top, column = point.column - place.left;
  Id id = place.id;
  for (int level = place.level - 1; level >= LAYER_LEVEL; level--)
    id = forest_quad(tree->forest, id).quarters[(row >> level & 1) * 2 + (column >> level & 1)];
  return forest_state(tree->forest, id, (int)(row % LAYER_SIDE), (int)(column % LAYER_SIDE));
}

static Count population(const void *store) {
  const Tree *tree = store;
  return forest_population(tree->forest, tree->root.level, tree->root.id);
}

/* Distances from one side of a square to its nearest live cell. Reading must not fail, so repeated
 * squares are caught by a small table that may forget, and once that is overworked by a map as
 * well, for as long as there is memory. */

enum { REMEMBERED_DEPTHS = 512 };

#define NO_CELL side_of_level(120)

typedef struct {
  const Forest *forest;
  Orientation orientation; /* brings the side to the top */
  uint64_t keys[REMEMBERED_DEPTHS];
  Wide depths[REMEMBERED_DEPTHS];
  size_t stored;
  Map overflow; /* from a key, and which half of a depth, to that half */
} EdgeFinder;

static void edge_finder_start(EdgeFinder *finder, const Forest *forest, Orientation orientation) {
  finder->forest = forest;
  finder->orientation = orientation;
  memset(finder->keys, 0, sizeof finder->keys);
  finder->stored = 0;
  finder->overflow = (Map){0};
}

static bool recall_depth(const EdgeFinder *finder, uint64_t key, Wide *depth) {
  size_t entry = bits_mix(key) % REMEMBERED_DEPTHS;
  if (finder->keys[entry] == key) {
    *depth = finder->depths[entry];
    return true;
  }
  const uint64_t *high = map_find(&finder->overflow, key, 1);
  if (high) *depth = (Wide)*high << 64 | *map_find(&finder->overflow, key, 0);
  return high != NULL;
}

static void remember_depth(EdgeFinder *finder, uint64_t key, Wide depth) {
  size_t entry = bits_mix(key) % REMEMBERED_DEPTHS;
  finder->keys[entry] = key;
  finder->depths[entry] = depth;
  Error ignored;
  if (++finder->stored > 8 * (size_t)REMEMBERED_DEPTHS &&
      map_put(&finder->overflow, key, 0, (uint64_t)depth, &ignored))
    (void)map_put(&finder->overflow, key, 1, (uint64_t)(depth >> 64), &ignored);
}

static Layer live_cells(const Forest *forest, Id leaf) {
  Layer room[MAX_LAYERS];
  return layers_live(forest_layers(forest, leaf, room), forest->layers);
}

static Wide leaf_depth(const EdgeFinder *finder, Id id, int skipped) {
  Layer live = live_cells(finder->forest, id);
  const uint32_t *rows = live.rows;
  uint32_t in_use = 0;
  for (int r = 0; r < LAYER_SIDE; r++)
    in_use |= finder->orientation & TRANSPOSE ? rows[r] : (uint32_t)(rows[r] != 0) << r;
  if (finder->orientation & FLIP_ROWS) return LAYER_SIDE - 1 - bits_last(in_use);
  return in_use >> skipped ? skipped + bits_first(in_use >> skipped) : NO_CELL;
}

/* The first `skipped` rows do not count, which only the top side supports. All squares of one level
 * that are cut at all are cut alike. */
static Wide depth_of(EdgeFinder *finder, int level, Id id, Wide skipped) {
  if (id == 0 || skipped >= side_of_level(level)) return NO_CELL;
  if (level == LAYER_LEVEL) return leaf_depth(finder, id, (int)skipped);
  uint64_t key = (uint64_t)id << 1 | (skipped > 0);
  Wide depth = NO_CELL;
  if (recall_depth(finder, key, &depth)) return depth;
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
  remember_depth(finder, key, depth);
  return depth;
}

static Wide depth_of_place(const Forest *forest, const PlacedSquare *place, Orientation side,
                           Wide skipped) {
  EdgeFinder finder;
  edge_finder_start(&finder, forest, side);
  Wide depth = depth_of(&finder, place->level, place->id, skipped);
  map_free(&finder.overflow);
  return depth;
}

/* Top, left, bottom and right of a place that is not empty. */
static void find_edges(const Forest *forest, const PlacedSquare *place, Wide edges[4]) {
  static const Orientation sides[4] = {0, TRANSPOSE, FLIP_ROWS, TRANSPOSE | FLIP_ROWS};
  for (int i = 0; i < 4; i++) {
    Wide depth = depth_of_place(forest, place, sides[i], 0);
    edges[i] = (i & 1 ? place->left : place->top) +
               (i & 2 ? side_of_level(place->level) - 1 - depth : depth);
  }
}

static Box find_bounds(const void *store) {
  const Tree *tree = store;
  if (tree->root.id == 0) return BOX_EMPTY;
  PlacedSquare root = placed_root(tree);
  Wide edges[4];
  find_edges(tree->forest, &root, edges);
  return (Box){(int64_t)edges[0], (int64_t)edges[1], (int64_t)edges[2], (int64_t)edges[3]};
}

bool placed_check_range(const Forest *forest, const PlacedSquare *place, Error *error) {
  if (place->id == 0 || placed_within(place, BOX_ALL)) return true;
  Wide edges[4];
  find_edges(forest, place, edges);
  for (int i = 0; i < 4; i++)
    if (edges[i] < -COORDINATE_MAX || edges[i] > COORDINATE_MAX)
      return pattern_refuse_leaving(error);
  return true;
}

Box tree_strip(const Tree *tree, int64_t row) {
  PlacedSquare root = placed_root(tree);
  Wide depth = depth_of_place(tree->forest, &root, 0, row > root.top ? row - root.top : 0);
  if (depth == NO_CELL) return BOX_EMPTY;
  Box strip = BOX_ALL;
  strip.top = (int64_t)(root.top + depth);
  strip.bottom = min64(strip.bottom, (int64_t)(root.top + (depth | (LAYER_SIDE - 1))));
  return strip;
}

/* Visiting */

typedef struct {
  Forest *forest;
  Box window;
  PatchVisitor *visitor;
  void *context;
  const Raster *raster; /* if squares may be counted whole */
} TreeVisit;

static bool shares_pixel(Wide first, Wide side, int64_t origin, int64_t scale) {
  return (first - origin) % scale + side <= scale;
}

/* The state of the first live cell that a descent finds in a square that is not empty. */
static int some_state(const Forest *forest, int level, Id id) {
  for (; level > LAYER_LEVEL; level--) {
    const Id *quarter = forest->nodes.items[id].quad.quarters;
    while (*quarter == 0) quarter++;
    id = *quarter;
  }
  Layer live = live_cells(forest, id);
  int row = 0;
  while (live.rows[row] == 0) row++;
  return forest_state(forest, id, row, bits_first(live.rows[row]));
}

/* Counts a square that lies under one pixel, or is so small that it may be taken to. */
static bool count_whole(const TreeVisit *walk, const PlacedSquare *place) {
  const Raster *raster = walk->raster;
  Wide side = side_of_level(place->level);
  if (side > raster->scale) return false;
  bool is_speck = side * 8 <= raster->scale && raster->scale > 256;
  if (!is_speck && !(placed_within(place, walk->window) &&
                     shares_pixel(place->top, side, raster->origin.row, raster->scale) &&
                     shares_pixel(place->left, side, raster->origin.column, raster->scale)))
    return false;
  Point corner = {max64((int64_t)place->top, walk->window.top),
                  max64((int64_t)place->left, walk->window.left)};
  raster_add(raster, corner,
             (float)count_to_double(forest_population(walk->forest, place->level, place->id)),
             raster->states ? some_state(walk->forest, place->level, place->id) : 1);
  return true;
}

static bool walk_place(const TreeVisit *walk, const PlacedSquare *place, Error *error) {
  if (placed_misses(place, walk->window)) return true;
  if (walk->raster && count_whole(walk, place)) return interrupt_check(error);
  Layer room[MAX_LAYERS];
  if (place->level == LAYER_LEVEL)
    return layers_offer(forest_layers(walk->forest, place->id, room), walk->forest->layers,
                        placed_corner(place), walk->window, walk->visitor, walk->context, error);
  for (int q = 0; q < 4; q++) {
    PlacedSquare quarter = placed_quarter(walk->forest, place, q);
    if (!walk_place(walk, &quarter, error)) return false;
  }
  return interrupt_check(error);
}

static bool visit(const void *store, Box window, PatchVisitor *visitor, void *context,
                  Error *error) {
  const Tree *tree = store;
  PlacedSquare root = placed_root(tree);
  return walk_place(&(TreeVisit){tree->forest, window, visitor, context, NULL}, &root, error);
}

bool tree_rasterize(const Tree *tree, const Raster *raster, Error *error) {
  PlacedSquare root = placed_root(tree);
  TreeVisit walk = {tree->forest, raster_window(raster), raster_add_patch, (void *)raster, raster};
  return walk_place(&walk, &root, error);
}

/* As a Plane's store */

static void clear(void *tree) { tree_close(tree); }

static bool copy_to(void *blank, const void *store, bool detached, Error *error) {
  const Tree *tree = store;
  if (detached) {
    Forest *forest = forest_like(tree->forest, error);
    return forest && tree_open(blank, forest, NULL, error) && tree_assign(blank, tree, NULL, error);
  }
  tree_open_twin(blank, tree);
  return true;
}

static bool put(void *tree, const Patch *patch, Blend blend, Error *error) {
  return tree_put(tree, patch, blend, error);
}

static void tidy(void *tree) { forest_tidy(((Tree *)tree)->forest); }

const StoreType tree_store = {
    .clear = clear,
    .copy = copy_to,
    .get = get,
    .put = put,
    .tidy = tidy,
    .population = population,
    .bounds = find_bounds,
    .visit = visit,
};
