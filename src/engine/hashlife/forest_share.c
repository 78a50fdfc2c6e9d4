#include "engine/hashlife/forest_share.h"

enum { LEAVES_PER_BLOCK = 64, NODES_PER_BLOCK = 256, BLOCKS_PER_THREAD = 4 };

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

bool forest_share_begin(Sharing *sharing, Forest *forest, int threads) {
  size_t blocks = (size_t)threads * BLOCKS_PER_THREAD;
  if (!forest_reserve(forest, blocks * LEAVES_PER_BLOCK, blocks * NODES_PER_BLOCK)) return false;
  *sharing =
      (Sharing){.forest = forest,
                .leaf_limit = lesser(forest->leaves.capacity, index_limit(&forest->leaf_index)),
                .node_limit = lesser(forest->nodes.capacity, index_limit(&forest->node_index)),
                .next_leaf = forest->leaves.count,
                .next_node = forest->nodes.count};
  return true;
}

/* The forest's own failure is left out, since another thread may be writing it. */
void forest_share_open_view(Sharing *sharing, Forest *view) {
  const Forest *forest = sharing->forest;
  view->layers = forest->layers;
  view->leaves = forest->leaves;
  view->nodes = forest->nodes;
  view->leaves.count = view->leaves.capacity = view->nodes.count = view->nodes.capacity = 0;
  view->leaf_index = forest->leaf_index;
  view->node_index = forest->node_index;
  view->unindexed = view->failed = false;
  view->sharing = sharing;
}

/* Whether this is the first failure. */
static bool stop(Sharing *sharing) { return !atomic_exchange(&sharing->stopped, true); }

static bool take_block(atomic_size_t *next, size_t limit, size_t size, size_t *start, size_t *end) {
  size_t first = atomic_load(next);
  do {
    if (first + size > limit) return false;
  } while (!atomic_compare_exchange_weak(next, &first, first + size));
  *start = first;
  *end = first + size;
  return true;
}

bool forest_share_take_ids(Forest *view) {
  Sharing *sharing = view->sharing;
  if (view->failed) return false;
  view->failed = (view->leaves.count == view->leaves.capacity &&
                  !take_block(&sharing->next_leaf, sharing->leaf_limit,
                              LEAVES_PER_BLOCK * (size_t)view->layers, &view->leaves.count,
                              &view->leaves.capacity)) ||
                 (view->nodes.count == view->nodes.capacity &&
                  !take_block(&sharing->next_node, sharing->node_limit, NODES_PER_BLOCK,
                              &view->nodes.count, &view->nodes.capacity));
  if (view->failed && stop(sharing)) sharing->is_full = true;
  return !view->failed;
}

/* The ids left over become empty squares that nothing refers to. */
void forest_share_close_view(Forest *view) {
  while (view->leaves.count < view->leaves.capacity)
    view->leaves.items[view->leaves.count++] = (Layer){{0}};
  while (view->nodes.count < view->nodes.capacity)
    view->nodes.items[view->nodes.count++] = (Node){.population = 0};
  if (!view->failed || !stop(view->sharing)) return;
  view->sharing->forest->failed = true;
  view->sharing->forest->error = view->error;
}

void forest_share_end(Sharing *sharing) {
  sharing->forest->leaves.count = atomic_load(&sharing->next_leaf);
  sharing->forest->nodes.count = atomic_load(&sharing->next_node);
}
