#include "search/catalysts/place_set.h"

static void flip(uint8_t *bytes, uint64_t places) {
  uint64_t word = place_set_word(bytes) ^ places;
  memcpy(bytes, &word, sizeof word);
}

static void flip_logged(const PlaceSet *set, size_t index) {
  const AddedPlaces *added = &set->log.items[index];
  flip(place_set_byte(set, added->corner, added->group), added->places);
}

/* Leaves room to spare, so that this is rare. The log has all the places. */
static bool grow(PlaceSet *set, Box needed, Error *error) {
  Box box = set->bytes ? box_join(set->box, needed) : needed;
  int64_t down = box_rows(box) / 4 + 8, across = box_columns(box) / 4 + 8;
  box = (Box){box.top - down, box.left - across, box.bottom + down, box.right + across};
  int64_t groups = ceil_div((int64_t)set->table->catalysts.count, GROUP_SIZE);
  double size = (double)box_rows(box) * (double)box_columns(box) * (double)groups;
  const CatalystTable *table = set->table;
  if (!set->offsets &&
      !(set->offsets = budget_alloc(table->nearby.count * sizeof(ptrdiff_t), error)))
    return false;
  uint8_t *bytes = budget_admits(size, error) ? budget_calloc((size_t)size, error) : NULL;
  if (!bytes) return false;
  budget_free(set->bytes);
  set->bytes = bytes;
  set->box = box;
  set->row_size = box_columns(box);
  set->group_size = set->row_size * box_rows(box);
  for (size_t i = 0; i < table->nearby.count; i++) {
    NearbyWord near = table->nearby.items[i];
    set->offsets[i] = near.group * set->group_size - near.up * set->row_size - near.left;
  }
  for (size_t i = 0; i < set->log.count; i++) flip_logged(set, i);
  return true;
}

/* Apart from place_set_cover, so that the additions below get this test without a call. */
static inline bool cover(PlaceSet *set, Box cells, Error *error) {
  int reach = set->table->longest_side;
  Box needed = {cells.top - reach, cells.left - reach, cells.bottom, cells.right + 7};
  return (set->bytes && box_covers(set->box, needed)) || grow(set, needed, error);
}

bool place_set_cover(PlaceSet *set, Box cells, Error *error) { return cover(set, cells, error); }

/* The log has room for one more. */
static void add_word(PlaceSet *set, uint8_t *bytes, AddedPlaces word) {
  word.places &= ~place_set_word(bytes);
  flip(bytes, word.places);
  set->log.items[set->log.count] = word;
  set->log.count += word.places != 0;
}

bool place_set_add_around(PlaceSet *set, Point cell, Stencil stencil, Error *error) {
  size_t count = set->table->nearby.count;
  if (!cover(set, box_of_point(cell), error) || !array_reserve(&set->log, count, error))
    return false;
  uint8_t *at_cell = place_set_byte(set, cell, 0);
  for (size_t i = 0; i < count; i++) {
    NearbyWord near = set->table->nearby.items[i];
    if (stencil[i] & ~place_set_word(at_cell + set->offsets[i]))
      add_word(
          set, at_cell + set->offsets[i],
          (AddedPlaces){{cell.row - near.up, cell.column - near.left}, near.group, stencil[i]});
  }
  return true;
}

bool place_set_add(PlaceSet *set, Place place, Error *error) {
  ptrdiff_t number = place.catalyst - set->table->catalysts.items;
  AddedPlaces one = {place.corner, (uint32_t)(number / GROUP_SIZE),
                     UINT64_C(1) << number % GROUP_SIZE};
  if (!cover(set, box_of_point(place.corner), error) || !array_reserve(&set->log, 1, error))
    return false;
  add_word(set, place_set_byte(set, one.corner, one.group), one);
  return true;
}

void place_set_undo(PlaceSet *set, size_t length) {
  while (set->log.count > length) flip_logged(set, --set->log.count);
}

void place_set_free(PlaceSet *set) {
  budget_free(set->bytes);
  budget_free(set->offsets);
  array_free(&set->log);
}
