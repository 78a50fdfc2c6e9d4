/* Cells that touch belong together, and so do a cell and its parents. Following that through one
 * period leaves islands, such as the two blocks of a bi-block or the arms of a pulsar.
 *
 * Islands can then affect each other only at a cell between them that stays dead. If some group of
 * islands, left alone, would give birth there, that cell is a conflict: the group needs another of
 * the islands around it. With one other island there is no choice. With more there is, and a search
 * takes the choices that leave the most groups. In the end each group evolves the same alone. */
#include "analysis/census/separation.h"

#include "analysis/survey.h"
#include "base/interrupt.h"

/* Beyond this many, the first choice is taken, which may leave a group that could be split. */
enum { MOST_BRANCHES = 256 };

/* A dead cell that stays dead, and for each live neighbour a first cell that it descends from. */
typedef struct {
  unsigned neighbourhood;
  uint32_t origins[9];
} Gap;

typedef ARRAY(uint32_t) Origins;

typedef struct {
  const Rule *rule;
  Sets *parts;
  Cells cells, next_cells;
  Origins origins, next_origins; /* for each of those cells */
  ARRAY(Gap) gaps;
  int branches;
} Separation;

/* The neighbours that are in one set with that at `bit`. */
static unsigned group_at(const Gap *gap, const Sets *sets, int bit) {
  unsigned group = 0;
  uint32_t set = sets_find(sets, gap->origins[bit]);
  for (unsigned rest = gap->neighbourhood; rest != 0; rest &= rest - 1)
    if (sets_find(sets, gap->origins[bits_first(rest)]) == set) group |= 1U << bits_first(rest);
  return group;
}

static bool trace_sight(void *context, const Sight *sight, Error *error) {
  Separation *separation = context;
  Gap gap = {.neighbourhood = sight->neighbourhood & (separation->rule->ring | AT_CENTRE)};
  if (gap.neighbourhood == 0) return true;
  int first = bits_first(gap.neighbourhood);
  bool lives = rule_lives(separation->rule, gap.neighbourhood),
       joins = lives || gap.neighbourhood & AT_CENTRE;
  for (unsigned rest = gap.neighbourhood; rest != 0; rest &= rest - 1) {
    int bit = bits_first(rest);
    gap.origins[bit] = separation->origins.items[sight->cells[bit]];
    if (joins) sets_join(separation->parts, gap.origins[first], gap.origins[bit]);
  }
  if (lives)
    return array_push(&separation->next_cells, sight->centre, error) &&
           array_push(&separation->next_origins, gap.origins[first], error);
  return group_at(&gap, separation->parts, first) == gap.neighbourhood ||
         array_push(&separation->gaps, gap, error);
}

static bool trace_islands(Separation *separation, const Cells *cells, int64_t period,
                          Error *error) {
  for (uint32_t i = 0; i < cells->count; i++)
    if (!array_push(&separation->origins, i, error)) return false;
  for (int64_t phase = 0; phase < period; phase++) {
    separation->next_cells.count = separation->next_origins.count = 0;
    if (!survey(phase == 0 ? cells : &separation->cells, trace_sight, separation, error))
      return false;
    Separation old = *separation;
    separation->cells = old.next_cells, separation->next_cells = old.cells;
    separation->origins = old.next_origins, separation->next_origins = old.origins;
  }
  for (uint32_t i = 0; i < cells->count; i++)
    sets_join(separation->parts, i, separation->origins.items[i]);
  return true;
}

/* A group that would give birth in the gap, or 0. */
static unsigned conflict_at(const Gap *gap, const Sets *sets, const Rule *rule) {
  for (unsigned rest = gap->neighbourhood, group; rest != 0; rest &= ~group) {
    group = group_at(gap, sets, bits_first(rest));
    if (rule_lives(rule, group)) return group;
  }
  return 0;
}

/* Makes the joins that leave no choice, or with `hasty` all. Returns a gap that needs one, or NULL.
 */
static const Gap *join_forced(const Separation *separation, const Sets *sets, bool hasty) {
  const Gap *open = NULL;
  for (bool joined = true; joined && !interrupt_requested();) {
    joined = false, open = NULL;
    for (const Gap *gap = separation->gaps.items;
         gap < separation->gaps.items + separation->gaps.count; gap++) {
      unsigned group = conflict_at(gap, sets, separation->rule),
               others = gap->neighbourhood & ~group;
      if (group == 0) continue;
      open = gap;
      if (!hasty && group_at(gap, sets, bits_first(others)) != others) continue;
      sets_join(sets, gap->origins[bits_first(group)], gap->origins[bits_first(others)]);
      joined = true;
    }
  }
  return open;
}

static size_t count_sets(const Sets *sets) {
  size_t count = 0;
  for (size_t i = 0; i < sets->count; i++) count += sets->items[i] == i;
  return count;
}

static bool copy_sets(Sets *copy, const Sets *sets, Error *error) {
  if (!sets_reset(copy, sets->count, error)) return false;
  for (size_t i = 0; i < sets->count; i++) copy->items[i] = sets->items[i];
  return true;
}

/* Joins sets until no conflict is left, keeping as many as it can. */
static bool resolve(Separation *separation, Sets *sets, Error *error) {
  const Gap *gap = join_forced(separation, sets, separation->branches++ >= MOST_BRANCHES);
  if (!interrupt_check(error)) return false;
  if (!gap) return true;
  unsigned group = conflict_at(gap, sets, separation->rule);
  Sets best = {0}, trial = {0};
  bool running = true;
  for (unsigned others = gap->neighbourhood & ~group; running && others != 0;
       others &= ~group_at(gap, sets, bits_first(others))) {
    running = copy_sets(&trial, sets, error);
    if (running)
      sets_join(&trial, gap->origins[bits_first(group)], gap->origins[bits_first(others)]);
    running = running && resolve(separation, &trial, error) &&
              (count_sets(&trial) <= count_sets(&best) || copy_sets(&best, &trial, error));
  }
  running = running && copy_sets(sets, &best, error);
  array_free(&best);
  array_free(&trial);
  return running;
}

bool separate(const Cells *cells, const Rule *rule, int64_t period, Sets *parts, Error *error) {
  Separation separation = {.rule = rule, .parts = parts};
  bool done = sets_reset(parts, cells->count, error) &&
              trace_islands(&separation, cells, period, error) &&
              (separation.gaps.count == 0 || resolve(&separation, parts, error));
  array_free(&separation.cells);
  array_free(&separation.next_cells);
  array_free(&separation.origins);
  array_free(&separation.next_origins);
  array_free(&separation.gaps);
  return done;
}
