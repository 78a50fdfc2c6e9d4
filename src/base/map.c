#include "base/map.h"

#include "base/bits.h"
#include "base/budget.h"

/* The key's entry, or the free one where it belongs. */
static MapEntry *probe(const Map *map, uint64_t first, uint64_t second) {
  for (size_t i = bits_mix_pair(first, second);; i++) {
    MapEntry *entry = &map->entries[i & (map->capacity - 1)];
    if (!entry->used || (entry->first == first && entry->second == second)) return entry;
  }
}

uint64_t *map_find(const Map *map, uint64_t first, uint64_t second) {
  if (map->count == 0) return NULL;
  MapEntry *entry = probe(map, first, second);
  return entry->used ? &entry->value : NULL;
}

static bool grow(Map *map, Error *error) {
  Map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 32};
  grown.entries = budget_calloc(grown.capacity * sizeof(MapEntry), error);
  if (!grown.entries) return false;
  for (size_t i = 0; i < map->capacity; i++) {
    const MapEntry *entry = &map->entries[i];
    if (entry->used) *probe(&grown, entry->first, entry->second) = *entry;
  }
  budget_free(map->entries);
  *map = grown;
  return true;
}

bool map_put(Map *map, uint64_t first, uint64_t second, uint64_t value, Error *error) {
  if (3 * map->count >= 2 * map->capacity && !grow(map, error)) return false;
  MapEntry *entry = probe(map, first, second);
  map->count += !entry->used;
  *entry = (MapEntry){first, second, value, true};
  return true;
}

void map_clear(Map *map) {
  if (map->count > 0) memset(map->entries, 0, map->capacity * sizeof(MapEntry));
  map->count = 0;
}

void map_free(Map *map) {
  budget_free(map->entries);
  *map = (Map){0};
}
