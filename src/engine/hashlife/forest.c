#include "engine/hashlife/forest.h"

#include "base/interrupt.h"

enum { FIRST_CAPACITY = 64, MOST_JOINED = 9 };

#define MOST_SLOTS ((size_t)UINT32_MAX)

static void destroy(Forest *forest) {
  array_free(&forest->leaves);
  array_free(&forest->nodes);
  budget_free(forest->leaf_index.slots);
  budget_free(forest->node_index.slots);
  budget_free(forest);
}

static bool index_init(Index *index, size_t capacity, Error *error) {
  *index = (Index){budget_calloc(capacity * sizeof *index->slots, error), capacity};
  return index->slots != NULL;
}

Forest *forest_new(Error *error) {
  Forest *forest = budget_calloc(sizeof *forest, error);
  if (!forest) return NULL;
  forest->roots.previous = forest->roots.next = &forest->roots;
  if (array_push(&forest->leaves, (Leaf){{0}}, error) &&
      array_push(&forest->nodes, (Node){.level = 0}, error) &&
      index_init(&forest->leaf_index, FIRST_CAPACITY, error) &&
      index_init(&forest->node_index, FIRST_CAPACITY, error))
    return forest;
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
  return forest->leaves.capacity * sizeof(Leaf) + forest->nodes.capacity * sizeof(Node) +
         (forest->leaf_index.capacity + forest->node_index.capacity) * sizeof(uint64_t);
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
  forest->failed =
      !(leaves_room_for_others(forest, error) && array_reserve(&forest->leaves, 1, error) &&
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

static uint32_t hash_of_leaf(const Leaf *leaf) {
  uint64_t words[LEAF_SIDE / 2], sum = 0;
  memcpy(words, leaf, sizeof words);
#pragma GCC unroll 8
  for (uint64_t i = 0; i < LEAF_SIDE / 2; i += 2)
    sum += fold(words[i] ^ bits_mix(i + 1), words[i + 1] ^ bits_mix(i + 2));
  return (uint32_t)(sum * GOLDEN >> 32);
}

void forest_reindex(Forest *forest) {
  memset(forest->leaf_index.slots, 0, forest->leaf_index.capacity * sizeof(uint64_t));
  memset(forest->node_index.slots, 0, forest->node_index.capacity * sizeof(uint64_t));
  for (Id id = 1; id < forest->leaves.count; id++)
    index_insert(&forest->leaf_index, hash_of_leaf(&forest->leaves.items[id]), id);
  for (Id id = 1; id < forest->nodes.count; id++)
    index_insert(&forest->node_index, hash_of_quad(forest_quad(forest, id)), id);
}

/* Finding or making squares */

Id forest_leaf(Forest *forest, const Leaf *leaf) {
  uint32_t any = 0;
  for (int r = 0; r < LEAF_SIDE; r++) any |= leaf->rows[r];
  if (any == 0) return 0;
  Index *index = &forest->leaf_index;
  uint32_t hash = hash_of_leaf(leaf);
  for (size_t at = home_of(index, hash); index->slots[at] != 0; at = after(index, at)) {
    Id id = (Id)index->slots[at];
    if (index->slots[at] >> 32 == hash &&
        memcmp(&forest->leaves.items[id], leaf, sizeof *leaf) == 0)
      return id;
  }
  size_t id = forest->leaves.count;
  if ((id == forest->leaves.capacity || is_crowded(index, id)) && !grow_for_one_more(forest))
    return 0;
  forest->leaves.items[forest->leaves.count++] = *leaf;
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
  return join_hashed(forest, level, quad, hash_of_quad(quad));
}

void forest_join_all(Forest *forest, int level, const Quad *quads, int count, Id *ids) {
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
  uint32_t rows[2 * LEAF_SIDE];
  for (size_t half = 0; half < 2; half++) {
    const uint32_t *west = forest->leaves.items[leaves.quarters[2 * half]].rows;
    const uint32_t *east = forest->leaves.items[leaves.quarters[2 * half + 1]].rows;
    for (size_t r = 0; r < LEAF_SIDE; r++)
      rows[half * LEAF_SIDE + r] = west[r] >> column | east[r] << 1 << (LEAF_SIDE - 1 - column);
  }
  Leaf leaf;
  memcpy(leaf.rows, rows + row, sizeof leaf.rows);
  return forest_leaf(forest, &leaf);
}

Count forest_population(const Forest *forest, int level, Id id) {
  if (id == 0) return 0;
  if (level == LEAF_LEVEL)
    return kernel_current()->count_bits(&forest->leaves.items[id], LEAF_SIDE / 2);
  Node *node = &forest->nodes.items[id];
  if (node->population != 0) return node->population;
  for (int q = 0; q < 4; q++)
    node->population =
        count_add(node->population, forest_population(forest, level - 1, node->quad.quarters[q]));
  return node->population;
}
