/* Building a tree from patches: first all leaves, then one level after another, so that no square
 * is made that the tree does not keep. */
#include "base/map.h"
#include "engine/hashlife/tree.h"

/* A square under construction, at a position counted in squares of its level from the centre. */
typedef struct {
  Point position;
  Quad quad;
  Id id;
} Site;

typedef struct {
  Point centre;
  Map by_position;
  ARRAY(Site) sites;
  size_t layers;
  ARRAY(Layer) leaves; /* `layers` for each site of the lowest level */
} TreeBuilder;

/* The index of the site at this position, added if need be. */
static bool find_site(TreeBuilder *builder, Point position, size_t *index, Error *error) {
  const uint64_t *found =
      map_find(&builder->by_position, (uint64_t)position.row, (uint64_t)position.column);
  *index = found ? *found : builder->sites.count;
  return found || (map_put(&builder->by_position, (uint64_t)position.row, (uint64_t)position.column,
                           *index, error) &&
                   array_push(&builder->sites, ((Site){.position = position}), error));
}

/* Adds the part of the patch that lies in the leaf `down` and `right` of its first one. */
static bool add_part(TreeBuilder *builder, const Patch *patch, int down, int right, Error *error) {
  Wide top = (Wide)patch->top - builder->centre.row,
       left = (Wide)patch->left - builder->centre.column;
  int row_offset = down * LAYER_SIDE - (int)(top & (LAYER_SIDE - 1));
  int column_offset = right * LAYER_SIDE - (int)(left & (LAYER_SIDE - 1));
  Layer part = {{0}};
  uint32_t any = 0;
  for (int r = (int)max64(row_offset, 0); r < min64(patch->height, row_offset + LAYER_SIDE); r++)
    any |= part.rows[r - row_offset] = patch_row_from(patch->rows[r], column_offset);
  if (any == 0) return true;
  size_t index;
  Point position = {(int64_t)(top >> LAYER_LEVEL) + down, (int64_t)(left >> LAYER_LEVEL) + right};
  if (!find_site(builder, position, &index, error)) return false;
  if (index * builder->layers == builder->leaves.count) {
    if (!array_reserve(&builder->leaves, builder->layers, error)) return false;
    for (size_t k = 0; k < builder->layers; k++)
      builder->leaves.items[builder->leaves.count++] = (Layer){{0}};
  }
  Layer *layer = builder->leaves.items + index * builder->layers;
  for (int state = patch->state; state != 0; state >>= 1, layer++)
    for (int r = 0; r < LAYER_SIDE && state & 1; r++) layer->rows[r] |= part.rows[r];
  return true;
}

static bool add_patch(void *context, const Patch *patch, Error *error) {
  for (int q = 0; q < 4; q++)
    if (!add_part(context, patch, q / 2, q % 2, error)) return false;
  return true;
}

/* Replaces the sites with their parents, which are squares of this level. */
static bool raise_level(TreeBuilder *builder, Forest *forest, int level, Error *error) {
  size_t count = builder->sites.count;
  builder->sites.count = 0;
  map_free(&builder->by_position);
  for (size_t i = 0, parent; i < count && forest_poll(forest); i++) {
    Site child = builder->sites.items[i]; /* parents are fewer, so this has not been overwritten */
    Point position = {floor_div(child.position.row, 2), floor_div(child.position.column, 2)};
    if (!find_site(builder, position, &parent, error)) return false;
    builder->sites.items[parent]
        .quad.quarters[(child.position.row & 1) * 2 + (child.position.column & 1)] = child.id;
  }
  for (size_t i = 0; i < builder->sites.count && forest_poll(forest); i++)
    builder->sites.items[i].id = forest_join(forest, level, builder->sites.items[i].quad);
  return forest_check(forest, error);
}

/* Whether all sites touch the centre; if so, they are the quarters of the root. */
static bool gather_root(const TreeBuilder *builder, Quad *root) {
  *root = (Quad){{0}};
  for (size_t i = 0; i < builder->sites.count; i++) {
    const Site *site = &builder->sites.items[i];
    if (!box_has((Box){-1, -1, 0, 0}, site->position)) return false;
    root->quarters[(site->position.row + 1) * 2 + site->position.column + 1] = site->id;
  }
  return true;
}

static bool assemble(TreeBuilder *builder, Tree *tree, Error *error) {
  Forest *forest = tree->forest;
  for (size_t i = 0; i < builder->sites.count && forest_poll(forest); i++)
    builder->sites.items[i].id = forest_leaf(forest, &builder->leaves.items[i * builder->layers]);
  array_free(&builder->leaves);
  if (!forest_check(forest, error)) return false;
  Quad root;
  int level = LAYER_LEVEL + 1;
  for (; !gather_root(builder, &root); level++)
    if (!raise_level(builder, forest, level, error)) return false;
  return tree_adopt(tree, (Square){forest_join(forest, level, root), level}, builder->centre,
                    error);
}

bool tree_build(Tree *tree, PatchSource *show, const void *source, Error *error) {
  TreeBuilder builder = {.centre = tree->centre, .layers = (size_t)tree->forest->layers};
  bool built = show(source, add_patch, &builder, error) && assemble(&builder, tree, error);
  map_free(&builder.by_position);
  array_free(&builder.sites);
  array_free(&builder.leaves);
  return built;
}
