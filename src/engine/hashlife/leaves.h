/* The lowest steps of HashLife, for the rules that the kernel's loop for leaves does not run.
 *
 * A decision tree costs far more for each cell than gates do, so under one HashLife goes two levels
 * further down. That happens in a second, fine forest, which is only a cache, and of which each
 * thread has its own. Each of its leaves is a ByteSquare, so its squares are a quarter as wide as
 * their level says. */
#ifndef LIFE_ENGINE_HASHLIFE_LEAVES_H
#define LIFE_ENGINE_HASHLIFE_LEAVES_H

#include "engine/hashlife/forest.h"

/* The middle of four leaves after up to LAYER_SIDE / 2 generations, from `generation` on. */
Id leaves_result(Forest *forest, Quad leaves, RulePair rules, int64_t generation, int generations);

/* The level in the fine forest of a square as wide as a leaf. */
enum { FINE_LEVEL = LAYER_LEVEL + 2 };

/* The same cells in the other forest. */
Id leaves_to_fine(Forest *forest, FineForest *fine, Id leaf);
Id leaves_from_fine(Forest *forest, FineForest *fine, Id square);

/* The middle of four fine leaves after BYTE_SQUARE_SIDE / 2 generations. */
Id leaves_fine_result(Forest *fine, Quad leaves, const Rule *rule);

#endif
