/* HashLife: stepping a tree by powers of two. It suits long runs of regular patterns. */
#ifndef LIFE_ENGINE_HASHLIFE_HASHLIFE_H
#define LIFE_ENGINE_HASHLIFE_HASHLIFE_H

#include "engine/hashlife/tree.h"

typedef enum {
  JUMP_DONE,
  JUMP_LATE,    /* the deadline passed; what was worked out is remembered */
  JUMP_CROWDED, /* memory ran out and the cache has been emptied; a shorter jump may fit */
  JUMP_FAILED,
} Jump;

static inline bool hashlife_can_run(const Rule *rule) { return rule->kind != RULE_RANGE; }

/* Threads share the squares from this level up. They wait for a busy one of this level itself. */
enum { LOWEST_SHARED = LAYER_LEVEL + 3 };

/* The square whose result a jump of 2^exponent generations is. */
Square hashlife_square_for(const Tree *tree, int exponent);

/* Advances 2^exponent generations from `generation` on, or else leaves the cells alone. The
 * deadline is in clock_seconds. The error is filled for JUMP_CROWDED and JUMP_FAILED. */
Jump hashlife_jump(Tree *tree, RulePair rules, int64_t generation, int exponent, double deadline,
                   Error *error);

#endif
