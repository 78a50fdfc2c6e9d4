/* Words, and strings of bits in arrays of words. Bit i of a string is bit i % 64 of word i / 64. */
#ifndef LIFE_BASE_BITS_H
#define LIFE_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are also read as bytes");

/* For sums and products that may not fit 64 bits. */
__extension__ typedef __int128 Wide;

static inline int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }

/* Division by a positive number, rounding down or up whatever the sign. */
static inline int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }
static inline int64_t ceil_div(int64_t a, int64_t b) { return a / b + (a % b > 0); }
static inline int64_t floor_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

/* As floor_mod, without the division for a place that is already in range. */
static inline int64_t wrapped(int64_t at, int64_t size) {
  return at >= 0 && at < size ? at : floor_mod(at, size);
}

static inline int64_t round_up(int64_t a, int64_t unit) { return ceil_div(a, unit) * unit; }

/* The greatest common divisor of two numbers that are not negative. */
static inline int64_t common_divisor(int64_t a, int64_t b) {
  return b == 0 ? a : common_divisor(b, a % b);
}

/* The low `count` bits set, for 0 to 64. */
static inline uint64_t bits_mask(int64_t count) {
  return (uint64_t)count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* The positions of the lowest and the highest set bit of a word that is not 0. */
static inline int bits_first(uint64_t word) { return __builtin_ctzll(word); }
static inline int bits_last(uint64_t word) { return 63 - __builtin_clzll(word); }

/* Spelt out, since without a count instruction the builtin is a slower library call. */
static inline int bits_count(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* 2^64 divided by the golden ratio. Its multiples spread evenly, which suits hashes. */
#define BITS_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's output function: a bijection in which every bit depends on every other. */
static inline uint64_t bits_mix(uint64_t word) {
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

static inline uint64_t bits_mix_pair(uint64_t first, uint64_t second) {
  return bits_mix((first + 1) * BITS_GOLDEN + second);
}

static inline bool bits_get(const uint64_t *words, int64_t at) {
  return words[at >> 6] >> (at & 63) & 1;
}

static inline void bits_set(uint64_t *words, int64_t at, bool value) {
  words[at >> 6] = (words[at >> 6] & ~(UINT64_C(1) << (at & 63))) | (uint64_t)value << (at & 63);
}

/* The 64 bits from `at` on. It reads the following word, which must exist. */
static inline uint64_t bits_load(const uint64_t *words, int64_t at) {
  return words[at >> 6] >> (at & 63) | words[(at >> 6) + 1] << 1 << (63 - (at & 63));
}

/* Copies between strings that do not overlap. It reads as bits_load does, and touches only those
 * words of `to` that receive bits. */
static inline void bits_copy(uint64_t *restrict to, int64_t to_at, const uint64_t *restrict from,
                             int64_t from_at, int64_t count) {
  int offset = (int)(to_at & 63);
  to += to_at >> 6;
  if (offset > 0) {
    int64_t head = min64(count, 64 - offset);
    *to ^= (*to ^ bits_load(from, from_at) << offset) & bits_mask(head) << offset;
    to++, from_at += head, count -= head;
  }
  int64_t whole = count >> 6;
  int shift = (int)(from_at & 63);
  from += from_at >> 6;
  typedef uint64_t Pair __attribute__((vector_size(16), aligned(8), may_alias));
  for (int64_t i = 0; i + 1 < whole; i += 2)
    *(Pair *)(to + i) = *(const Pair *)(from + i) >> shift | *(const Pair *)(from + i + 1)
                                                                 << 1 << (63 - shift);
  if (whole & 1) to[whole - 1] = bits_load(from + whole - 1, shift);
  if (count & 63) to[whole] ^= (to[whole] ^ bits_load(from + whole, shift)) & bits_mask(count & 63);
}

/* As bits_copy, from bit `first` on of a ring of `size` bits that begins at `from_at`. */
static inline void bits_copy_around(uint64_t *restrict to, int64_t to_at,
                                    const uint64_t *restrict from, int64_t from_at, int64_t size,
                                    int64_t first, int64_t count) {
  for (int64_t done = 0; done < count; first = 0) {
    int64_t part = min64(count - done, size - first);
    bits_copy(to, to_at + done, from, from_at + first, part);
    done += part;
  }
}

#endif
