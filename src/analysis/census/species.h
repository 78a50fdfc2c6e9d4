/* What clusters of cells do when left alone, remembered so that a common one costs one lookup. */
#ifndef LIFE_ANALYSIS_CENSUS_SPECIES_H
#define LIFE_ANALYSIS_CENSUS_SPECIES_H

#include "analysis/cells.h"
#include "analysis/census/string_table.h"
#include "analysis/cycle.h"

/* A cluster that is periodic alone, in one phase and orientation. */
typedef struct {
  Cycle cycle;
  Box reach;          /* the bounds of one whole period, counted from its first cell */
  size_t first_code;  /* in `codes`: one for each of its objects */
  size_t first_owner; /* in `owners`: for each of its cells, which object has it */
  uint32_t objects;
} Species;

/* For one rule. A zeroed SpeciesCache with the rule set is empty. */
typedef struct {
  Rule rule;
  StringTable shapes; /* numbered as the species are */
  ARRAY(Species) species;
  StringTable apgcodes;
  ARRAY(size_t) codes; /* numbers in `apgcodes` */
  ARRAY(uint32_t) owners;
} SpeciesCache;

#define SPECIES_NONE STRING_ABSENT

/* The species of cells in reading order whose first is (0, 0). It is SPECIES_NONE unless they
 * return within `longest_period` generations, whatever is remembered. */
bool species_classify(SpeciesCache *cache, const Cells *cells, int64_t longest_period,
                      size_t *species, Error *error);

/* Forgets everything if much has been remembered, so that memory stays flat. */
void species_cache_trim(SpeciesCache *cache);

/* Leaves it empty. */
void species_cache_free(SpeciesCache *cache);

#endif
