#include "search/catalysts/place_set.h"

static uint8_t *byte_of(const PlaceSet *set, Point corner, uint32_t group) {
  return set->bytes + group * set->group_size + (corner.row - set->box.top) * set->row_size +
         (corner.column - set->box.left);
}

static uint64_t load_word(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static void flip(uint8_t *bytes, uint64_t places) {
  uint64_t word = load_word(bytes) ^ places;
  memcpy(bytes, &word, sizeof word);
}

static void flip_logged(const PlaceSet *set, size_t index) {
  const AddedPlaces *added = &set->log.items[index];
  flip(byte_of(set, added->corner, added->group), added->places);
}

/* Leaves room to spare, so that this is rare. The log has all the places. */
static bool grow(PlaceSet *set, Box needed, Error *error) {
  Box box = set->bytes ? box_join(set->box, needed) : needed;
  int64_t down = box_rows(box) / 4 + 8, across = box_columns(box) / 4 + 8;
  box = (Box){box.top - down, box.left - across, box.bottom + down, box.right + across};
  int64_t groups = ceil_div((int64_t)set->table->catalysts.count, GROUP_SIZE);
  double size = (double)box_rows(box) * (double)box_columns(box) * (double)groups;
  uint8_t *bytes = budget_admits(size, error) ? budget_calloc((size_t)size, error) : NULL;
  if (!bytes) return false;
  budget_free(set->bytes);
  set->bytes = bytes;
  set->box = box;
  set->row_size = box_columns(box);
  set->group_size = set->row_size * box_rows(box);
  for (size_t i = 0; i < set->log.count; i++) flip_logged(set, i);
  return true;
}

bool place_set_add_around(PlaceSet *set, Point cell, Stencil stencil, Error *error) {
  int reach = set->table->longest_side;
  Box needed = {cell.row - reach, cell.column - reach, cell.row, cell.column + 7};
  if (!(set->bytes && box_covers(set->box, needed)) && !grow(set, needed, error)) return false;
  if (!array_reserve(&set->log, (size_t)(stencil.end - stencil.first), error)) return false;
  uint8_t *at_cell = byte_of(set, cell, 0);
  int64_t row_size = set->row_size, group_size = set->group_size;
  for (const NearbyPlaces *near = stencil.first; near < stencil.end; near++) {
    uint8_t *bytes = at_cell + near->group * group_size - near->up * row_size - near->left;
    uint64_t added = near->places & ~load_word(bytes);
    if (added == 0) continue;
    flip(bytes, added);
    set->log.items[set->log.count++] =
        (AddedPlaces){{cell.row - near->up, cell.column - near->left}, near->group, added};
  }
  return true;
}

bool place_set_add(PlaceSet *set, Place place, Error *error) {
  ptrdiff_t number = place.catalyst - set->table->catalysts.items;
  NearbyPlaces one = {.group = (uint32_t)(number / GROUP_SIZE),
                      .places = UINT64_C(1) << number % GROUP_SIZE};
  return place_set_add_around(set, place.corner, (Stencil){&one, &one + 1}, error);
}

void place_set_undo(PlaceSet *set, size_t length) {
  while (set->log.count > length) flip_logged(set, --set->log.count);
}

void place_set_free(PlaceSet *set) {
  budget_free(set->bytes);
  array_free(&set->log);
}
