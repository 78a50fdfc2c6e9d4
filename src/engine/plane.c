#include "engine/plane.h"

static const PatternType plane_type;

Plane *plane_of(const Pattern *pattern) {
  return pattern->type == &plane_type ? (Plane *)pattern : NULL;
}

Plane *plane_new(Error *error) {
  Plane *plane = budget_alloc(sizeof *plane, error);
  if (plane) *plane = (Plane){.pattern = {.type = &plane_type, .rule = *rule_life()}};
  return plane;
}

static void clear(Pattern *pattern) {
  Plane *plane = (Plane *)pattern;
  tiles_free(&plane->tiles);
  tree_close(&plane->tree);
  plane->on_tree = false;
  plane->choice = (EngineChoice){0};
}

static void destroy(Pattern *pattern) {
  clear(pattern);
  budget_free(pattern);
}

/* Passes on a new plane if all went well, and otherwise frees it. */
static Pattern *keep_if(bool succeeded, Plane *plane) {
  if (!succeeded) pattern_free((Pattern *)plane);
  return succeeded ? (Pattern *)plane : NULL;
}

/* An empty plane with the same rule, generation and engine. */
static Plane *new_like(const Plane *plane, Error *error) {
  Plane *blank = budget_alloc(sizeof *blank, error);
  if (blank) *blank = (Plane){.pattern = plane->pattern, .engine = plane->engine};
  return blank;
}

static Pattern *copy_of(const Pattern *pattern, bool detached, Error *error) {
  const Plane *plane = (const Plane *)pattern;
  Plane *copy = new_like(plane, error);
  if (!copy) return NULL;
  copy->choice = plane->choice;
  copy->on_tree = plane->on_tree;
  if (!plane->on_tree) return keep_if(tiles_copy(&copy->tiles, &plane->tiles, error), copy);
  if (detached)
    return keep_if(
        tree_open(&copy->tree, NULL, error) && tree_assign(&copy->tree, &plane->tree, error), copy);
  tree_open_twin(&copy->tree, &plane->tree);
  return &copy->pattern;
}

void plane_revert(Plane *plane, Plane *earlier) {
  clear(&plane->pattern);
  plane->pattern.generation = earlier->pattern.generation;
  plane->on_tree = earlier->on_tree;
  plane->tiles = earlier->tiles;
  earlier->tiles = (Tiles){0};
  if (earlier->on_tree) tree_open_twin(&plane->tree, &earlier->tree);
  destroy(&earlier->pattern);
}

void plane_set_engine(Plane *plane, Engine engine) { plane->engine = engine; }

bool plane_lone_activity(const Plane *plane, int32_t rank, int most_cells, Box *place) {
  if (rank >= plane->tiles.changed_count) return false;
  *place = tiles_lone_activity(&plane->tiles, rank, most_cells);
  return true;
}

/* Moving between tiles and tree */

static bool show_pattern(const void *pattern, PatchVisitor *visitor, void *context, Error *error) {
  return pattern_visit(pattern, BOX_ALL, visitor, context, error);
}

bool plane_to_tree(Plane *plane, Error *error) {
  if (plane->on_tree) return true;
  if (!plane->tree.forest && !tree_open(&plane->tree, NULL, error)) return false;
  if (!tree_build(&plane->tree, show_pattern, plane, error)) {
    tree_close(&plane->tree);
    return false;
  }
  tiles_free(&plane->tiles);
  plane->on_tree = true;
  return true;
}

static bool put_on_tiles(void *tiles, const Patch *patch, Error *error) {
  return tiles_put(tiles, patch, BLEND_OR, error);
}

bool plane_unfold(Tiles *tiles, const Tree *tree, Error *error) {
  double fewest_tiles = count_to_double(tree_population(tree)) / (TILE_SIDE * TILE_SIDE);
  if (budget_admits(fewest_tiles * sizeof(Tile), error) &&
      tree_visit(tree, BOX_ALL, put_on_tiles, tiles, error))
    return true;
  tiles_free(tiles);
  return false;
}

bool plane_to_tiles(Plane *plane, Error *error) {
  if (!plane->on_tree) return true;
  if (!plane_unfold(&plane->tiles, &plane->tree, error)) return false;
  plane->tree.root.id = 0;
  plane->on_tree = false;
  return true;
}

static const Tree *tree_of(const Pattern *pattern) {
  const Plane *plane = plane_of(pattern);
  return plane && plane->on_tree ? &plane->tree : NULL;
}

bool tree_open_pattern(Tree *tree, Forest *forest, const Pattern *pattern, Error *error) {
  const Tree *own = tree_of(pattern);
  if (!tree_open(tree, forest || !own ? forest : own->forest, error)) return false;
  return own ? tree_assign(tree, own, error) : tree_build(tree, show_pattern, pattern, error);
}

static bool has_cache(const Pattern *pattern) {
  return ((const Plane *)pattern)->tree.forest != NULL;
}

static void drop_cache(Pattern *pattern) {
  Plane *plane = (Plane *)pattern;
  Forest *forest = plane->tree.forest;
  if (!plane->on_tree)
    tree_close(&plane->tree);
  else if (forest_bytes(forest) > forest->survivors || forest->may_shrink)
    forest_collect(forest, false);
}

/* Reading */

static const Tiles *tiles_of(const Pattern *pattern) { return &((const Plane *)pattern)->tiles; }

static const Topology *topology(const Pattern *pattern) {
  (void)pattern;
  return NULL;
}

static bool get(const Pattern *pattern, Point point) {
  return tree_of(pattern) ? tree_get(tree_of(pattern), point) : tiles_get(tiles_of(pattern), point);
}

static Count population(const Pattern *pattern) {
  return tree_of(pattern) ? tree_population(tree_of(pattern)) : tiles_population(tiles_of(pattern));
}

static Box bounds(const Pattern *pattern) {
  return tree_of(pattern) ? tree_bounds(tree_of(pattern)) : tiles_bounds(tiles_of(pattern));
}

static bool visit(const Pattern *pattern, Box window, PatchVisitor *visitor, void *context,
                  Error *error) {
  return tree_of(pattern) ? tree_visit(tree_of(pattern), window, visitor, context, error)
                          : tiles_visit(tiles_of(pattern), window, visitor, context, error);
}

static Box strip(const Pattern *pattern, int64_t row) {
  Box rest = BOX_ALL;
  rest.top = row;
  return tree_of(pattern) ? tree_strip(tree_of(pattern), row) : rest;
}

static bool rasterize(const Pattern *pattern, const Raster *raster, Error *error) {
  if (tree_of(pattern)) return tree_rasterize(tree_of(pattern), raster, error);
  return visit(pattern, raster_window(raster), raster_add_patch, (void *)raster, error);
}

static bool look_alike(const Pattern *a, const Pattern *b) {
  Count first_count = population(a), second_count = population(b);
  if (first_count != second_count && count_is_exact(first_count & second_count)) return false;
  Box first = bounds(a), second = bounds(b);
  return box_covers(first, second) && box_covers(second, first);
}

static bool equal(const Pattern *a, const Pattern *b, bool *same, Error *error) {
  if (!tree_of(a) && tree_of(b)) return equal(b, a, same, error);
  const Tree *tree = tree_of(a);
  *same = tree ? look_alike(a, b) : tiles_equal(tiles_of(a), tiles_of(b));
  if (!tree || !*same) return true;
  Tree other;
  bool compared = tree_open_pattern(&other, tree->forest, b, error) &&
                  tree_recentre(&other, tree->centre, error);
  *same = other.root.id == tree->root.id;
  tree_close(&other);
  return compared;
}

/* Changing */

static bool adopt_rule(Pattern *pattern, const Rule *rule, Error *error) {
  if (rule_has_b0(rule))
    return error_set(
        error, ERROR_INVALID,
        "rule '%s' has B0, which would fill an unbounded Plane at once; it runs on a Board only",
        rule_spell(rule).text);
  Plane *plane = (Plane *)pattern;
  if (rule_same(rule, &pattern->rule)) return true;
  tiles_wake_all(&plane->tiles);
  plane->choice = (EngineChoice){0};
  return true;
}

static bool show_patch(const void *patch, PatchVisitor *visitor, void *context, Error *error) {
  return visitor(context, patch, error);
}

static bool put(Pattern *pattern, const Patch *patch, Blend blend, Error *error) {
  Plane *plane = (Plane *)pattern;
  if (!plane->on_tree) return tiles_put(&plane->tiles, patch, blend, error);
  Tree incoming;
  tree_open_twin(&incoming, &plane->tree);
  bool done = tree_build(&incoming, show_patch, patch, error) &&
              tree_blend(&plane->tree, &incoming, blend, error);
  tree_close(&incoming);
  return done;
}

static bool reserve(Pattern *pattern, const Patch *patch, Error *error) {
  return tiles_reserve(&((Plane *)pattern)->tiles, patch, error);
}

static bool paste(Pattern *pattern, const Pattern *other, Point at, Blend blend, Error *error) {
  enum { WORTH_A_TREE = 1 << 16 };
  Plane *plane = (Plane *)pattern;
  if (!plane->on_tree && !(tree_of(other) && population(other) > WORTH_A_TREE))
    return pattern_paste_patches(pattern, other, at, blend, error);
  if (!plane_to_tree(plane, error)) return false;
  Tree incoming;
  bool done = tree_open_pattern(&incoming, plane->tree.forest, other, error) &&
              tree_shift(&incoming, at, error) && tree_blend(&plane->tree, &incoming, blend, error);
  tree_close(&incoming);
  return done;
}

/* New planes */

/* The cells in the window, turned and then moved. They land in BOX_ALL. */
static Pattern *rearranged(const Pattern *pattern, Box window, Orientation orientation, Point by,
                           Error *error) {
  if (!tree_of(pattern))
    return pattern_fill((Pattern *)new_like((const Plane *)pattern, error), pattern, window,
                        orientation, by, error);
  Plane *copy = (Plane *)copy_of(pattern, false, error);
  return keep_if(copy && (box_covers(window, BOX_ALL) || tree_clip(&copy->tree, window, error)) &&
                     (!orientation || tree_turn(&copy->tree, orientation, error)) &&
                     tree_shift(&copy->tree, by, error),
                 copy);
}

static Pattern *cropped(const Pattern *pattern, Box window, Error *error) {
  Point by = {-window.top, -window.left};
  bool may_overflow = !box_covers(BOX_ALL, box_moved(window, by));
  if (may_overflow && !tree_of(pattern) &&
      !pattern_check_landing(pattern, box_meet(bounds(pattern), window), by, error))
    return NULL;
  return rearranged(pattern, window, 0, by, error);
}

static Pattern *turned(const Pattern *pattern, Orientation orientation, Error *error) {
  return rearranged(pattern, BOX_ALL, orientation, (Point){0, 0}, error);
}

Plane *plane_shifted(const Plane *plane, Point by, Error *error) {
  const Pattern *pattern = &plane->pattern;
  if (!pattern_check_landing(pattern, bounds(pattern), by, error)) return NULL;
  return (Plane *)rearranged(pattern, BOX_ALL, 0, by, error);
}

Plane *plane_from(const Pattern *pattern, Error *error) {
  if (plane_of(pattern)) return (Plane *)copy_of(pattern, false, error);
  return (Plane *)pattern_fill((Pattern *)plane_new(error), pattern, BOX_ALL, 0, (Point){0, 0},
                               error);
}

static const PatternType plane_type = {
    .name = "Plane",
    .destroy = destroy,
    .clone = copy_of,
    .topology = topology,
    .adopt_rule = adopt_rule,
    .get = get,
    .put = put,
    .reserve = reserve,
    .clear = clear,
    .population = population,
    .bounds = bounds,
    .visit = visit,
    .strip = strip,
    .rasterize = rasterize,
    .advance = plane_advance,
    .equal = equal,
    .paste = paste,
    .cropped = cropped,
    .turned = turned,
    .has_cache = has_cache,
    .drop_cache = drop_cache,
};
