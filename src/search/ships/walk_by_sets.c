/* Depth first, with a set of candidates for each coming row whose outcome is known already.
 *
 * The rows that follow each other in time form chains. A candidate stays only while it can be the
 * outcome of a candidate before it in its chain, and can have a candidate after it as its own. The
 * sets of one level are kept by phase, since they are for fewer rows than a period has. */
#include "search/ships/walk.h"

#define INLINE static inline __attribute__((always_inline))

/* Only some states are given as fronts, since keeping one costs more than walking through it. They
 * are chosen by their rows, so that two walks that reach the same state soon give the same front.
 */
enum { KEPT_ONE_IN_BITS = 5, MOST_EFFORT = 2000 };

static bool is_kept(const Band *band, Step step) {
  uint64_t some =
      (uint64_t)step.row[-1] << 32 | (uint64_t)step.row[-2] << 16 | step.row[-band->period - 1];
  return (some + 1) * BITS_GOLDEN >> (64 - KEPT_ONE_IN_BITS) == 0;
}

size_t walk_by_sets_room(const Tables *tables) {
  size_t sets = (size_t)(tables->band.window + 1) * (size_t)tables->band.period;
  return sets * (size_t)tables->outcomes[0].words * sizeof(uint64_t);
}

/* Sets. `words` is a constant wherever these are inlined. */

/* Returns whether any row is left. */
INLINE bool solve_within(int words, const Setting *setting, Row outcome, const uint64_t *within,
                         uint64_t *set) {
  uint64_t first = setting_solve_piece(setting, 0, outcome),
           second = setting_solve_piece(setting, 1, outcome), any = 0;
  for (int i = 0; i < words; i++)
    any |= set[i] = first & piece_ending_in(second >> 4 * i & 15) & within[i];
  return any != 0;
}

/* A row of the sequence, known or not. */
typedef struct {
  const Row *row;
  int phase;
} Link;

INLINE Link link_moved(const Band *band, Link link, int by) {
  return (Link){link.row + by, phase_moved(band, link.phase, by)};
}

INLINE Link link_after(const Band *band, Link link) {
  return link_moved(band, link, band->phases[link.phase].ahead);
}

INLINE Link link_before(const Band *band, Link link) {
  return link_moved(band, link, -band->phases[link.phase].behind);
}

/* The row that the link's own row helps to make, as the lowest of three. */
INLINE const Row *outcome_above(const Band *band, Link link) {
  return link.row - band->period + band->phases[link.phase].ahead;
}

INLINE const Outcomes *outcomes_at(const Tables *tables, Link link) {
  return &tables->outcomes[tables->band.phases[link.phase].parity];
}

INLINE void setting_for(Setting *setting, const Tables *tables, Link link) {
  const Row *middle = link.row - tables->band.period;
  setting_make(setting, outcomes_at(tables, link)->equation, middle[-tables->band.period], *middle);
}

INLINE uint64_t *set_at(int words, uint64_t *level, Link link) {
  return level + (ptrdiff_t)link.phase * words;
}

/* All that the link's row can become. It is known if it comes before `unknown`. */
INLINE void find_outcomes(int words, const Tables *tables, uint64_t *level, Link link,
                          const Row *unknown, uint64_t *restrict all) {
  const Outcomes *outcomes = outcomes_at(tables, link);
  Row above = link.row[-tables->band.period];
  if (link.row < unknown) {
    memcpy(all, outcomes_of(outcomes, words, above, *link.row), (size_t)words * sizeof *all);
    return;
  }
  const uint64_t *set = set_at(words, level, link);
  for (int i = 0; i < words; i++) all[i] = 0;
  for (int word = 0; word < words; word++)
    for (uint64_t left = set[word]; left != 0; left &= left - 1) {
      const uint64_t *some =
          outcomes_of(outcomes, words, above, (Row)(64 * word + bits_first(left)));
      for (int i = 0; i < words; i++) all[i] |= some[i];
    }
}

/* Drops the candidates that can become none of those after them. Returns whether there were any. */
INLINE bool drop_barren(int words, const Tables *tables, uint64_t *level, Link link) {
  const Outcomes *outcomes = outcomes_at(tables, link);
  Row above = link.row[-tables->band.period];
  uint64_t *set = set_at(words, level, link), dropped = 0;
  const uint64_t *later = set_at(words, level, link_after(&tables->band, link));
  for (int word = 0; word < words; word++) {
    uint64_t barren = 0;
    for (uint64_t left = set[word]; left != 0; left &= left - 1) {
      const uint64_t *some =
          outcomes_of(outcomes, words, above, (Row)(64 * word + bits_first(left)));
      uint64_t any = 0;
      for (int i = 0; i < words; i++) any |= some[i] & later[i];
      barren |= any ? 0 : left & -left;
    }
    set[word] ^= barren;
    dropped |= barren;
  }
  return dropped != 0;
}

/* Follows the chain from the row that was just chosen. False if a set runs empty. */
INLINE bool narrow_forwards(int words, const Tables *tables, uint64_t *level, Link chosen) {
  const Band *band = &tables->band;
  for (Link link = chosen;;) {
    Link after = link_after(band, link);
    if (outcome_above(band, after) > chosen.row) return true;
    uint64_t all[MOST_SET_WORDS], *set = set_at(words, level, after), kept = 0, dropped = 0;
    find_outcomes(words, tables, level, link, chosen.row + 1, all);
    for (int i = 0; i < words; i++) {
      dropped |= set[i] & ~all[i];
      kept |= set[i] &= all[i];
    }
    if (!kept || !dropped) return kept != 0;
    link = after;
  }
}

/* The walk */

typedef void Descent(Walk *walk, Step step, uint64_t *level, int64_t last_effort);

/* Tries each candidate for the step's row. That gives one more row, the newest, its set. */
INLINE void descend(int words, Descent *again, Walk *walk, Step step, uint64_t *level,
                    int64_t last_effort) {
  const Tables *tables = walk->tables;
  const Band *band = &tables->band;
  Link here = {step.row, step.phase}, newest = link_before(band, here);
  newest.row += band->period;
  uint64_t possible[MOST_SET_WORDS], set[MOST_SET_WORDS];
  find_outcomes(words, tables, level, link_before(band, newest), step.row, possible);
  Setting setting;
  setting_for(&setting, tables, newest);
  uint64_t *deeper = level + (ptrdiff_t)band->period * words;
  for (int word = 0; word < words; word++)
    for (uint64_t left = set_at(words, level, here)[word]; left != 0; left &= left - 1) {
      *step.row = (Row)(64 * word + bits_first(left));
      walk->effort++;
      if (!solve_within(words, &setting, *step.row, possible, set)) continue;
      memcpy(deeper, level, (size_t)band->period * (size_t)words * sizeof *level);
      memcpy(set_at(words, deeper, newest), set, (size_t)words * sizeof *set);
      if (!narrow_forwards(words, tables, deeper, here)) continue;
      Step next = step_after(band, step);
      if (walk->effort > last_effort || is_kept(band, next) || walk_must_stop(walk, next)) {
        walk_give(walk, next);
        continue;
      }
      Link link = link_before(band, newest);
      while (link.row > step.row && drop_barren(words, tables, deeper, link))
        link = link_before(band, link);
      again(walk, next, deeper, last_effort);
    }
}

/* Makes the sets of a front from its window alone. */
INLINE void start(int words, Descent *descent, Walk *walk, Step step) {
  const Tables *tables = walk->tables;
  const Band *band = &tables->band;
  uint64_t *level = walk->room, possible[MOST_SET_WORDS];
  Link here = {step.row, step.phase};
  walk->effort += band->period;
  for (int i = 0; i < band->period; i++) {
    Link link = link_moved(band, here, i);
    const Row *outcome = outcome_above(band, link);
    if (outcome >= step.row) continue;
    Setting setting;
    setting_for(&setting, tables, link);
    find_outcomes(words, tables, level, link_before(band, link), step.row, possible);
    if (!solve_within(words, &setting, *outcome, possible, set_at(words, level, link))) return;
  }
  for (int i = band->period - 1; i >= 0; i--) {
    Link link = link_moved(band, here, i);
    if (outcome_above(band, link_after(band, link)) < step.row)
      drop_barren(words, tables, level, link);
  }
  descent(walk, step, level, walk->effort + MOST_EFFORT);
}

#define DEFINE_WALK(words)                                                                         \
  static void descend_##words(Walk *walk, Step step, uint64_t *level, int64_t last_effort) {       \
    descend(words, descend_##words, walk, step, level, last_effort);                               \
  }                                                                                                \
  static void start_##words(Walk *walk, Step step) { start(words, descend_##words, walk, step); }

DEFINE_WALK(1)
DEFINE_WALK(2)
DEFINE_WALK(4)
DEFINE_WALK(8)
DEFINE_WALK(16)

void walk_by_sets(Walk *walk, Step step) {
  static void (*const starts[])(Walk *, Step) = {start_1, start_2, start_4, start_8, start_16};
  starts[bits_first((uint64_t)walk->tables->outcomes[0].words)](walk, step);
}
