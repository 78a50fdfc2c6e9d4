/* A pattern as a quadtree in which equal squares are shared. It is the way to work on a huge
 * regular pattern, in time that follows its distinct squares and not its cells.
 *
 * A square of level n is 2^n cells wide. One of LAYER_LEVEL is a leaf, which has as many layers as
 * the rule. A higher one has four quarters, in reading order. A square's centre is the first cell
 * of its lower right quarter. */
#ifndef LIFE_ENGINE_PLANE_SQUARES_H
#define LIFE_ENGINE_PLANE_SQUARES_H

#include "engine/plane/plane.h"

/* Whether the pattern is held that way now. If not, visiting its cells is faster than a fold. */
bool squares_are_shared(const Pattern *pattern);

/* Gives each square a value, from its cells or from the values of its quarters. Each distinct
 * square is asked about once, after its quarters. An empty square has the value 0 and is not asked
 * about. */
typedef struct {
  bool (*leaf)(void *context, const Layer *layers, uint64_t *value, Error *error);
  uint64_t (*node)(void *context, int level, const uint64_t quarters[4]);
  void *context;
} SquareFold;

typedef struct {
  uint64_t value;
  int level; /* above LAYER_LEVEL */
  Point centre;
} FoldedSquare;

/* Folds a square that holds all of the pattern's cells. It has the given centre, or with NULL
 * whichever is cheapest. */
bool squares_fold(const Pattern *pattern, const Point *centre, SquareFold fold, FoldedSquare *root,
                  Error *error);

/* Looks for something that is at most `side` cells each way, has a live cell, and has its corner in
 * the area. Whether it is found must depend only on the cells that it could cover. */
typedef bool AreaSearch(void *context, Box area, bool *found, Error *error);

/* Searches areas that do not overlap, and between them hold every corner that matters. It skips
 * those that are just like one where nothing was found. */
bool squares_search(const Pattern *pattern, int64_t side, AreaSearch *search, void *context,
                    Error *error);

/* Building an empty Plane from the leaves up. Nothing else may be done with it until
 * squares_finish. */

/* 0 is the empty square of any level. */
typedef uint32_t SquareId;

bool squares_add_leaf(Plane *plane, const Layer *layers, SquareId *id, Error *error);
bool squares_add_node(Plane *plane, int level, const SquareId quarters[4], SquareId *id,
                      Error *error);

/* Makes a square the plane's cells. Its level is above LAYER_LEVEL, and at most 100. */
bool squares_finish(Plane *plane, int level, SquareId id, Point centre, Error *error);

#endif
