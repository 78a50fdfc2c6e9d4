/* Vectors of KERNEL_BYTES bytes, in GCC's vector extensions. */
#ifndef LIFE_ENGINE_KERNEL_VECTOR_H
#define LIFE_ENGINE_KERNEL_VECTOR_H

#include <stdint.h>
#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

typedef uint64_t Vec __attribute__((vector_size(KERNEL_BYTES)));
typedef uint32_t Vec32 __attribute__((vector_size(KERNEL_BYTES)));
typedef uint16_t Vec16 __attribute__((vector_size(KERNEL_BYTES)));
typedef uint8_t Bytes __attribute__((vector_size(KERNEL_BYTES)));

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

#define EACH_BYTE(byte) ((Vec){0} + UINT64_C(0x0101010101010101) * (byte))
#define PLUS(lane, offset) ((lane) + (offset))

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

/* The same value, held in a register from here on. It keeps the compiler from putting the work
 * off, or from loading the value again for each use. */
INLINE Vec vec_computed(Vec vector) {
#if defined __AVX512F__ || (defined __AVX2__ && KERNEL_BYTES <= 32)
  __asm__ volatile("" : "+v"(vector));
#endif
  return vector;
}

/* Any function of three inputs, by its truth table. It is one instruction in AVX-512; the other
 * form lets a machine without it test the circuits that are built for it. */
#define HAS_TERNARY (KERNEL_BYTES == 64)
#if HAS_TERNARY && defined __AVX512F__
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

/* One step of a transposition: of each two blocks of `shift` bits, the upper in a changes places
 * with the lower in b. */
INLINE void vec_swap_bits(Vec *a, Vec *b, int shift) {
  Vec lower = (Vec){0} + UINT64_MAX / ((UINT64_C(1) << shift) + 1);
  Vec old_a = *a, differing = (old_a >> shift ^ *b) & lower;
  *a = HAS_TERNARY ? vec_select(lower, old_a, *b << shift) : old_a ^ differing << shift;
  *b = HAS_TERNARY ? vec_select(lower, old_a >> shift, *b) : *b ^ differing;
}

/* A bit for each byte that is not 0, the first byte lowest. */
INLINE uint64_t vec_bytes_in_use(Vec vector) {
#if KERNEL_BYTES == 64 && defined __AVX512BW__
  return _mm512_test_epi8_mask((__m512i)vector, (__m512i)vector);
#elif KERNEL_BYTES == 32 && defined __AVX2__
  return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)vector, (__m256i){0}));
#else
  Vec lowest_bits = (Vec)((Bytes)vector != 0) & 0x0101010101010101;
  uint64_t bits = 0;
  UNROLLED
  for (int i = 0; i < LANES; i++) bits |= lowest_bits[i] * 0x0102040810204080 >> 56 << 8 * i;
  return bits;
#endif
}

/* The top bit of each byte, the first byte lowest. */
INLINE uint64_t vec_top_bits(Vec vector) {
#if KERNEL_BYTES == 32 && defined __AVX2__
  return (uint32_t)_mm256_movemask_epi8((__m256i)vector);
#else
  return vec_bytes_in_use(vector & EACH_BYTE(0x80));
#endif
}

/* Shifts each byte of `flags`, which must be even, down by a bit. Its top bit then says whether the
 * same byte of `tested`, which is at most 0x80, is 0. */
INLINE Vec vec_push_is_zero(Vec flags, Vec tested) {
#if KERNEL_BYTES == 32 && defined __AVX2__
  return (Vec)_mm256_avg_epu8((__m256i)flags, _mm256_cmpeq_epi8((__m256i)tested, (__m256i){0}));
#else
  return vec_xor_and(flags >> 1, EACH_BYTE(0x80) - tested, EACH_BYTE(0x80));
#endif
}

#define HAS_SHUFFLES (KERNEL_BYTES >= 32)
#define MODULO(lane, divisor) ((lane) % (divisor))

/* The same 16 bytes, over and over. */
INLINE Vec vec_repeat(const uint8_t bytes[16]) {
#if KERNEL_BYTES == 64 && defined __AVX512BW__
  return (Vec)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)bytes));
#elif KERNEL_BYTES == 32 && defined __AVX2__
  return (Vec)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
#else
  uint64_t words[2];
  memcpy(words, bytes, sizeof words);
  Vec twice = {words[0], words[1]};
  return SHUFFLE(Vec, twice, twice, EACH(MODULO, 2));
#endif
}

/* Each byte of `indices` picks a byte of a table from vec_repeat, or 0 if its top bit is set. */
INLINE Vec vec_lookup(Vec table, Vec indices) {
#if KERNEL_BYTES == 64 && defined __AVX512BW__
  return (Vec)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
#elif KERNEL_BYTES == 32 && defined __AVX2__
  return (Vec)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
#else
  Bytes from = (Bytes)table, at = (Bytes)indices;
  for (int i = 0; i < KERNEL_BYTES; i++) at[i] = at[i] & 0x80 ? 0 : from[at[i] & 15];
  return (Vec)at;
#endif
}

#define BYTE_OF(lane, bits) (UINT64_C(0x0101010101010101) * ((bits) >> 8 * (lane)&0xff))

/* The reverse of vec_bytes_in_use: each byte is 0xff where its bit is set, and 0 elsewhere. */
INLINE Vec vec_bytes_of_bits(uint64_t bits) {
  Vec spread = HAS_SHUFFLES ? vec_lookup((Vec){0} + bits, (Vec){EACH(BYTE_OF, 0x0706050403020100)})
                            : (Vec){EACH(BYTE_OF, bits)};
  Vec own_bits = (Vec){0} + 0x8040201008040201;
  return (Vec)((Bytes)(spread & own_bits) == (Bytes)own_bits);
}

/* A bit for each lane of two vectors, the first lane lowest. Lanes have `size` bytes, 2 or 4, and
 * all or none of their bits set. */
INLINE uint64_t vec_lanes_set(Vec first, Vec second, int size) {
#if KERNEL_BYTES == 64 && defined __AVX512BW__
  if (size == 2)
    return _mm512_movepi16_mask((__m512i)first) | (uint64_t)_mm512_movepi16_mask((__m512i)second)
                                                      << 32;
  return _mm512_test_epi32_mask((__m512i)first, (__m512i)first) |
         (uint64_t)_mm512_test_epi32_mask((__m512i)second, (__m512i)second) << 16;
#elif KERNEL_BYTES == 32 && defined __AVX2__
  if (size == 2)
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)first, (__m256i)second), 0xd8));
  return (uint32_t)(_mm256_movemask_ps((__m256)first) | _mm256_movemask_ps((__m256)second) << 8);
#else
  uint64_t bits = 0;
  UNROLLED
  for (int i = 0; i < 2 * LANES; i++) {
    uint64_t word = i < LANES ? first[i % LANES] : second[i % LANES];
    bits |= size == 2 ? (word & 0x0008000400020001) * 0x0001000100010001 >> 48 << 4 * i
                      : (word >> 31 & 3) << 2 * i;
  }
  return bits;
#endif
}

#endif
