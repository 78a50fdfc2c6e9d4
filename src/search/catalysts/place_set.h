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
  ARRAY(AddedPlaces) log;
} PlaceSet;

/* The place that a bit of the word stands for. */
static inline Place place_set_decode(const PlaceSet *set, AddedPlaces added, int bit) {
  size_t number = (size_t)added.group * GROUP_SIZE + (size_t)bit % GROUP_SIZE;
  return (Place){&set->table->catalysts.items[number],
                 {added.corner.row, added.corner.column + bit / GROUP_SIZE}};
}

bool place_set_add(PlaceSet *set, Place place, Error *error);

/* Adds the stencil's places around a cell. */
bool place_set_add_around(PlaceSet *set, Point cell, Stencil stencil, Error *error);

/* Goes back to when the log had this length. */
void place_set_undo(PlaceSet *set, size_t length);

void place_set_free(PlaceSet *set);

#endif
