#include "search/ships/walk.h"

size_t walk_room_bytes(const Tables *tables) {
  return tables->outcomes[0].sets ? walk_by_sets_room(tables) : walk_by_lists_room(tables);
}

void walk_from(Walk *walk, const Front *front, uint32_t index) {
  int window = walk->tables->band.window;
  walk->parent = index;
  walk->depth = front->depth;
  memcpy(walk->rows, front->rows, (size_t)window * sizeof(Row));
  Step step = {walk->rows + window, front->phase, front->shown};
  (walk->tables->outcomes[0].sets ? walk_by_sets : walk_by_lists)(walk, step);
}

static int rows_added(const Walk *walk, Step step) {
  return (int)(step.row - walk->rows) - walk->tables->band.window;
}

static int64_t depth_at(const Walk *walk, Step step) {
  return (int64_t)walk->depth + rows_added(walk, step);
}

static bool is_blank_window(const Band *band, Step step) {
  for (int back = 1; back <= band->window; back++)
    if (step.row[-back] != 0) return false;
  return true;
}

/* It stops where walk_give has something to decide, and before a parent would be out of reach. */
bool walk_must_stop(const Walk *walk, Step step) {
  const Band *band = &walk->tables->band;
  int64_t depth = depth_at(walk, step);
  return depth == 1 || depth == band->deal_depth || rows_added(walk, step) == band->window ||
         is_blank_window(band, step);
}

static Row reversed(Row row, int cells) {
  unsigned image = 0;
  for (int cell = 0; cell < cells; cell++) image = image << 1 | (row >> cell & 1);
  return (Row)image;
}

/* A ship begins with a row that has cells. Of two mirror images, one will do. */
static bool is_first_row(const Band *band, Row row) {
  return row != 0 && (!band->has_reflections || row <= reversed(row, band->cells));
}

/* Parts are dealt within the first window. Up to there a state shows how many rows it has, so it is
 * dealt in the same way however a part came to it. */
static bool is_wanted(const Band *band, const Front *front) {
  if (front->depth == 1) return is_first_row(band, front->rows[band->window - 1]);
  if (front->depth == (uint32_t)band->deal_depth)
    return front->hash % band->query.parts == band->query.part;
  return front->population > 0 || front->shown == bits_mask(band->primes);
}

void walk_give(Walk *walk, Step step) {
  const Band *band = &walk->tables->band;
  size_t bytes = front_bytes(band);
  walk->has_failed = walk->has_failed || !array_reserve(walk->longer, bytes, walk->error);
  if (walk->has_failed) return;
  Front *front = (Front *)(walk->longer->items + walk->longer->count);
  *front = (Front){.parent = walk->parent,
                   .depth = (uint32_t)depth_at(walk, step),
                   .phase = (uint8_t)(band->has_phases ? step.phase : 0),
                   .shown = (uint8_t)step.shown};
  memcpy(front->rows, step.row - band->window, (size_t)band->window * sizeof(Row));
  uint64_t hash = (uint64_t)front->phase << 8 | front->shown;
  for (int first = 0; first < band->window; first += 4) {
    uint64_t four = 0;
    for (int i = first; i < first + 4 && i < band->window; i++)
      four = four << 16 | step.row[i - band->window];
    front->population += (uint16_t)bits_count(four);
    hash = bits_mix_pair(hash, four);
  }
  front->hash = (uint32_t)hash;
  if (is_wanted(band, front)) walk->longer->count += bytes;
}
