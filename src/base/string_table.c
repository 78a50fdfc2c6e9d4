#include "base/string_table.h"

#include "base/bits.h"

const char *string_table_get(const StringTable *table, size_t number, size_t *length) {
  size_t start = number > 0 ? table->ends.items[number - 1] : 0;
  *length = table->ends.items[number] - start;
  return table->bytes.items + start;
}

static uint64_t hash_of(const char *string, size_t length) {
  uint64_t hash = length, chunk = 0;
  for (; length >= sizeof chunk; length -= sizeof chunk, string += sizeof chunk) {
    memcpy(&chunk, string, sizeof chunk);
    hash = (hash ^ hash >> 29 ^ chunk) * BITS_GOLDEN;
  }
  while (length > 0) chunk = chunk << 8 | (unsigned char)string[--length];
  return hash ^ chunk << 1;
}

/* If it is absent, leaves the rank that it would take. */
static size_t search(const StringTable *table, const void *string, size_t length, uint64_t hash,
                     uint64_t *rank) {
  for (const uint64_t *number; (number = map_find(&table->numbers, hash, *rank)); ++*rank) {
    size_t known_length;
    const char *known = string_table_get(table, *number, &known_length);
    if (known_length == length && memcmp(known, string, length) == 0) return *number;
  }
  return STRING_ABSENT;
}

size_t string_table_find(const StringTable *table, const void *string, size_t length) {
  uint64_t rank = 0;
  return search(table, string, length, hash_of(string, length), &rank);
}

bool string_table_add(StringTable *table, const void *string, size_t length, size_t *number,
                      Error *error) {
  uint64_t hash = hash_of(string, length), rank = 0;
  *number = search(table, string, length, hash, &rank);
  if (*number != STRING_ABSENT) return true;
  *number = table->ends.count;
  if (!array_reserve(&table->bytes, length, error) || !array_reserve(&table->ends, 1, error) ||
      !map_put(&table->numbers, hash, rank, *number, error))
    return false;
  memcpy(table->bytes.items + table->bytes.count, string, length);
  table->ends.items[table->ends.count++] = table->bytes.count += length;
  return true;
}

void string_table_free(StringTable *table) {
  array_free(&table->bytes);
  array_free(&table->ends);
  map_free(&table->numbers);
}
