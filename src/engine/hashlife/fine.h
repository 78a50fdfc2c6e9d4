/* A decision tree costs far more for each cell than gates do, so under one HashLife goes two levels
 * further down. That happens in a second, fine forest, which is only a cache, and of which each
 * thread has its own. Each of its leaves is a ByteSquare, so its squares are a quarter as wide as
 * their level says. */
#ifndef LIFE_ENGINE_HASHLIFE_FINE_H
#define LIFE_ENGINE_HASHLIFE_FINE_H

#include "engine/hashlife/forest.h"

/* The level in the fine forest of a square as wide as a leaf. */
enum { FINE_LEVEL = LAYER_LEVEL + 2 };

/* The same cells in the other forest. */
Id fine_from_leaf(Forest *forest, FineForest *fine, Id leaf);
Id fine_to_leaf(Forest *forest, FineForest *fine, Id square);

/* The middle of four fine leaves after BYTE_SQUARE_SIDE / 2 generations. */
Id fine_result(Forest *fine, Quad leaves, const Rule *rule);

#endif
