/* A round takes a batch of waiting fronts, lengthens them on all threads, and then adds the longer
 * fronts in a fixed order. */
#include "search/ships/ship_search.h"

#include "base/interrupt.h"
#include "base/pool.h"
#include "search/ships/finished.h"
#include "search/ships/frontier.h"
#include "search/ships/walk.h"

#include <assert.h>

enum {
  MOST_TASKS = 256,
  FRONTS_PER_TASK = 32,
  MOST_BATCH = MOST_TASKS * FRONTS_PER_TASK,
  MOST_ROUND_EFFORT = 1 << 19,
  /* A round takes at most the effort so far divided by this, so that thin fronts still go first. */
  LEAST_ROUNDS = 32,
};

typedef struct {
  _Alignas(BUDGET_ALIGNMENT) Fronts longer;
  int64_t effort;
  bool has_failed;
  Error error;
} Task;

struct ShipSearch {
  Task tasks[MOST_TASKS];
  Tables tables;
  Frontier frontier;
  uint32_t batch[MOST_BATCH];
  size_t batch_count; /* 0 between rounds, unless one has failed */
  size_t next_batch_count;
  int64_t effort, depth;
  ARRAY(char) rooms;  /* one for each thread's walk */
  FrontIndices ships; /* that are finished, and not yet given */
  size_t ships_given;
  StringTable apgcodes;
  Rows rows;
  Cells cells;
};

/* A round */

static size_t room_bytes(const ShipSearch *search) {
  return (size_t)round_up((int64_t)walk_room_bytes(&search->tables), BUDGET_ALIGNMENT);
}

static void run_task(void *context, size_t index, int thread) {
  ShipSearch *search = context;
  Task *task = &search->tasks[index];
  Walk walk = {.tables = &search->tables,
               .room = search->rooms.items + (size_t)thread * room_bytes(search),
               .longer = &task->longer,
               .error = &task->error};
  task->longer.count = 0;
  size_t end = (size_t)min64((int64_t)search->batch_count, (int64_t)(index + 1) * FRONTS_PER_TASK);
  for (size_t i = index * FRONTS_PER_TASK; i < end && !walk.has_failed; i++)
    walk_from(&walk, frontier_at(&search->frontier, search->batch[i]), search->batch[i]);
  task->effort = walk.effort;
  task->has_failed = walk.has_failed;
}

static void take_batch(ShipSearch *search) {
  Frontier *frontier = &search->frontier;
  frontier_collect(frontier);
  assert(frontier->waiting > 0);
  while (search->batch_count < search->next_batch_count && frontier->waiting > 0)
    search->batch[search->batch_count++] = frontier_take(frontier);
  search->depth = frontier_at(frontier, search->batch[0])->depth;
}

/* The next batch is sized by the effort of this one, and by the room that its fronts took. */
static void plan_batch(ShipSearch *search, int64_t effort, size_t longer) {
  enum { BATCHES_IN_MEMORY = 512 };
  search->effort += effort;
  int64_t count = (int64_t)search->batch_count;
  int64_t by_effort =
      count * min64(search->effort / LEAST_ROUNDS, MOST_ROUND_EFFORT) / (effort + 1);
  int64_t by_room = count * (int64_t)(search->frontier.most / BATCHES_IN_MEMORY / (longer + 1));
  int64_t planned = min64(min64(by_effort, by_room), min64(2 * count, MOST_BATCH));
  search->next_batch_count = (size_t)max64(planned, 1);
  search->batch_count = 0;
}

static bool run_round(ShipSearch *search, int threads, Error *error) {
  if (search->batch_count == 0) take_batch(search);
  size_t tasks = (size_t)ceil_div((int64_t)search->batch_count, FRONTS_PER_TASK), longer = 0;
  threads = (int)min64(threads, (int64_t)tasks);
  if (!array_reserve(&search->rooms, (size_t)threads * room_bytes(search), error)) return false;
  pool_run(threads, tasks, run_task, search);
  int64_t effort = 0;
  for (const Task *task = search->tasks; task < search->tasks + tasks; task++) {
    if (task->has_failed) {
      *error = task->error;
      return false;
    }
    effort += task->effort;
    longer += task->longer.count / search->frontier.front_bytes;
  }
  search->ships.count = search->ships_given = 0;
  if (!frontier_reserve(&search->frontier, longer, error) ||
      !array_reserve(&search->ships, longer, error))
    return false;
  for (size_t i = 0; i < tasks; i++)
    frontier_add(&search->frontier, &search->tasks[i].longer, &search->ships);
  plan_batch(search, effort, longer);
  return true;
}

/* Ships */

static bool list_cells(ShipSearch *search, uint32_t front, Error *error) {
  int first;
  return frontier_list_rows(&search->frontier, front, &search->rows, &first, error) &&
         band_list_cells(&search->tables.band, search->rows.items, search->rows.count, first,
                         &search->cells, error);
}

bool ship_search_work(ShipSearch *search, int threads, Pattern **found, Error *error) {
  *found = NULL;
  if (!interrupt_check(error)) return false;
  if (search->ships_given == search->ships.count)
    return ship_search_has_ended(search) || run_round(search, threads, error);
  if (!list_cells(search, search->ships.items[search->ships_given], error) ||
      !finished_ship(&search->tables.band.query, &search->cells, &search->apgcodes, found, error))
    return false;
  search->ships_given++;
  return true;
}

bool ship_search_has_ended(const ShipSearch *search) {
  return search->frontier.waiting + search->batch_count == 0 &&
         search->ships_given == search->ships.count;
}

ShipProgress ship_search_progress(const ShipSearch *search) {
  const Frontier *frontier = &search->frontier;
  if (frontier->count == 0) return (ShipProgress){0};
  int period = search->tables.band.period;
  return (ShipProgress){search->depth / period,
                        frontier_at(frontier, frontier->longest)->depth / period,
                        (int64_t)frontier->waiting};
}

Pattern *ship_search_partial(ShipSearch *search, Error *error) {
  if (!list_cells(search, search->frontier.longest, error)) return NULL;
  return cells_to_plane(&search->cells, &search->tables.band.query.rule, 0, error);
}

/* Setting up */

/* Outcomes may take half of the memory. */
static bool prepare(ShipSearch *search, size_t bytes, Error *error) {
  Tables *tables = &search->tables;
  const Band *band = &tables->band;
  int parities = rule_strobes(&band->query.rule) ? 2 : 1;
  bool has_sets = band->cells <= MOST_SET_CELLS && band->distance > 0 &&
                  (size_t)parities * outcomes_bytes(band->cells) <= bytes / 2;
  for (int parity = 0; parity < parities; parity++) {
    equation_make(&tables->equations[parity], band, parity);
    if (!has_sets) continue;
    if (!outcomes_make(&tables->outcomes[parity], &tables->equations[parity], band->cells, error))
      return false;
    bytes -= outcomes_bytes(band->cells);
  }
  search->next_batch_count = 1;
  return frontier_make(&search->frontier, band, bytes, error);
}

ShipSearch *ship_search_new(const ShipQuery *query, size_t bytes, Error *error) {
  ShipSearch *search = budget_calloc(sizeof *search, error);
  if (!search) return NULL;
  Band *band = &search->tables.band;
  definition_hold(query->rule.definition);
  if (band_make(band, query, error) && (band->is_hopeless || prepare(search, bytes, error)))
    return search;
  ship_search_free(search);
  return NULL;
}

void ship_search_free(ShipSearch *search) {
  if (!search) return;
  definition_release(search->tables.band.query.rule.definition);
  for (int parity = 0; parity < 2; parity++) outcomes_free(&search->tables.outcomes[parity]);
  for (int i = 0; i < MOST_TASKS; i++) array_free(&search->tasks[i].longer);
  frontier_free(&search->frontier);
  array_free(&search->rooms);
  array_free(&search->ships);
  string_table_free(&search->apgcodes);
  array_free(&search->rows);
  array_free(&search->cells);
  budget_free(search);
}
