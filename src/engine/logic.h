/* A rule as the kernel runs it. Making one takes a fraction of a microsecond.
 *
 * Any function of bits x and rest is f0(rest) ^ (x & f1(rest)). Splitting on one input after
 * another gives a tree of a fixed shape, two operations a node, and only its leaves depend on the
 * rule. A leaf is a function of the last one or two inputs; the kernel works out all such functions
 * and each leaf picks its own. */
#ifndef LIFE_ENGINE_LOGIC_H
#define LIFE_ENGINE_LOGIC_H

#include "engine/transition.h"

typedef enum {
  LOGIC_LIFE,   /* B3/S23, by a circuit of its own */
  LOGIC_TOTALS, /* 10 leaves: a tree over the bits of the 3 x 3 total; functions of the centre */
  LOGIC_TABLE,  /* 128 leaves: a tree over the first seven cells; functions of the last two */
} LogicKind;

/* A leaf holds its function's truth table times this, which x86 can scale to any vector's size
 * within an address. */
enum { LEAF_SCALE = 8 };

typedef struct {
  uint8_t kind;
  uint8_t leaves[NEIGHBOURHOODS / 4];
} Logic;

/* Takes the cheapest kind that fits, however the rule was spelt. */
void logic_compile(Logic *logic, const Table *table);

#endif
