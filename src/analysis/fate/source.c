/* A stream has the shifts of both its ends, and either might be the source. So each is tried: all
 * that repeats with that shift is cut off. If the source went with it, what remains is just objects
 * that never meet, and the same cut a period later leaves one period's output more:
 *
 *     gun   o   o   o   o | o   o   o
 *     gun   o   o   o   o | o   o   o   o
 *
 * A cut may go through an object. To keep the debris from spreading, the remains are run beside the
 * whole pattern for a while, and are cleared wherever they stray from it. Both cuts are alike, so
 * whatever debris survives is the same in both, and drops out of the difference. */
#include "analysis/fate/source.h"

#include "base/interrupt.h"

/* The generations for which the remains are watched. They must cover the periods of the objects
 * there, which are not known, so ever longer looks are tried. */
enum { FIRST_LOOK = 4, LONGEST_LOOK = 256, LOOK_FACTOR = 4 };

/* The generations that debris is given to die. */
static int64_t debris_time(int64_t look) { return 24 + look; }

/* The regions that have one of the growth's shifts, moved by `offset`. */
typedef struct {
  const Growth *growth;
  int shift_index;
  bool has_streams; /* whether those belong to it that have other shifts too */
  Point offset;
} Area;

static bool area_has(const Area *area, Point cell) {
  uint32_t shifts = growth_shifts_at(area->growth, point_minus(cell, area->offset));
  uint32_t own = UINT32_C(1) << area->shift_index;
  return area->has_streams ? shifts & own : shifts == own;
}

/* Lists the live cells that are inside the area, or those that are not. */
static bool list_cells(const Pattern *plane, const Area *area, bool inside, Cells *cells,
                       Error *error) {
  if (!cells_of_pattern(cells, plane, error)) return false;
  size_t kept = 0;
  for (size_t i = 0; i < cells->count; i++) {
    if (!interrupt_check(error)) return false;
    if (area_has(area, cells->items[i].at) == inside) cells->items[kept++] = cells->items[i];
  }
  cells->count = kept;
  return true;
}

/* The output */

/* Clears each cell of the remains that the whole does not have, and those that touch it. Otherwise
 * a piece of a ship could fly on for ever, by having its mistakes corrected. */
static bool clear_strays(Pattern *remains, const Pattern *whole, Cells *cells, Error *error) {
  Pattern *strays = pattern_clone(remains, error);
  bool running = strays && pattern_paste(strays, whole, (Point){0, 0}, BLEND_ERASE, error) &&
                 cells_of_pattern(cells, strays, error);
  pattern_free(strays);
  for (size_t i = 0; running && i < cells->count; i++) {
    running = interrupt_check(error);
    for (Point by = {-1, 0}; by.row <= 1; by.row++)
      for (by.column = -1; running && by.column <= 1; by.column++)
        running = pattern_set(remains, point_moved(cells->items[i].at, by), 0, error);
  }
  return running;
}

/* Gives what lies outside the area, once its debris has had time to die. Advances `whole` too. */
static Pattern *cut_off(Pattern *whole, const Area *area, int64_t look, Error *error) {
  Cells cells = {0};
  Pattern *remains = list_cells(whole, area, false, &cells, error)
                         ? cells_to_plane(&cells, &whole->rule, whole->generation, error)
                         : NULL;
  bool running = remains != NULL;
  for (int64_t age = 0; running && age < debris_time(look); age++)
    running = pattern_advance(whole, 1, NULL, error) && pattern_advance(remains, 1, NULL, error) &&
              clear_strays(remains, whole, &cells, error);
  array_free(&cells);
  return pattern_keep_if(running, remains);
}

typedef struct {
  bool are_objects; /* the other fields hold only then */
  Tally objects;
  size_t staying; /* the cells of the objects that do not move */
  Count lost_cells;
} Remains;

/* Makes the cut this many periods from now. */
static bool count_remains(const Pattern *plane, Area area, int64_t periods, int64_t look,
                          Remains *remains, Error *error) {
  Point shift = area.growth->shifts.items[area.shift_index];
  area.offset = (Point){periods * shift.row, periods * shift.column};
  Ash ash = {0};
  Prediction prediction = UNCLEAR;
  Pattern *whole = pattern_after(plane, periods * area.growth->period, error);
  Pattern *rest = whole ? cut_off(whole, &area, look, error) : NULL;
  bool done = rest &&
              ash_examine(&ash, rest, NULL, (AshOptions){look, area.growth->period, false},
                          &prediction, error) &&
              (prediction != NEVER_MEET || ash_count(&ash, &remains->objects, 0, error));
  remains->are_objects = done && prediction == NEVER_MEET;
  if (done) remains->lost_cells = pattern_population(whole) - pattern_population(rest);
  for (size_t i = 0; remains->are_objects && i < ash.clusters.count; i++)
    if (!cycle_travels(&ash.clusters.items[i].cycle))
      remains->staying += ash.clusters.items[i].cells.count;
  ash_free(&ash);
  pattern_free(rest);
  pattern_free(whole);
  return done;
}

/* Takes the earlier objects from the later, and tells whether all of them were there. */
static bool subtract_objects(Tally *later, const Tally *earlier) {
  for (size_t i = 0, length; i < earlier->entries.count; i++) {
    const char *apgcode = string_table_get(&earlier->names, i, &length);
    size_t same = string_table_find(&later->names, apgcode, length);
    if (same == STRING_ABSENT) return false;
    later->entries.items[same].count -= earlier->entries.items[i].count;
    if (later->entries.items[same].count < 0) return false;
  }
  return true;
}

/* Gives the source its output in the growth's period, and the kind that it has if it moves,
 * provided that it is in this area. The cuts wait until the far ends have drawn well away from
 * them. */
static bool find_output(const Pattern *plane, const Area *area, int64_t look, Source *source,
                        Error *error) {
  int64_t periods = 2 + 4 * debris_time(look) / area->growth->period;
  Remains earlier = {0}, later = {0};
  bool done =
      count_remains(plane, *area, periods, look, &earlier, error) &&
      (!earlier.are_objects || count_remains(plane, *area, periods + 1, look, &later, error));
  if (done && later.are_objects && later.lost_cells == earlier.lost_cells &&
      subtract_objects(&later.objects, &earlier.objects)) {
    source->output = later.objects;
    source->kind = later.staying > earlier.staying ? SOURCE_PUFFER : SOURCE_RAKE;
  } else {
    tally_free(&later.objects);
  }
  tally_free(&earlier.objects);
  return done;
}

static bool is_end_of_stream(const Growth *growth, int shift_index) {
  uint32_t own = UINT32_C(1) << shift_index;
  for (size_t i = 0; i < growth->regions.count; i++)
    if (growth->regions.items[i].shifts & own && growth->regions.items[i].shifts != own)
      return true;
  return false;
}

static bool find_source(const Pattern *plane, const Growth *growth, Source *source, Error *error) {
  int64_t longest = min64(LONGEST_LOOK, growth->period * LOOK_FACTOR);
  for (int64_t look = FIRST_LOOK; look <= longest; look *= LOOK_FACTOR) {
    for (source->shift_index = 0; source->shift_index < growth->shifts.count;
         source->shift_index++) {
      if (!is_end_of_stream(growth, source->shift_index)) continue;
      Area area = {growth, source->shift_index, .has_streams = true};
      if (!find_output(plane, &area, look, source, error)) return false;
      if (source->output.entries.count > 0) return true;
    }
  }
  return true;
}

/* The least period */

/* Whether the area has these cells, moved by its offset, and no others. */
static bool area_repeats(const Cells *before, const Pattern *later, const Area *area, bool *same,
                         Error *error) {
  Cells after = {0};
  bool done = list_cells(later, area, true, &after, error);
  *same = done && after.count == before->count;
  for (size_t i = 0; *same && i < after.count; i++) {
    Cell cell = before->items[i];
    *same = pattern_state(later, point_moved(cell.at, area->offset)) == (int)cell.state;
  }
  array_free(&after);
  return done;
}

/* The most equal parts into which period, shift and output could be divided. */
static int64_t most_parts(const Source *source) {
  Point travel = cycle_travel(&source->cycle);
  int64_t parts = common_divisor(common_divisor(source->cycle.period, travel.row), travel.column);
  for (size_t i = 0; i < source->output.entries.count; i++)
    parts = common_divisor(parts, source->output.entries.items[i].count);
  return parts;
}

static Cycle part_of(Cycle cycle, int64_t parts) {
  cycle.period /= parts;
  cycle.shift = (Point){cycle.shift.row / parts, cycle.shift.column / parts};
  return cycle;
}

/* Growth is shown with a period in which the far ends repeat too, such as 60 for a gun of period 30
 * whose first glider has period 4. The source and its streams may repeat sooner. */
static bool shorten_period(const Pattern *plane, const Growth *growth, Source *source,
                           Error *error) {
  Area area = {growth, source->shift_index, .has_streams = true};
  Cells cells = {0};
  Pattern *runner = pattern_clone(plane, error);
  bool running = runner && list_cells(plane, &area, true, &cells, error), same = false;
  int64_t most = most_parts(source), parts = most;
  for (; running && parts > 1; parts--) {
    Cycle part = part_of(source->cycle, parts);
    if (most % parts != 0 || !delay_keeps_behaviour(&plane->rule, part.period) ||
        !shift_keeps_behaviour(&plane->rule, part.shift))
      continue;
    area.offset = part.shift;
    int64_t age = runner->generation - plane->generation;
    running = pattern_advance(runner, part.period - age, NULL, error) &&
              area_repeats(&cells, runner, &area, &same, error);
    if (same) break;
  }
  if (same) source->cycle = part_of(source->cycle, parts);
  for (size_t i = 0; same && i < source->output.entries.count; i++)
    source->output.entries.items[i].count /= parts;
  pattern_free(runner);
  array_free(&cells);
  return running;
}

bool source_describe(const Pattern *plane, const Growth *growth, Source *source, Error *error) {
  source_free(source);
  if (!find_source(plane, growth, source, error)) return false;
  if (source->output.entries.count == 0) {
    source->kind = SOURCE_NONE;
    return true;
  }
  source->cycle = (Cycle){LIMIT_NONE, 0, growth->period, growth->shifts.items[source->shift_index]};
  if (!cycle_travels(&source->cycle)) source->kind = SOURCE_GUN;
  return shorten_period(plane, growth, source, error);
}

Pattern *source_detach_output(Pattern *plane, const Growth *growth, const Source *source,
                              Error *error) {
  Area area = {growth, source->shift_index, .has_streams = false};
  Pattern *output = cut_off(plane, &area, FIRST_LOOK, error);
  bool moved = output && pattern_paste(plane, output, (Point){0, 0}, BLEND_ERASE, error);
  return pattern_keep_if(moved, output);
}

const char *source_kind_name(SourceKind kind) {
  static const char *const names[] = {
      [SOURCE_GUN] = "gun", [SOURCE_RAKE] = "rake", [SOURCE_PUFFER] = "puffer"};
  return names[kind];
}

void source_free(Source *source) {
  tally_free(&source->output);
  source->kind = SOURCE_NONE;
}
