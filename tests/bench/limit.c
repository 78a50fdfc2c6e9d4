/* Prints the machine's limit: the cell updates a second that one core would reach if it did
 * nothing but the 19 two-input gates of the smallest Life circuit that we know, on 256 cells at a
 * time, or on 128 where vectors are no wider. */
#include "base/clock.h"

#include <stdint.h>
#include <stdio.h>

enum { GATES_PER_CELL = 19, CHAINS = 12, LINKS = 8, ROUNDS = 1 << 20, TRIES = 25 };

#ifdef __x86_64__
#define IN_A_VECTOR_REGISTER "+x"
#else
#define IN_A_VECTOR_REGISTER "+w"
#endif

/* A function that runs independent chains of gates, enough to keep every vector unit busy, and
 * returns how many bits went through a gate. The empty asm keeps the compiler from folding them. */
#define DEFINE_GATES(name, bytes)                                                                  \
  static double name(void) {                                                                       \
    uint64_t __attribute__((vector_size(bytes))) chains[CHAINS] = {{0}}, mask = {1};               \
    __asm__ volatile("" : IN_A_VECTOR_REGISTER(mask));                                             \
    for (int round = 0; round < ROUNDS; round++) {                                                 \
      _Pragma("GCC unroll 96")                                                                     \
      for (int i = 0; i < CHAINS * LINKS; i++) {                                                   \
        chains[i % CHAINS] ^= mask;                                                                \
        __asm__ volatile("" : IN_A_VECTOR_REGISTER(chains[i % CHAINS]));                           \
      }                                                                                            \
    }                                                                                              \
    return 8.0 * (bytes)*CHAINS * LINKS * ROUNDS;                                                  \
  }

DEFINE_GATES(narrow_gates, 16)
#ifdef __x86_64__
__attribute__((target("avx2"))) DEFINE_GATES(wide_gates, 32)
#endif

    static double run_gates(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return wide_gates();
#endif
  return narrow_gates();
}

int main(void) {
  double best = 0;
  for (int i = 0; i < TRIES; i++) {
    double start = clock_seconds(), bits = run_gates(), rate = bits / (clock_seconds() - start);
    if (rate > best) best = rate;
  }
  printf("%.0f\n", best / GATES_PER_CELL);
  return 0;
}
