#include "engine/hashlife/forest.h"

#include "base/interrupt.h"

enum { FIRST_CAPACITY = 64, MOST_JOINED = 9, SLOTS_PER_POLL = 1 << 16 };

#define MOST_SLOTS ((size_t)UINT32_MAX)

static void destroy(Forest *forest) {
  array_free(&forest->leaves);
  array_free(&forest->nodes);
  forest_drop_fine(forest);
  budget_free(forest->leaf_index.slots);
  budget_free(forest->node_index.slots);
  budget_free(forest);
}

void forest_drop_fine(Forest *forest) {
  if (forest->fine) destroy(forest->fine);
  forest->fine = NULL;
  map_free(&forest->fine_ids);
}

static bool index_init(Index *index, size_t capacity, Error *error) {
  *index = (Index){budget_calloc(capacity * sizeof *index->slots, error), capacity};
  return index->slots != NULL;
}

static void add_leaf(Forest *forest, const Layer *layers) {
  for (int k = 0; k < forest->layers; k++) forest->leaves.items[forest->leaves.count++] = layers[k];
}

Forest *forest_new(int layers, Error *error) {
  static const Layer dead[MAX_LAYERS];
  Forest *forest = budget_calloc(sizeof *forest, error);
  if (!forest) return NULL;
  forest->roots.previous = forest->roots.next = &forest->roots;
  forest->layers = layers;
  if (array_reserve(&forest->leaves, (size_t)layers, error) &&
      array_push(&forest->nodes, (Node){.level = 0}, error) &&
      index_init(&forest->leaf_index, FIRST_CAPACITY, error) &&
      index_init(&forest->node_index, FIRST_CAPACITY, error)) {
    add_leaf(forest, dead);
    forest_keep_all(forest);
    return forest;
  }
  destroy(forest);
  return NULL;
}

void forest_add_root(Forest *forest, Root *root) {
  root->previous = &forest->roots;
  root->next = forest->roots.next;
  root->previous->next = root->next->previous = root;
}

void forest_remove_root(Forest *forest, Root *root) {
  root->previous->next = root->next;
  root->next->previous = root->previous;
  forest->may_shrink = true;
  if (forest->roots.next == &forest->roots) destroy(forest);
}

size_t forest_bytes(const Forest *forest) {
  return forest->leaves.capacity * sizeof(Layer) + forest->nodes.capacity * sizeof(Node) +
         (forest->leaf_index.capacity + forest->node_index.capacity) * sizeof(uint64_t) +
         forest->fine_ids.capacity * sizeof(MapEntry) +
         (forest->fine ? forest_bytes(forest->fine) : 0);
}

bool forest_check(Forest *forest, Error *error) {
  if (!forest->failed) return true;
  forest->failed = false;
  *error = forest->error;
  return false;
}

bool forest_poll(Forest *forest) {
  if (!forest->failed && !interrupt_check(&forest->error)) forest->failed = true;
  return !forest->failed;
}

/* The indexes. Slots are in the order of their hashes, so growing reads and writes in sequence. */

static size_t home_of(const Index *index, uint32_t hash) { return hash * index->capacity >> 32; }
static size_t after(const Index *index, size_t at) { return at + 1 < index->capacity ? at + 1 : 0; }

static void index_insert(Index *index, uint32_t hash, Id id) {
  size_t at = home_of(index, hash);
  while (index->slots[at] != 0) at = after(index, at);
  index->slots[at] = (uint64_t)hash << 32 | id;
}

static bool index_grow(Index *index, Error *error) {
  Index grown;
  if (index->capacity > MOST_SLOTS / 2)
    return error_set(error, ERROR_MEMORY, "out of memory: too many distinct squares");
  if (!index_init(&grown, 2 * index->capacity, error)) return false;
  for (size_t at = 0; at < index->capacity; at++) {
    if (at % SLOTS_PER_POLL == 0 && !interrupt_check(error)) {
      budget_free(grown.slots);
      return false;
    }
    uint64_t slot = index->slots[at];
    if (slot != 0) index_insert(&grown, (uint32_t)(slot >> 32), (Id)slot);
  }
  budget_free(index->slots);
  *index = grown;
  return true;
}

static bool is_crowded(const Index *index, size_t count) { return 8 * count > 5 * index->capacity; }

/* A forest that is mostly cache stops short of the limit, since other threads need memory too. */
static bool leaves_room_for_others(const Forest *forest, Error *error) {
  size_t bytes = forest_bytes(forest);
  return bytes < 2 * forest->survivors || budget_admits((double)bytes / 4, error);
}

/* Makes room for one more leaf and one more node. */
__attribute__((noinline)) static bool grow_for_one_more(Forest *forest) {
  if (forest->failed) return false;
  Error *error = &forest->error;
  forest->failed = !(leaves_room_for_others(forest, error) &&
                     array_reserve(&forest->leaves, (size_t)forest->layers, error) &&
                     array_reserve(&forest->nodes, 1, error) &&
                     (!is_crowded(&forest->leaf_index, forest->leaves.count) ||
                      index_grow(&forest->leaf_index, error)) &&
                     (!is_crowded(&forest->node_index, forest->nodes.count) ||
                      index_grow(&forest->node_index, error)));
  return !forest->failed;
}

/* Hashes. The two halves of a wide product, folded, depend on every bit of both factors. */

static uint64_t fold(uint64_t a, uint64_t b) {
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

#define GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static uint32_t hash_of_quad(Quad quad) {
  uint64_t halves[2];
  memcpy(halves, &quad, sizeof halves);
  return (uint32_t)(fold(halves[0] ^ GOLDEN, halves[1] ^ 3 * GOLDEN) * GOLDEN >> 32);
}

static uint32_t hash_of_leaf(const Layer *layers, int count) {
  uint64_t words[LAYER_SIDE / 2], sum = 0;
  for (int k = 0; k < count; k++) {
    memcpy(words, &layers[k], sizeof words);
#pragma GCC unroll 8
    for (uint64_t i = 0; i < LAYER_SIDE / 2; i += 2)
      sum += fold(words[i] ^ bits_mix(i + 1), words[i + 1] ^ bits_mix(i + 2));
    sum *= GOLDEN;
  }
  return (uint32_t)(sum >> 32);
}

/* A collection leaves this to the next search, where an interrupt can put it off again. */
__attribute__((noinline)) static bool fill_indexes(Forest *forest) {
  if (forest->next_leaf == 0) {
    memset(forest->leaf_index.slots, 0, forest->leaf_index.capacity * sizeof(uint64_t));
    memset(forest->node_index.slots, 0, forest->node_index.capacity * sizeof(uint64_t));
    forest->next_leaf = (size_t)forest->layers;
    forest->next_node = 1;
  }
  for (size_t *id = &forest->next_leaf; *id < forest->leaves.count; *id += (size_t)forest->layers) {
    if (!forest_poll(forest)) return false;
    index_insert(&forest->leaf_index, hash_of_leaf(forest_layers(forest, (Id)*id), forest->layers),
                 (Id)*id);
  }
  for (size_t *id = &forest->next_node; *id < forest->nodes.count; ++*id) {
    if (!forest_poll(forest)) return false;
    index_insert(&forest->node_index, hash_of_quad(forest_quad(forest, (Id)*id)), (Id)*id);
  }
  forest->unindexed = false;
  return true;
}

/* Finding or making squares */

Id forest_leaf(Forest *forest, const Layer *layers) {
  size_t count = (size_t)forest->layers;
  uint32_t any = 0;
  for (size_t k = 0; k < count; k++) any |= patch_columns(layers[k].rows, LAYER_SIDE);
  if (any == 0 || (forest->unindexed && !fill_indexes(forest))) return 0;
  Index *index = &forest->leaf_index;
  uint32_t hash = hash_of_leaf(layers, forest->layers);
  for (size_t at = home_of(index, hash); index->slots[at] != 0; at = after(index, at)) {
    Id id = (Id)index->slots[at];
    if (index->slots[at] >> 32 == hash &&
        memcmp(forest_layers(forest, id), layers, count * sizeof *layers) == 0)
      return id;
  }
  size_t id = forest->leaves.count;
  if ((id + count > forest->leaves.capacity || is_crowded(index, id)) && !grow_for_one_more(forest))
    return 0;
  add_leaf(forest, layers);
  index_insert(index, hash, (Id)id);
  return (Id)id;
}

static inline Id join_hashed(Forest *forest, int level, Quad quad, uint32_t hash) {
  if ((quad.quarters[0] | quad.quarters[1] | quad.quarters[2] | quad.quarters[3]) == 0) return 0;
  Index *index = &forest->node_index;
  for (size_t at = home_of(index, hash); index->slots[at] != 0; at = after(index, at)) {
    if (index->slots[at] >> 32 != hash) continue;
    const Node *node = &forest->nodes.items[(Id)index->slots[at]];
    if (memcmp(&node->quad, &quad, sizeof quad) == 0 && node->level == level)
      return (Id)index->slots[at];
  }
  size_t id = forest->nodes.count;
  if ((id == forest->nodes.capacity || is_crowded(index, id)) && !grow_for_one_more(forest))
    return 0;
  forest->nodes.items[forest->nodes.count++] = (Node){.quad = quad, .level = (uint8_t)level};
  index_insert(index, hash, (Id)id);
  return (Id)id;
}

Id forest_join(Forest *forest, int level, Quad quad) {
  if (forest->unindexed && !fill_indexes(forest)) return 0;
  return join_hashed(forest, level, quad, hash_of_quad(quad));
}

void forest_join_all(Forest *forest, int level, const Quad *quads, int count, Id *ids) {
  if (forest->unindexed && !fill_indexes(forest)) {
    memset(ids, 0, (size_t)count * sizeof *ids);
    return;
  }
  const Index *index = &forest->node_index;
  uint32_t hashes[MOST_JOINED];
  for (int i = 0; i < count; i++) {
    hashes[i] = hash_of_quad(quads[i]);
    __builtin_prefetch(&index->slots[home_of(index, hashes[i])]);
  }
  for (int i = 0; i < count; i++) {
    uint64_t slot = index->slots[home_of(index, hashes[i])];
    __builtin_prefetch(&forest->nodes.items[slot >> 32 == hashes[i] ? (Id)slot : 0]);
  }
  for (int i = 0; i < count; i++) ids[i] = join_hashed(forest, level, quads[i], hashes[i]);
}

Id forest_leaf_within(Forest *forest, Quad leaves, int row, int column) {
  Layer layers[MAX_LAYERS];
  for (int k = 0; k < forest->layers; k++) {
    uint32_t rows[2 * LAYER_SIDE];
    for (size_t half = 0; half < 2; half++) {
      const uint32_t *west = forest_layers(forest, leaves.quarters[2 * half])[k].rows;
      const uint32_t *east = forest_layers(forest, leaves.quarters[2 * half + 1])[k].rows;
      for (size_t r = 0; r < LAYER_SIDE; r++)
        rows[half * LAYER_SIDE + r] = west[r] >> column | east[r] << 1 << (LAYER_SIDE - 1 - column);
    }
    memcpy(layers[k].rows, rows + row, sizeof layers[k].rows);
  }
  return forest_leaf(forest, layers);
}

Count forest_population(const Forest *forest, int level, Id id) {
  if (id == 0) return 0;
  if (level == LAYER_LEVEL) return layers_population(forest_layers(forest, id), forest->layers);
  Node *node = &forest->nodes.items[id];
  if (node->population != 0) return node->population;
  for (int q = 0; q < 4; q++)
    node->population =
        count_add(node->population, forest_population(forest, level - 1, node->quad.quarters[q]));
  return node->population;
}
