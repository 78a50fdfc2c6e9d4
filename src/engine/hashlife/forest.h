/* The store of HashLife's quadtrees, in which every distinct square exists once.
 *
 * A square of level n is 2^n cells wide. At LAYER_LEVEL it is a leaf, which is as many Layers as
 * the forest has; above, it is a Node of four squares. Both are named by 32-bit ids, which are
 * their places in two arrays, and 0 is the empty square of any level.
 *
 * Failure is sticky, to keep the recursions that build squares plain: once something has failed,
 * what forest_leaf and forest_join return means nothing, and whoever started the work asks
 * forest_check at its end. Nothing is collected in between, so ids hold until forest_collect;
 * pointers do not. */
#ifndef LIFE_ENGINE_HASHLIFE_FOREST_H
#define LIFE_ENGINE_HASHLIFE_FOREST_H

#include "base/array.h"
#include "base/map.h"
#include "engine/cells/count.h"
#include "engine/kernel/kernel.h"

typedef uint32_t Id;

/* In reading order: quarter q is in the lower half if q & 2, and in the right half if q & 1. */
typedef struct {
  Id quarters[4];
} Quad;

/* What HashLife knows of a node. It is one word, so that threads can exchange it whole. */
typedef struct {
  _Alignas(uint64_t) Id result; /* its middle, 2^(span - 1) generations on */
  uint8_t span;                 /* 0 while there is no result; hashlife.c may add a flag */
  uint8_t level;                /* 0 for an id that a thread took and did not use */
  uint16_t is_busy;             /* A thread is working out the result. */
} NodeState;

typedef struct {
  Quad quad;
  NodeState state;
  Count population; /* 0 until counted */
} Node;

static inline NodeState node_state(const Node *node) {
  NodeState state;
  __atomic_load(&node->state, &state, __ATOMIC_ACQUIRE);
  return state;
}

/* A hash table of ids. Each slot has half of the hash beside the id, so that neither a miss nor
 * growing looks at the squares. */
typedef struct {
  uint64_t *slots;
  size_t capacity;
} Index;

/* A square that collection keeps. */
typedef struct Root {
  Id id;
  int level;
  struct Root *previous, *next;
} Root;

/* A cache of smaller squares (fine.h). A collection drops it. */
typedef struct {
  struct Forest *forest; /* or NULL */
  Map twins;
} FineForest;

typedef struct Forest {
  int layers;
  ARRAY(Layer) leaves;
  ARRAY(Node) nodes;
  Index leaf_index, node_index;
  bool unindexed; /* The indexes are still to be filled, from the two ids below on. */
  size_t next_leaf, next_node;
  struct Sharing *sharing; /* NULL, unless this is a thread's view (forest_share.h) */
  bool failed;
  ARRAY(FineForest) fines; /* one for each thread that has needed one */
  Root roots;              /* the head of a ring */
  Rule rules[2];           /* under which the results hold: for even and for odd generations */
  size_t tidy_at;          /* Edits start a collection once more bytes than this are in use. */
  size_t survivors;        /* the bytes left by the last collection */
  bool may_shrink; /* a collection without results could free something, even with no growth */
  Error error;
} Forest;

/* A forest lives for as long as it has a root, so add one at once. */
Forest *forest_new(int layers, Error *error);
void forest_add_root(Forest *forest, Root *root);
void forest_remove_root(Forest *forest, Root *root);

Id forest_leaf(Forest *forest, const Layer *layers);
Id forest_join(Forest *forest, int level, Quad quad);

/* forest_join for up to 9 quads, which overlaps their waits for memory. */
void forest_join_all(Forest *forest, int level, const Quad *quads, int count, Id *ids);

static inline const Layer *forest_layers(const Forest *forest, Id leaf) {
  return forest->leaves.items + leaf;
}

static inline Quad forest_quad(const Forest *forest, Id node) {
  return forest->nodes.items[node].quad;
}

/* The square of the same level at an offset, less than its side, from the corner of four leaves. */
Id forest_leaf_within(Forest *forest, Quad leaves, int row, int column);

/* Remembered in the nodes. */
Count forest_population(const Forest *forest, int level, Id id);

/* Whether nothing has failed since the last check. Either way the forest is fit for use again. */
bool forest_check(Forest *forest, Error *error);

/* Makes the work fail if an interrupt is pending. Returns whether it may go on. */
bool forest_poll(Forest *forest);

/* Makes sure that so many more leaves and nodes fit without anything moving, or else makes the work
 * fail. */
bool forest_reserve(Forest *forest, size_t leaves, size_t nodes);

/* How many layers of leaves, or nodes, an index can take. */
static inline size_t index_limit(const Index *index) { return index->capacity / 8 * 5; }

void forest_drop_fine(Forest *forest);

size_t forest_bytes(const Forest *forest);

/* Frees what no root reaches, following results too if asked, and renumbers the rest. It needs no
 * memory and cannot fail, but an interrupt may make it free nothing. */
void forest_collect(Forest *forest, bool keep_results);

/* Collects if edits may have doubled the squares since the last collection or forest_keep_all. */
void forest_tidy(Forest *forest);
void forest_keep_all(Forest *forest);

#endif
