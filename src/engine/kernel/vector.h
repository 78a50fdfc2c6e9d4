/* Vectors of KERNEL_BYTES bytes, in GCC's vector extensions. */
#ifndef LIFE_ENGINE_KERNEL_VECTOR_H
#define LIFE_ENGINE_KERNEL_VECTOR_H

#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

typedef uint64_t Vec __attribute__((vector_size(KERNEL_BYTES)));
typedef uint32_t Vec32 __attribute__((vector_size(KERNEL_BYTES)));

enum { LANES = KERNEL_BYTES / 8, LANES32 = KERNEL_BYTES / 4 };

/* EACH(f, x) is f(0, x), f(1, x), ... for the lanes of a Vec, and EACH32 for those of a Vec32. */
#define EACH_OF_2(f, x, i) f((i), x), f((i) + 1, x)
#define EACH_OF_4(f, x, i) EACH_OF_2(f, x, i), EACH_OF_2(f, x, (i) + 2)
#define EACH_OF_8(f, x, i) EACH_OF_4(f, x, i), EACH_OF_4(f, x, (i) + 4)
#if KERNEL_BYTES == 16
#define EACH(f, x) EACH_OF_2(f, x, 0)
#define EACH32(f, x) EACH_OF_4(f, x, 0)
#elif KERNEL_BYTES == 32
#define EACH(f, x) EACH_OF_4(f, x, 0)
#define EACH32(f, x) EACH_OF_8(f, x, 0)
#else
#define EACH(f, x) EACH_OF_8(f, x, 0)
#define EACH32(f, x) EACH_OF_8(f, x, 0), EACH_OF_8(f, x, 8)
#endif

/* The listed lanes of a followed by b. */
#ifdef __clang__
#define SHUFFLE(Type, a, b, ...) ((Vec)__builtin_shufflevector((Type)(a), (Type)(b), __VA_ARGS__))
#else
#define SHUFFLE(Type, a, b, ...) ((Vec)__builtin_shuffle((Type)(a), (Type)(b), (Type){__VA_ARGS__}))
#endif

INLINE Vec vec_load(const void *from) {
  Vec vector;
  memcpy(&vector, from, sizeof vector);
  return vector;
}

INLINE void vec_store(void *to, Vec vector) { memcpy(to, &vector, sizeof vector); }

/* Any function of three inputs, by its truth table. It is one instruction in AVX-512; the other
 * form lets a machine without it test the circuits that are built for it. */
#define HAS_TERNARY (KERNEL_BYTES == 64)
#if HAS_TERNARY && defined __AVX512F__
#include <immintrin.h>
#define TERNARY(a, b, c, table)                                                                    \
  ((Vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#else
INLINE Vec vec_ternary(Vec a, Vec b, Vec c, unsigned table) {
  Vec result = {0};
  for (unsigned i = 0; i < 8; i++)
    if (table >> i & 1) result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
  return result;
}
#define TERNARY vec_ternary
#endif

INLINE Vec vec_xor3(Vec a, Vec b, Vec c) {
  return HAS_TERNARY ? TERNARY(a, b, c, 0x96) : a ^ b ^ c;
}

INLINE Vec vec_majority(Vec a, Vec b, Vec c) {
  return HAS_TERNARY ? TERNARY(a, b, c, 0xe8) : (a & b) | ((a ^ b) & c);
}

INLINE Vec vec_xor_and(Vec a, Vec b, Vec c) {
  return HAS_TERNARY ? TERNARY(a, b, c, 0x78) : a ^ (b & c);
}

/* The bits of a where the mask is set, and those of b elsewhere. */
INLINE Vec vec_select(Vec mask, Vec a, Vec b) {
  return HAS_TERNARY ? TERNARY(mask, a, b, 0xca) : b ^ ((a ^ b) & mask);
}

#endif
