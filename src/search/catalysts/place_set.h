/* A set of places, with a log by which additions are read and taken back. */
#ifndef LIFE_SEARCH_CATALYSTS_PLACE_SET_H
#define LIFE_SEARCH_CATALYSTS_PLACE_SET_H

#include "search/catalysts/catalyst.h"

/* A word of places (catalyst.h) that were new in the set. */
typedef struct {
  Point corner;
  uint32_t group;
  uint64_t places;
} AddedPlaces;

/* With just `table` set, it is empty. */
typedef struct {
  const CatalystTable *table;
  Box box;                      /* the corners that there is room for; it grows as needed */
  int64_t row_size, group_size; /* in bytes */
  uint8_t *bytes;               /* for each group, one for each corner in reading order */
  ptrdiff_t *offsets;           /* from the byte of a cell to each nearby word */
  ARRAY(AddedPlaces) log;
} PlaceSet;

/* The place that a bit of the word stands for. */
static inline Place place_set_decode(const PlaceSet *set, AddedPlaces added, int bit) {
  size_t number = (size_t)added.group * GROUP_SIZE + (size_t)bit % GROUP_SIZE;
  return (Place){&set->table->catalysts.items[number],
                 {added.corner.row, added.corner.column + bit / GROUP_SIZE}};
}

/* The byte of a group's places at a corner in the set's box. */
static inline uint8_t *place_set_byte(const PlaceSet *set, Point corner, uint32_t group) {
  return set->bytes + group * set->group_size + (corner.row - set->box.top) * set->row_size +
         (corner.column - set->box.left);
}

/* The word of places that begins at a byte. */
static inline uint64_t place_set_word(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

/* Makes room for the places around these cells. */
bool place_set_cover(PlaceSet *set, Box cells, Error *error);

/* Whether the set has all the stencil's places around a cell that it covers. It nearly always has,
 * so this takes no branch for each word. */
static inline bool place_set_has_around(const PlaceSet *set, Point cell, Stencil stencil) {
  const uint8_t *at_cell = place_set_byte(set, cell, 0);
  uint64_t missing = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < set->table->nearby.count; i++)
    missing |= stencil[i] & ~place_set_word(at_cell + set->offsets[i]);
  return missing == 0;
}

bool place_set_add(PlaceSet *set, Place place, Error *error);

/* Adds the stencil's places around a cell. */
bool place_set_add_around(PlaceSet *set, Point cell, Stencil stencil, Error *error);

/* Goes back to when the log had this length. */
void place_set_undo(PlaceSet *set, size_t length);

void place_set_free(PlaceSet *set);

#endif
