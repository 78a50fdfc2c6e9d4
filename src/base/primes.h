/* Prime factors. What repeats sooner than a period does so after that divided by one of them. */
#ifndef LIFE_BASE_PRIMES_H
#define LIFE_BASE_PRIMES_H

#include <stdint.h>

enum { MOST_PRIME_FACTORS = 15 }; /* The product of the first 16 primes is beyond an int64_t. */

typedef struct {
  int count;
  int64_t items[MOST_PRIME_FACTORS];
} Primes;

/* The primes that divide a positive number, each once and in rising order. */
static inline Primes prime_factors(int64_t number) {
  Primes primes = {0};
  for (int64_t factor = 2; factor <= number / factor; factor++) {
    if (number % factor != 0) continue;
    primes.items[primes.count++] = factor;
    while (number % factor == 0) number /= factor;
  }
  if (number > 1) primes.items[primes.count++] = number;
  return primes;
}

#endif
