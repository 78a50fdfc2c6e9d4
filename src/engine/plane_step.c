/* Stepping a Plane, and choosing the engine as it goes.
 *
 * Tiles cost about the same for each generation, so a little running tells what the rest would
 * cost. HashLife may be slow for a while and then gain without bound, so it has to be tried. It is
 * given a stake: a small share of what tiles would still need. Its jumps double in length, each is
 * compared with what tiles would have taken, and once it has lost its stake the cells go back to
 * tiles, for several times as long as was lost. So a wrong choice costs a bounded share of the run,
 * and short calls never leave the tiles. */
#include "base/clock.h"
#include "base/interrupt.h"
#include "engine/hashlife/hashlife.h"
#include "engine/plane.h"

#include <math.h>

#define STAKE (1.0 / 16) /* of the time that tiles would still need */
#define WAIT_PER_LOSS 4.0
#define CHECK_INTERVAL 40.0 /* moves' worth of time on the tree between measurements of tiles */

/* Rough costs in seconds, which only have to be of the right order. */
#define MOVE_COST 50e-6
#define MOVE_COST_PER_CELL 40e-9
#define GUESSED_TILE_COST 1e-9
#define CELLS_PER_TILE 8.0

enum {
  TILES_PER_STINT = 8192, /* stepped between two looks at the clock */
  LONGEST_JUMP = 62,
  FIRST_JUMP = 4,
};

static double cell_count(const Plane *plane) {
  return count_to_double(pattern_population(&plane->pattern)) + 1;
}

static double move_cost(double cells) { return MOVE_COST + cells * MOVE_COST_PER_CELL; }

/* On tiles */

/* Runs rounds until `quota` tiles have been changed. Adds the generations to *done. */
static bool run_tiles(Tiles *tiles, const Rule *rule, int64_t generations, int64_t quota,
                      int64_t *done, Error *error) {
  while (generations > 0 && quota > 0) {
    if (tiles->changed_count == 0) { /* everything has period 2 */
      tiles->parity ^= (int)(generations & 1);
      *done += generations;
      return true;
    }
    int round = (int)min64(generations, TILE_MARGIN);
    quota -= tiles->changed_count;
    if (!interrupt_check(error) || !tiles_round(tiles, &rule->logic, round, error)) return false;
    generations -= round;
    *done += round;
  }
  return true;
}

/* The tree is only an offer here, so a failure to move is none. */
static void consider_tree(Plane *plane, double seconds_per_generation, int64_t left) {
  double projected = seconds_per_generation * (double)left;
  if (plane->choice.wait > 0 || projected * STAKE < move_cost(plane->tiles.count * CELLS_PER_TILE))
    return;
  Error ignored;
  double start = clock_seconds();
  plane->choice = (EngineChoice){.tile_cost = seconds_per_generation / cell_count(plane)};
  plane_to_tree(plane, &ignored);
  plane->choice.loss = clock_seconds() - start;
  plane->choice.wait = WAIT_PER_LOSS * plane->choice.loss;
}

static bool stint_on_tiles(Plane *plane, int64_t left, Error *error) {
  Pattern *pattern = &plane->pattern;
  if (plane->tiles.changed_count > 0 &&
      tiles_headroom(&plane->tiles) < min64(left, (int64_t)TILES_PER_STINT * TILE_MARGIN))
    return plane_to_tree(plane, error); /* which checks the plane's edge */
  enum { FEWEST_TIMED = 64 };
  bool timed = plane->engine == ENGINE_AUTO && left > FEWEST_TIMED;
  int64_t before = pattern->generation;
  double start = timed ? clock_seconds() : 0;
  if (!run_tiles(&plane->tiles, &pattern->rule, left, TILES_PER_STINT, &pattern->generation,
                 error)) {
    if (error->kind != ERROR_MEMORY || !pattern_has_cache(pattern)) return false;
    pattern_drop_cache(pattern);
    return true;
  }
  if (!timed) return true;
  double seconds = clock_seconds() - start;
  int64_t done = pattern->generation - before;
  plane->choice.wait -= seconds;
  consider_tree(plane, seconds / (double)done, left - done);
  return true;
}

/* On the tree */

static bool tiles_would_fit(double cells) {
  return cells / CELLS_PER_TILE * sizeof(Tile) < (double)budget_available() / 2;
}

/* Times tiles on a copy. All tiles are awake in the first round, so that one does not count. */
static void measure_tiles(Plane *plane, double cells) {
  Tiles tiles = {0};
  Error ignored;
  const Rule *rule = &plane->pattern.rule;
  int64_t done = 0;
  if (plane_unfold(&tiles, &plane->tree, &ignored) &&
      run_tiles(&tiles, rule, TILE_MARGIN, 1, &done, &ignored)) {
    double start = clock_seconds();
    if (run_tiles(&tiles, rule, INT32_MAX, TILES_PER_STINT, &done, &ignored))
      plane->choice.tile_cost = (clock_seconds() - start) / (double)(done - TILE_MARGIN) / cells;
  }
  tiles_free(&tiles);
  plane->choice.unchecked = 0;
}

/* Short jumps come first, while the pattern is small, and leave a round number for the long ones.
 */
static int next_exponent(const EngineChoice *choice, int64_t left) {
  return (int)min64(bits_first((uint64_t)left), choice->exponent + FIRST_JUMP);
}

static bool jump(Plane *plane, int exponent, double deadline, Error *error) {
  EngineChoice *choice = &plane->choice;
  const Forest *forest = plane->tree.forest;
  bool was_collected = forest_bytes(forest) == forest->survivors;
  switch (hashlife_jump(&plane->tree, &plane->pattern.rule, exponent, deadline, error)) {
  case JUMP_DONE:
    plane->pattern.generation += INT64_C(1) << exponent;
    if (exponent == choice->exponent + FIRST_JUMP && exponent < LONGEST_JUMP &&
        choice->caution-- <= 0)
      choice->exponent++;
    return true;
  case JUMP_CROWDED:
    choice->exponent = (int)max64(exponent - was_collected, 0) - FIRST_JUMP;
    choice->caution = 4;
    return exponent > 0 || !was_collected;
  case JUMP_LATE: return true;
  default: return false;
  }
}

/* Returns whether the cells moved. If not, the tree starts again with a new stake. */
static bool retreat_to_tiles(Plane *plane) {
  Error ignored;
  plane->choice.wait = WAIT_PER_LOSS * plane->choice.loss;
  plane->choice.loss = 0;
  return plane_to_tiles(plane, &ignored);
}

static bool contested_jump(Plane *plane, int64_t left, Error *error) {
  EngineChoice *choice = &plane->choice;
  double cells = cell_count(plane);
  int exponent = next_exponent(choice, left);
  if (!tiles_would_fit(cells)) return jump(plane, exponent, INFINITY, error);
  if (choice->unchecked > CHECK_INTERVAL * move_cost(cells)) measure_tiles(plane, cells);
  double tile_cost = choice->tile_cost > 0 ? choice->tile_cost : GUESSED_TILE_COST;
  double stake = fmax(STAKE * tile_cost * cells * (double)left, 2 * move_cost(cells));
  if (choice->loss > stake && retreat_to_tiles(plane)) return true;

  int64_t before = plane->pattern.generation;
  double start = clock_seconds();
  double patience = 2 * ldexp(tile_cost * cells, exponent) + stake;
  if (!jump(plane, exponent, start + patience, error))
    return error->kind == ERROR_MEMORY && (choice->loss += patience, retreat_to_tiles(plane));
  double seconds = clock_seconds() - start;
  double on_tiles =
      tile_cost * (cells + cell_count(plane)) / 2 * (double)(plane->pattern.generation - before);
  choice->loss = fmax(0, choice->loss + seconds - on_tiles);
  choice->unchecked += seconds;
  return true;
}

static bool stint_on_tree(Plane *plane, int64_t left, Error *error) {
  if (!interrupt_check(error)) return false;
  if (plane->engine == ENGINE_AUTO) return contested_jump(plane, left, error);
  return jump(plane, next_exponent(&plane->choice, left), INFINITY, error);
}

/* The whole call */

static bool run(Plane *plane, int64_t generations, Error *error) {
  if (plane->engine == ENGINE_TILES && !plane_to_tiles(plane, error)) return false;
  if (plane->engine == ENGINE_HASHLIFE && !plane_to_tree(plane, error)) return false;
  int64_t end = plane->pattern.generation + generations;
  for (int64_t left = generations; left > 0; left = end - plane->pattern.generation)
    if (!(plane->on_tree ? stint_on_tree : stint_on_tiles)(plane, left, error)) return false;
  return true;
}

/* Tiles know by themselves what has changed in one or two generations. */
static bool stays_on_tiles(const Plane *plane, int64_t generations) {
  return generations <= 2 && !plane->on_tree && plane->engine != ENGINE_HASHLIFE &&
         tiles_headroom(&plane->tiles) >= generations;
}

bool plane_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error) {
  Plane *plane = (Plane *)pattern;
  if (!changed) return run(plane, generations, error);
  if (stays_on_tiles(plane, generations)) {
    if (!run(plane, generations, error)) return false;
    *changed = tiles_changed_since(&plane->tiles, (int)generations);
    return true;
  }
  Pattern *earlier = pattern_clone(pattern, error);
  if (!earlier) return false;
  bool same = false;
  bool done = run(plane, generations, error) && pattern_equal(pattern, earlier, &same, error);
  *changed = !same;
  if (!done && error->kind == ERROR_MEMORY)
    plane_revert(plane, (Plane *)earlier);
  else
    pattern_free(earlier);
  return done;
}
