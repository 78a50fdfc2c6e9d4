/* The lowest step of HashLife, for the rules that the kernel's loop for leaves does not run. */
#ifndef LIFE_ENGINE_HASHLIFE_LEAVES_H
#define LIFE_ENGINE_HASHLIFE_LEAVES_H

#include "engine/hashlife/forest.h"

/* The middle of four leaves after up to LAYER_SIDE / 2 generations, from `generation` on. */
Id leaves_result(Forest *forest, Quad leaves, RulePair rules, int64_t generation, int generations);

#endif
