/* The search's loops that need vectors. Like the engine's kernel, loops.c is compiled once for each
 * instruction set. Bit c of a row is its column c. */
#ifndef LIFE_SEARCH_CATALYSTS_LOOPS_H
#define LIFE_SEARCH_CATALYSTS_LOOPS_H

#include "engine/kernel/kernel.h"

/* The cells of a square with a side of 32 or 64. */
typedef union {
  uint32_t narrow[32];
  uint64_t wide[64];
} SmallSquare;

/* A square of a pattern, with a catalyst in the middle. Nothing is known beyond the square, so
 * `size` + 2 * `steps` must not exceed `side`. */
typedef struct {
  int side, steps;
  int size; /* the longer side of the catalyst's halo */
  SmallSquare cells, halo;
} WatchedSquare;

typedef struct {
  /* One generation of `count` rows, rounded up to KERNEL_MAX_LANES. The inputs are the rows from
   * one before to one after, read from a column further west, in place, and one further east. */
  void (*step_strip)(const uint64_t *west, const uint64_t *middle, const uint64_t *east, int count,
                     const Logic *logic, uint64_t *next);

  /* Steps `start`, and sets bit i if the catalyst is whole after i generations, from 1 on. */
  uint64_t (*watch)(const WatchedSquare *watched, const SmallSquare *start, const Logic *logic);
} CatalystLoops;

/* Those for the instruction set of kernel_current. */
static inline const CatalystLoops *catalyst_loops(void) {
  extern const CatalystLoops catalyst_loops_portable, catalyst_loops_avx2, catalyst_loops_avx512;
#ifdef __x86_64__
  int lanes = kernel_current()->lanes;
  if (lanes > 2) return lanes == 4 ? &catalyst_loops_avx2 : &catalyst_loops_avx512;
#endif
  return &catalyst_loops_portable;
}

#endif
