/* The tile engine for every rule that tiles.h does not take: an unbounded plane as a sparse set of
 * squares of layers, which are stepped through windows (window.h). */
#ifndef LIFE_ENGINE_TILES_CHUNKS_H
#define LIFE_ENGINE_TILES_CHUNKS_H

#include "base/array.h"
#include "base/map.h"
#include "engine/plane/store.h"

typedef struct {
  Point corner; /* a multiple of LAYER_SIDE */
  Box changes;  /* around the cells that the last round or an edit has changed, or BOX_EMPTY */
} Chunk;

/* Zero it, and set `layers`. Clearing keeps that. */
typedef struct {
  int layers;
  ARRAY(Chunk) chunks;
  ARRAY(Layer) cells;    /* `layers` for each chunk */
  ARRAY(size_t) changed; /* the chunks that have changes; it has room for all */
  Map by_corner;
  int period;     /* The changes are from this many generations before; 0 if they are not known. */
  size_t tidy_at; /* Empty chunks are dropped once there are more chunks than this. */
} Chunks;

extern const StoreType chunks_store;

/* Between chunks.c and chunks_round.c */

static inline Layer *chunks_cells(const Chunks *chunks, size_t index) {
  return chunks->cells.items + index * (size_t)chunks->layers;
}

/* The cells of the chunk with this corner, or NULL. */
Layer *chunks_find(const Chunks *chunks, Point corner);

/* The chunk with this corner, added if need be. Pointers to cells go stale. */
bool chunks_require(Chunks *chunks, Point corner, size_t *index, Error *error);

void chunks_note_change(Chunks *chunks, size_t index, Box box);

/* The least box of whole chunks around one that is not empty. */
static inline Box chunks_around(Box box) {
  return (Box){box.top & -LAYER_SIDE, box.left & -LAYER_SIDE, box.bottom | (LAYER_SIDE - 1),
               box.right | (LAYER_SIDE - 1)};
}

/* These are as in StoreType. Tidying makes indices go stale. */
void chunks_tidy(void *store);
bool chunks_run(void *store, RulePair rules, int64_t *generation, int64_t generations,
                int64_t effort, Error *error);
bool chunks_can_compare(const void *store, RulePair rules, int64_t generations);
bool chunks_run_and_compare(void *store, RulePair rules, int64_t generation, int64_t generations,
                            bool *changed, Error *error);

#endif
