/* How many threads HashLife could keep busy. Usage: span FILE EXPONENT
 *
 * It makes one jump of 2^EXPONENT generations, and replays it from the forest's results as if there
 * were a thread for every square of a level that threads share. The work is the number of results,
 * and the span the longest chain of them that must follow each other. Their ratio bounds what
 * threads can gain. */
#include "base/pool.h"
#include "engine/hashlife/hashlife.h"
#include "engine/plane/plane_inside.h"
#include "formats/load.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Forest *forest;
  int exponent;
  int64_t *finished; /* by node: when its result is known, or 0 */
  int64_t work;
} Replay;

static int64_t finish_time(Replay *replay, int level, Id id, int64_t start);

/* Replaces the squares with their results, and returns when the last is known. */
static int64_t replay_stage(Replay *replay, int level, Id *squares, int count, int64_t start) {
  int64_t end = start;
  for (int i = 0; i < count; i++) {
    end = max64(end, finish_time(replay, level, squares[i], level >= LOWEST_SHARED ? start : end));
    squares[i] = replay->forest->nodes.items[squares[i]].state.result;
  }
  return end;
}

static int64_t replay_stages(Replay *replay, int level, Id id, int64_t start) {
  Forest *forest = replay->forest;
  bool takes_time = replay->exponent >= level - 2;
  Id grid[4][4], nine[9], four[4];
  square_grid(forest, forest_quad(forest, id), grid);
  for (int i = 0; i < 9; i++) {
    Quad quad = grid_quad(grid, i / 3, i % 3);
    nine[i] =
        takes_time ? forest_join(forest, level - 1, quad) : square_middle(forest, level - 2, quad);
  }
  if (takes_time) start = replay_stage(replay, level - 1, nine, 9, start);
  for (int q = 0; q < 4; q++) {
    int at = q / 2 * 3 + q % 2;
    four[q] = forest_join(forest, level - 1,
                          (Quad){{nine[at], nine[at + 1], nine[at + 3], nine[at + 4]}});
  }
  return replay_stage(replay, level - 1, four, 4, start);
}

static int64_t finish_time(Replay *replay, int level, Id id, int64_t start) {
  if (id == 0 || replay->finished[id] > 0) return max64(start, replay->finished[id]);
  replay->work++;
  if (level > LAYER_LEVEL + 1) start = replay_stages(replay, level, id, start);
  return replay->finished[id] = start + 1;
}

static void require(bool holds, const Error *error) {
  if (holds) return;
  (void)fprintf(stderr, "span: %s\n", error->message);
  exit(EXIT_FAILURE);
}

static Pattern *load(const char *path) {
  enum { LARGEST_FILE = 64 << 20 };
  Error error = {ERROR_SYSTEM, "cannot read the file"};
  char *bytes = budget_alloc(LARGEST_FILE, &error);
  FILE *file = fopen(path, "rb");
  require(bytes && file, &error);
  size_t size = fread(bytes, 1, LARGEST_FILE, file);
  (void)fclose(file);
  Info info = {0};
  Pattern *pattern = load_pattern((Span){bytes, bytes + size}, (LoadOptions){0}, &info, &error);
  require(pattern, &error);
  return pattern;
}

int main(int count, char **arguments) {
  Error error = {ERROR_INVALID, "give a pattern file and an exponent"};
  require(count == 3, &error);
  pool_set_threads(1);
  const Pattern *pattern = load(arguments[1]);
  Replay replay = {.exponent = (int)strtol(arguments[2], NULL, 10)};
  Tree tree;
  require(plane_open_tree(&tree, NULL, pattern, NULL, &error), &error);
  replay.forest = tree.forest;
  Square square = hashlife_square_for(&tree, replay.exponent);
  RulePair rules = {&pattern->rule, &pattern->rule};
  require(hashlife_jump(&tree, rules, 0, replay.exponent, INFINITY, &error) == JUMP_DONE, &error);
  replay.finished = budget_calloc(tree.forest->nodes.count * sizeof *replay.finished, &error);
  require(replay.finished, &error);
  int64_t span = finish_time(&replay, square.level, square.id, 0);
  printf("%" PRId64 " %" PRId64 "\n", replay.work, span);
  return EXIT_SUCCESS;
}
