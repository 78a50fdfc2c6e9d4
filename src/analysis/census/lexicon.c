#include "analysis/census/lexicon.h"

#include "base/bits.h"

const char *lexicon_word(const Lexicon *lexicon, size_t number, size_t *length) {
  size_t start = number > 0 ? lexicon->ends.items[number - 1] : 0;
  *length = lexicon->ends.items[number] - start;
  return lexicon->bytes.items + start;
}

static uint64_t hash_of(const char *word, size_t length) {
  uint64_t hash = length, chunk = 0;
  for (; length >= sizeof chunk; length -= sizeof chunk, word += sizeof chunk) {
    memcpy(&chunk, word, sizeof chunk);
    hash = (hash ^ hash >> 29 ^ chunk) * 0x9e3779b97f4a7c15;
  }
  while (length > 0) chunk = chunk << 8 | (unsigned char)word[--length];
  return hash ^ chunk << 1;
}

/* If it is absent, leaves the rank that it would take. */
static size_t search(const Lexicon *lexicon, const void *word, size_t length, uint64_t hash,
                     uint64_t *rank) {
  for (const uint64_t *number; (number = map_find(&lexicon->numbers, hash, *rank)); ++*rank) {
    size_t known_length;
    const char *known = lexicon_word(lexicon, *number, &known_length);
    if (known_length == length && memcmp(known, word, length) == 0) return *number;
  }
  return LEXICON_ABSENT;
}

size_t lexicon_find(const Lexicon *lexicon, const void *word, size_t length) {
  uint64_t rank = 0;
  return search(lexicon, word, length, hash_of(word, length), &rank);
}

bool lexicon_add(Lexicon *lexicon, const void *word, size_t length, size_t *number, Error *error) {
  uint64_t hash = hash_of(word, length), rank = 0;
  *number = search(lexicon, word, length, hash, &rank);
  if (*number != LEXICON_ABSENT) return true;
  *number = lexicon->ends.count;
  if (!array_reserve(&lexicon->bytes, length, error) || !array_reserve(&lexicon->ends, 1, error) ||
      !map_put(&lexicon->numbers, hash, rank, *number, error))
    return false;
  memcpy(lexicon->bytes.items + lexicon->bytes.count, word, length);
  lexicon->ends.items[lexicon->ends.count++] = lexicon->bytes.count += length;
  return true;
}

void lexicon_free(Lexicon *lexicon) {
  array_free(&lexicon->bytes);
  array_free(&lexicon->ends);
  map_free(&lexicon->numbers);
}
