#include "analysis/census/census.h"

static bool count_clusters(const Ash *ash, Tally *tally, int64_t sample, Error *error) {
  const SpeciesCache *cache = &ash->cache;
  for (size_t i = 0; i < ash->clusters.count; i++) {
    if (ash->clusters.items[i].species == SPECIES_NONE) continue;
    const Species *species = &cache->species.items[ash->clusters.items[i].species];
    for (size_t object = 0, length; object < species->objects; object++) {
      const char *code = string_table_get(
          &cache->apgcodes, cache->codes.items[species->first_code + object], &length);
      if (!tally_add(tally, code, length, sample, error)) return false;
    }
  }
  return true;
}

bool census_take(Settling *settling, Pattern *plane, Limits limits, Tally *tally, int64_t sample,
                 Error *error) {
  if (!settle(settling, plane, limits, error)) return false;
  if (settling->limit != LIMIT_NONE) {
    const char *label = settling_label(settling);
    if (!tally_add(tally, label, strlen(label), sample, error)) return false;
    if (settling->in_bulk && settling->growth_period == 0) return true;
    if (!settling_cluster_unsettled(settling, plane, error)) return false;
  }
  return count_clusters(&settling->ash, tally, sample, error);
}

/* Puts the cells back in place and numbers them by object. What is not periodic comes last. */
static uint32_t number_objects(const Ash *ash, uint32_t *numbers) {
  const SpeciesCache *cache = &ash->cache;
  uint32_t total = 0, next = 0;
  bool has_rest = false;
  for (size_t i = 0; i < ash->clusters.count; i++) {
    size_t species = ash->clusters.items[i].species;
    total += species == SPECIES_NONE ? 0 : cache->species.items[species].objects;
    has_rest |= species == SPECIES_NONE;
  }
  for (size_t i = 0; i < ash->clusters.count; i++) {
    Cluster cluster = ash->clusters.items[i];
    const Species *species =
        cluster.species == SPECIES_NONE ? NULL : &cache->species.items[cluster.species];
    Cells cells = grouping_get(&ash->groups, i);
    for (size_t k = 0; k < cells.count; k++) {
      cells.items[k].at = point_moved(cells.items[k].at, cluster.origin);
      *numbers++ = species ? next + cache->owners.items[species->first_owner + k] : total;
    }
    next += species ? species->objects : 0;
  }
  return total + has_rest;
}

bool census_objects(Settling *settling, Pattern *plane, Limits limits, Grouping *objects,
                    Error *error) {
  if (!settle(settling, plane, limits, error)) return false;
  if (settling->limit != LIMIT_NONE && !settling_cluster_unsettled(settling, plane, error))
    return false;
  Ash *ash = &settling->ash;
  uint32_t *numbers = ash->sets.items; /* it has room for every cell, and is done with */
  return grouping_sort(objects, &ash->groups.cells, numbers, number_objects(ash, numbers), error);
}
