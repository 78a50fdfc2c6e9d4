#include "search/catalysts/timeline.h"

/* The timeline that keeps the generation: this one, or else the nearest of its ancestors. */
static const Timeline *timeline_with(const Timeline *timeline, int64_t generation) {
  while (generation < timeline->first) timeline = timeline->parent;
  return timeline;
}

const Bitmap *timeline_bitmap(const Timeline *timeline, int64_t generation) {
  return &timeline->bitmaps.items[generation - timeline->first];
}

/* For how long a catalyst has been broken by this generation. Those before it was placed count as
 * whole, which can only put off a failure. */
static int64_t generations_broken(const Timeline *timeline, int index, int64_t generation) {
  int64_t broken = 0;
  for (; generation > 0; generation--, broken++) {
    const Timeline *stored = timeline_with(timeline, generation);
    if (index >= stored->count ||
        bitmap_has_whole(timeline_bitmap(stored, generation), timeline->places[index]))
      break;
  }
  return broken;
}

/* Makes room for the generation after `last`, which may move the others. */
static Bitmap *next_bitmap(Timeline *timeline, Error *error) {
  size_t index = (size_t)(timeline->last + 1 - timeline->first);
  if (index == timeline->bitmaps.count && !array_push(&timeline->bitmaps, (Bitmap){0}, error))
    return NULL;
  return &timeline->bitmaps.items[index];
}

static bool begin(Timeline *timeline, const CatalystProblem *problem, int64_t first, Error *error) {
  timeline->first = first;
  timeline->last = first - 1;
  timeline->failure = (Failure){0};
  timeline->is_quiet = false;
  const Timeline *stored = timeline->parent ? timeline_with(timeline->parent, first) : NULL;
  int kept = stored ? stored->count : 0;
  Bitmap *bitmap = next_bitmap(timeline, error);
  timeline->last = first;
  return bitmap && bitmap_with(bitmap, stored ? timeline_bitmap(stored, first) : &problem->start,
                               timeline->places + kept, timeline->count - kept, error);
}

static void note_missed(Condition *condition, const Catalyst *catalyst, const uint64_t *wrong) {
  for (int i = 0; i < catalyst->demand_count; i++) {
    uint64_t lost = 0;
    for (int r = 0; r < catalyst->rows; r++) lost |= wrong[r] & catalyst->demands[i].required[r];
    if (lost || condition->broken > catalyst->demands[i].recovery) condition->missed |= 1U << i;
  }
}

/* Updates each catalyst's condition for the last generation, and notes the first catalyst that
 * fails. Returns whether all are whole. */
static bool check_catalysts(Timeline *timeline, const CatalystProblem *problem,
                            Condition *conditions) {
  int64_t now = timeline->last;
  bool are_whole = true;
  for (int i = 0; i < timeline->count; i++) {
    const Place *place = &timeline->places[i];
    Condition *condition = &conditions[i];
    uint64_t wrong[HALO_MAX_SIDE];
    bool is_broken = bitmap_find_wrong(timeline_bitmap(timeline, now), *place, wrong);
    condition->broken = is_broken ? condition->broken + 1 : 0;
    if (!is_broken) continue;
    are_whole = false;
    bool is_late = now >= catalyst_problem_deadline(problem);
    note_missed(condition, place->catalyst, wrong);
    if (!timeline->failure.place &&
        (is_late || condition->missed == bits_mask(place->catalyst->demand_count)))
      timeline->failure = (Failure){place, now - condition->broken + 1, now, is_late};
  }
  return are_whole;
}

bool timeline_run(Timeline *timeline, const CatalystProblem *problem, int64_t first, Error *error) {
  if (!begin(timeline, problem, first, error)) return false;
  bool is_complete = timeline->count == problem->terms.count;
  int64_t end = is_complete ? problem->terms.generations : catalyst_problem_deadline(problem);
  int64_t quiet = 0;
  Condition conditions[MAX_CATALYSTS] = {{0}};
  for (int i = 0; i < timeline->count; i++)
    conditions[i] = (Condition){generations_broken(timeline, i, first), 0};
  while (timeline->last < end && !timeline->failure.place && !timeline->is_quiet) {
    Bitmap *next = next_bitmap(timeline, error);
    if (!next || !bitmap_after(next, next - 1, &problem->logic, error)) return false;
    timeline->last++;
    quiet = check_catalysts(timeline, problem, conditions) ? quiet + 1 : 0;
    timeline->is_quiet = is_complete && quiet >= problem->terms.stable;
  }
  return true;
}

void timeline_inherit(Timeline *timeline) {
  timeline->last = timeline->parent->last;
  timeline->first = timeline->last + 1;
  timeline->failure = timeline->parent->failure;
}

void timeline_read(const Timeline *timeline, int64_t generation, Point corner, int64_t count,
                   uint64_t *rows) {
  const Timeline *stored = timeline_with(timeline, generation);
  bitmap_read(timeline_bitmap(stored, generation), corner, count, rows);
  for (int i = stored->count; i < timeline->count; i++)
    place_draw(timeline->places[i], corner, count, rows);
}

static Box kept_bounds(const Timeline *timeline, int64_t generation) {
  return timeline_bitmap(timeline_with(timeline, generation), generation)->bounds;
}

Box timeline_changes(const Timeline *timeline, int64_t generation) {
  Box box = kept_bounds(timeline, generation);
  if (generation > 0) return box_join(box, kept_bounds(timeline, generation - 1));
  for (int i = 0; i < timeline->count; i++) box = box_join(box, place_halo(timeline->places[i]));
  return box;
}

void timeline_free(Timeline *timeline) {
  for (size_t i = 0; i < timeline->bitmaps.count; i++) bitmap_free(&timeline->bitmaps.items[i]);
  array_free(&timeline->bitmaps);
}
