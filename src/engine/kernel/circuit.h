/* The rule as gates on vectors of cells, whatever the layout that brought the cells together.
 *
 * A Line is three cells in a row (or column) with their sum, and a cell's next state comes from
 * three Lines. Neighbouring cells share Lines, so a sum is made once and used three times. All of
 * this is inlined with a constant kind of logic, and what that kind does not need falls away. */
#ifndef LIFE_ENGINE_KERNEL_CIRCUIT_H
#define LIFE_ENGINE_KERNEL_CIRCUIT_H

#include "engine/kernel/vector.h"
#include "engine/logic.h"

typedef struct {
  Vec cells[3];
  Vec ones, twos;           /* the bits of the sum of all three */
  Vec side_ones, side_twos; /* and of the outer two */
} Line;

INLINE Line line_of(Vec before, Vec middle, Vec after) {
  return (Line){{before, middle, after},
                vec_xor3(before, after, middle),
                vec_majority(before, after, middle),
                before ^ after,
                before & after};
}

/* Calls function(kind, ...) with the logic's kind as a constant. */
#define WITH_KIND_OF(logic, function, ...)                                                         \
  switch ((logic)->kind) {                                                                         \
  case LOGIC_LIFE: function(LOGIC_LIFE, __VA_ARGS__); break;                                       \
  case LOGIC_TOTALS: function(LOGIC_TOTALS, __VA_ARGS__); break;                                   \
  default: function(LOGIC_TABLE, __VA_ARGS__);                                                     \
  }

/* B3/S23 in 14 gates beside the Line's 5: exactly one two among the neighbours, and a one or a
 * live cell. With three-input gates it takes 7 beside 2; the last three were found by search. */
INLINE Vec life_next(const Line *a, const Line *b, const Line *c) {
  if (HAS_TERNARY) {
    Vec ones = vec_xor3(a->ones, c->ones, b->ones), carry = vec_majority(a->ones, c->ones, b->ones);
    Vec twos = vec_xor3(a->twos, c->twos, b->twos), fours = vec_majority(a->twos, c->twos, b->twos);
    Vec few = TERNARY(ones, fours, b->cells[1], 0x3a), many = TERNARY(carry, twos, fours, 0xbc);
    return TERNARY(ones, few, many, 0x84);
  }
  Vec ones = vec_xor3(a->ones, c->ones, b->side_ones);
  Vec carry = vec_majority(a->ones, c->ones, b->side_ones);
  Vec odd_twos = (a->twos ^ c->twos) ^ (carry ^ b->side_twos);
  Vec one_pair = (a->twos | c->twos) ^ (carry | b->side_twos);
  return odd_twos & one_pair & (ones | b->cells[1]);
}

INLINE Vec leaf_of(const Vec *functions, const Logic *logic, int index) {
  return vec_load((const char *)functions +
                  (size_t)logic->leaves[index] * (sizeof(Vec) / LEAF_SCALE));
}

/* Three levels of the tree of logic.h. */
INLINE Vec fold_eight(const Vec nodes[8], Vec low, Vec middle, Vec high) {
  Vec pairs[4];
  UNROLLED for (size_t i = 0; i < 4; i++) pairs[i] =
      vec_xor_and(nodes[2 * i], nodes[2 * i + 1], low);
  return vec_xor_and(vec_xor_and(pairs[0], pairs[1], middle),
                     vec_xor_and(pairs[2], pairs[3], middle), high);
}

INLINE Vec totals_next(const Logic *logic, const Line *a, const Line *b, const Line *c) {
  Vec ones = vec_xor3(a->ones, c->ones, b->ones), carry = vec_majority(a->ones, c->ones, b->ones);
  Vec twos = vec_xor3(a->twos, c->twos, b->twos), fours = vec_majority(a->twos, c->twos, b->twos);
  const Vec functions[4] = {{0}, ~b->cells[1], b->cells[1], ~(Vec){0}};
  Vec leaves[10];
  UNROLLED for (int i = 0; i < 10; i++) leaves[i] = leaf_of(functions, logic, i);
  Vec below_eight = fold_eight(leaves, ones, twos ^ carry, vec_xor_and(fours, twos, carry));
  return vec_xor_and(below_eight, vec_xor_and(leaves[8], leaves[9], ones), fours & twos & carry);
}

/* The 16 functions of two inputs, each and-ed with `where`. */
INLINE void tabulate(Vec functions[16], Vec low, Vec high, Vec where) {
  const Vec cases[4] = {~high & ~low & where, ~high & low & where, high & ~low & where,
                        high & low & where};
  UNROLLED for (int f = 0; f < 16; f++) {
    functions[f] = (Vec){0};
    UNROLLED for (int i = 0; i < 4; i++) if (f >> i & 1) functions[f] |= cases[i];
  }
}

/* Any rule, for two vectors at once so that they share the loads of the leaves. Input i is bit i
 * of the neighbourhood. A second table of functions has the lowest level's `and` built in. */
__attribute__((noinline)) static void table_next(const Logic *logic, Vec inputs[2][9],
                                                 Vec next[2]) {
  Vec plain[2][16], masked[2][16], groups[2][8];
  UNROLLED for (int v = 0; v < 2; v++) {
    tabulate(plain[v], inputs[v][0], inputs[v][1], ~(Vec){0});
    if (!HAS_TERNARY) tabulate(masked[v], inputs[v][0], inputs[v][1], inputs[v][2]);
  }
  for (int group = 0; group < 8; group++) {
    Vec nodes[2][8];
    UNROLLED for (int i = 0; i < 8; i++) {
      UNROLLED for (int v = 0; v < 2; v++) {
        int leaf = 16 * group + 2 * i;
        Vec even = leaf_of(plain[v], logic, leaf);
        nodes[v][i] = HAS_TERNARY
                          ? vec_xor_and(even, inputs[v][2], leaf_of(plain[v], logic, leaf + 1))
                          : even ^ leaf_of(masked[v], logic, leaf + 1);
      }
    }
    UNROLLED for (int v = 0; v < 2; v++) groups[v][group] =
        fold_eight(nodes[v], inputs[v][3], inputs[v][4], inputs[v][5]);
  }
  UNROLLED for (int v = 0; v < 2; v++) next[v] =
      fold_eight(groups[v], inputs[v][6], inputs[v][7], inputs[v][8]);
}

/* Whether a neighbourhood's Lines are its rows, from the top, or its columns, from the left. */
typedef enum { LINES_ARE_ROWS, LINES_ARE_COLUMNS } Lie;

/* The next states of two vectors of cells, each given by three consecutive Lines. */
INLINE void next_pair(LogicKind kind, const Logic *logic, Lie lie, const Line *first,
                      const Line *second, Vec next[2]) {
  Vec inputs[2][9];
  UNROLLED for (int v = 0; v < 2; v++) {
    const Line *lines = v == 0 ? first : second;
    if (kind == LOGIC_LIFE) next[v] = life_next(&lines[0], &lines[1], &lines[2]);
    if (kind == LOGIC_TOTALS) next[v] = totals_next(logic, &lines[0], &lines[1], &lines[2]);
    UNROLLED for (int i = 0; i < 9; i++) inputs[v][8 - i] =
        lie == LINES_ARE_ROWS ? lines[i / 3].cells[i % 3] : lines[i % 3].cells[i / 3];
  }
  if (kind != LOGIC_TABLE) return;
  Vec results[2];
  table_next(logic, inputs, results);
  next[0] = results[0];
  next[1] = results[1];
}

#endif
