#include "search/ships/frontier.h"

#include <assert.h>

/* In `next`, for a front that is not in the queue. */
#define NOT_WAITING (NO_FRONT - 1)

enum { LEAST_SLOTS = 1 << 10, MOST_FRONTS = 1 << 30, FETCHED_AHEAD = 8 };

static void empty_queues(Frontier *frontier) {
  memset(frontier->queues, 0xff, sizeof frontier->queues);
  frontier->waiting = 0;
}

/* A cell in the window counts as much as a window of rows behind it, so that short ships come
 * before long ones. */
static void enqueue(Frontier *frontier, uint32_t index) {
  Front *front = frontier_at(frontier, index);
  int64_t cost = front->population + front->depth / (uint32_t)frontier->band->window;
  int priority = frontier->is_depth_first ? 0 : (int)min64(cost, PRIORITIES - 1);
  front->next = frontier->queues[priority];
  frontier->queues[priority] = index;
  if (priority < frontier->first_queue) frontier->first_queue = priority;
  frontier->waiting++;
}

uint32_t frontier_take(Frontier *frontier) {
  while (frontier->queues[frontier->first_queue] == NO_FRONT) frontier->first_queue++;
  uint32_t index = frontier->queues[frontier->first_queue];
  Front *front = frontier_at(frontier, index);
  frontier->queues[frontier->first_queue] = front->next;
  front->next = NOT_WAITING;
  frontier->waiting--;
  return index;
}

static uint32_t append(Frontier *frontier, const Front *front) {
  uint32_t index = (uint32_t)frontier->count++;
  memmove(frontier_at(frontier, index), front, frontier->front_bytes);
  frontier_at(frontier, index)->next = NOT_WAITING;
  frontier->fronts.count += frontier->front_bytes;
  return index;
}

/* Its arrays grow by doubling, so it plans for twice what a front and its slots take. */
bool frontier_make(Frontier *frontier, const Band *band, size_t bytes, Error *error) {
  *frontier = (Frontier){.band = band, .front_bytes = front_bytes(band)};
  frontier->most = bytes / (2 * frontier->front_bytes + 4 * sizeof *frontier->slots);
  frontier->next_collection = frontier->most / 2;
  empty_queues(frontier);
  if (!frontier_reserve(frontier, (size_t)band->period, error)) return false;
  /* Any row can be made the first by a shift in time, unless the rule strobes. */
  int roots = rule_strobes(&band->query.rule) ? band->period : 1;
  for (int phase = 0; phase < roots; phase++) {
    Front *root = memset(frontier_at(frontier, (uint32_t)phase), 0, frontier->front_bytes);
    root->parent = NO_FRONT;
    root->phase = (uint8_t)phase;
    enqueue(frontier, append(frontier, root));
  }
  return true;
}

void frontier_free(Frontier *frontier) {
  array_free(&frontier->fronts);
  budget_free(frontier->slots);
}

/* The index of states */

static uint64_t slot_for(uint32_t hash, uint32_t index) {
  return (uint64_t)hash << 32 | (index + 1);
}

/* Slots are in the order of their hashes, so that a larger index is filled in one sweep. */
static size_t home_of(const Frontier *frontier, uint32_t hash) {
  return (size_t)((uint64_t)hash * frontier->slot_count >> 32);
}

static void put_slot(Frontier *frontier, uint64_t slot) {
  size_t at = home_of(frontier, (uint32_t)(slot >> 32));
  while (frontier->slots[at] != 0) at = (at + 1) & (frontier->slot_count - 1);
  frontier->slots[at] = slot;
}

bool frontier_reserve(Frontier *frontier, size_t extra, Error *error) {
  size_t wanted = frontier->count + extra, old_count = frontier->slot_count, count = LEAST_SLOTS;
  if (wanted > MOST_FRONTS)
    return error_set(error, ERROR_MEMORY, "the search has too many partial ships in hand");
  if (!array_reserve(&frontier->fronts, extra * frontier->front_bytes, error)) return false;
  while (3 * count < 4 * wanted) count *= 2;
  if (count <= old_count) return true;
  uint64_t *old = frontier->slots, *slots = budget_calloc(count * sizeof *slots, error);
  if (!slots) return false;
  frontier->slots = slots;
  frontier->slot_count = count;
  for (size_t i = 0; i < old_count; i++)
    if (old[i] != 0) put_slot(frontier, old[i]);
  budget_free(old);
  return true;
}

static void add_unless_known(Frontier *frontier, const Front *front) {
  size_t at = home_of(frontier, front->hash);
  for (; frontier->slots[at] != 0; at = (at + 1) & (frontier->slot_count - 1)) {
    uint64_t slot = frontier->slots[at];
    if (slot >> 32 == front->hash &&
        front_has_same_state(frontier->band, front, frontier_at(frontier, (uint32_t)slot - 1)))
      return;
  }
  uint32_t index = append(frontier, front);
  frontier->slots[at] = slot_for(front->hash, index);
  enqueue(frontier, index);
  if (front->depth > frontier_at(frontier, frontier->longest)->depth) frontier->longest = index;
}

void frontier_add(Frontier *frontier, const Fronts *fronts, FrontIndices *ships) {
  assert(frontier->fronts.count + fronts->count <= frontier->fronts.capacity);
  for (size_t at = 0; at < fronts->count; at += frontier->front_bytes) {
    size_t ahead = at + FETCHED_AHEAD * frontier->front_bytes;
    if (ahead < fronts->count)
      __builtin_prefetch(
          &frontier->slots[home_of(frontier, ((const Front *)(fronts->items + ahead))->hash)]);
    const Front *front = (const Front *)(fronts->items + at);
    if (front->population == 0)
      ships->items[ships->count++] = append(frontier, front);
    else
      add_unless_known(frontier, front);
  }
}

/* Collecting */

/* The slots serve meanwhile to say, by index, whether a front is kept and then where it went. A
 * parent comes before its children. */
static void keep_ancestors(Frontier *frontier) {
  uint64_t *kept = memset(frontier->slots, 0, frontier->count * sizeof *kept);
  kept[frontier->longest] = true;
  for (uint32_t index = (uint32_t)frontier->count; index-- > 0;) {
    const Front *front = frontier_at(frontier, index);
    kept[index] |= front->next != NOT_WAITING;
    if (kept[index] && front->parent != NO_FRONT) kept[front->parent] = true;
  }
  uint32_t count = 0;
  for (uint32_t index = 0; index < frontier->count; index++) {
    if (!kept[index]) continue;
    Front *front =
        memmove(frontier_at(frontier, count), frontier_at(frontier, index), frontier->front_bytes);
    if (front->parent != NO_FRONT) front->parent = (uint32_t)kept[front->parent];
    kept[index] = count++;
  }
  frontier->longest = (uint32_t)kept[frontier->longest];
  frontier->count = count;
  frontier->fronts.count = count * frontier->front_bytes;
}

void frontier_collect(Frontier *frontier) {
  if (frontier->count < frontier->next_collection) return;
  keep_ancestors(frontier);
  frontier->is_depth_first = frontier->count > frontier->most / 4;
  frontier->next_collection =
      frontier->count + (size_t)max64((int64_t)frontier->most / 2 - (int64_t)frontier->count,
                                      (int64_t)frontier->most / 8);
  memset(frontier->slots, 0, frontier->slot_count * sizeof *frontier->slots);
  empty_queues(frontier);
  for (uint32_t index = 0; index < frontier->count; index++) {
    const Front *front = frontier_at(frontier, index);
    put_slot(frontier, slot_for(front->hash, index));
    if (front->next != NOT_WAITING) enqueue(frontier, index);
  }
}

bool frontier_list_rows(const Frontier *frontier, uint32_t index, Rows *rows, int *first,
                        Error *error) {
  const Front *front = frontier_at(frontier, index);
  rows->count = 0;
  if (!array_reserve(rows, front->depth, error)) return false;
  rows->count = front->depth;
  while (front->parent != NO_FRONT) {
    const Front *parent = frontier_at(frontier, front->parent);
    size_t added = front->depth - parent->depth;
    assert(added <= (size_t)frontier->band->window);
    memcpy(rows->items + parent->depth, front->rows + frontier->band->window - added,
           added * sizeof(Row));
    front = parent;
  }
  *first = front->phase;
  return true;
}
