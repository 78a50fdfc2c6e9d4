#include "base/intern.h"

#include "base/bits.h"
#include "base/budget.h"
#include "base/map.h"

#include <pthread.h>

/* From a hash and a size to an address. A value whose hash is taken tries the next hash. */
static Map copies;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t hash_of(const char *bytes, size_t size) {
  uint64_t hash = 0;
  for (size_t at = 0; at < size; at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
    hash = bits_mix_pair(hash, word);
  }
  return hash;
}

static const void *find_or_add(const void *bytes, size_t size, uint64_t hash, Error *error) {
  void *copy = NULL;
  for (const uint64_t *found; (found = map_find(&copies, hash, size)); hash++) {
    memcpy(&copy, found, sizeof copy);
    if (memcmp(copy, bytes, size) == 0) return copy;
  }
  copy = budget_alloc(size, error);
  if (copy && map_put(&copies, hash, size, (uintptr_t)copy, error))
    return memcpy(copy, bytes, size);
  budget_free(copy);
  return NULL;
}

const void *intern(const void *bytes, size_t size, Error *error) {
  uint64_t hash = hash_of(bytes, size);
  pthread_mutex_lock(&lock);
  const void *copy = find_or_add(bytes, size, hash, error);
  pthread_mutex_unlock(&lock);
  return copy;
}
