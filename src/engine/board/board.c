#include "engine/board/board.h"

#include "base/budget.h"
#include "base/interrupt.h"
#include "engine/kernel/kernel.h"

#include <inttypes.h>

/* The words that a loop handles between two looks at the interrupt flag. */
enum { WORDS_PER_POLL = 1 << 18 };

static const PatternType board_type;

Board *board_of(const Pattern *pattern) {
  return pattern->type == &board_type ? (Board *)pattern : NULL;
}

uint64_t *board_new_cells(const Board *board, Error *error) {
  return budget_calloc((board_words(board) + 1) * sizeof(uint64_t), error);
}

Board *board_new(Topology topology, Error *error) {
  Board *board = budget_alloc(sizeof *board, error);
  if (!board) return NULL;
  *board = (Board){.pattern = {.type = &board_type, .rule = *rule_life()}, .topology = topology};
  board->cells = board_new_cells(board, error);
  if (board->cells) return board;
  error_prefix(error, "a Board of %" PRId64 " by %" PRId64 ": ", topology.rows.size,
               topology.columns.size);
  budget_free(board);
  return NULL;
}

static void destroy(Pattern *pattern) {
  Board *board = (Board *)pattern;
  budget_free(board->cells);
  budget_free(board->spare);
  budget_free(board);
}

static Pattern *copy_of(const Pattern *pattern, bool detached, Error *error) {
  (void)detached;
  const Board *board = (const Board *)pattern;
  Board *copy = board_new(board->topology, error);
  if (!copy) return NULL;
  copy->pattern = *pattern;
  for (size_t at = 0, words = board_words(board); at < words; at += WORDS_PER_POLL) {
    if (at > 0 && !interrupt_check(error)) {
      destroy(&copy->pattern);
      return NULL;
    }
    size_t count = words - at < WORDS_PER_POLL ? words - at : WORDS_PER_POLL;
    memcpy(copy->cells + at, board->cells + at, count * sizeof(uint64_t));
  }
  return &copy->pattern;
}

static const Topology *topology(const Pattern *pattern) {
  return &((const Board *)pattern)->topology;
}

bool board_set_topology(Board *board, const Topology *topology, Error *error) {
  int64_t rows = board->topology.rows.size, columns = board->topology.columns.size;
  if (topology->rows.size != rows || topology->columns.size != columns)
    return error_set(error, ERROR_INVALID,
                     "grid '%s' does not fit a Board of %" PRId64 " columns and %" PRId64
                     " rows (a grid names the columns first)",
                     topology_spell(topology).text, columns, rows);
  board->topology = *topology;
  return true;
}

static void take_cells(Board *board, const Board *from) {
  bool wraps = topology_wraps(&board->topology);
  board->topology = topology_plain(from->topology.rows.size, from->topology.columns.size, wraps);
  board->cells = from->cells;
  board->spare = from->spare;
  board->pattern.version++;
}

void board_swap_cells(Board *a, Board *b) {
  Board old_a = *a;
  take_cells(a, b);
  take_cells(b, &old_a);
}

static bool adopt_rule(Pattern *pattern, const Rule *rule, Error *error) {
  (void)pattern, (void)rule, (void)error;
  return true;
}

static bool get(const Pattern *pattern, Point point) {
  const Board *board = (const Board *)pattern;
  return bits_get(board->cells, board_offset(board, point));
}

static bool put(Pattern *pattern, const Patch *patch, Blend blend, Error *error) {
  (void)error;
  Board *board = (Board *)pattern;
  for (int r = 0; r < patch->height; r++) {
    if (patch->rows[r] == 0) continue;
    int first = bits_first(patch->rows[r]);
    int64_t at = board_offset(board, (Point){patch->top + r, patch->left + first});
    uint64_t cells = patch->rows[r] >> first, *words = board->cells + (at >> 6);
    words[0] = blend_bits(words[0], cells << (at & 63), blend);
    words[1] = blend_bits(words[1], cells >> 1 >> (63 - (at & 63)), blend);
  }
  return true;
}

static void clear(Pattern *pattern) {
  Board *board = (Board *)pattern;
  memset(board->cells, 0, board_words(board) * sizeof(uint64_t));
}

/* Large boards are drawn aside, so that an interrupt can leave the old cells. */
bool board_randomize(Board *board, double density, Random random, Error *error) {
  size_t words = board_words(board);
  uint64_t *cells = words > WORDS_PER_POLL ? board_new_cells(board, error) : board->cells;
  if (!cells) return false;
  for (size_t i = 0; i < words; i++) {
    if (i % WORDS_PER_POLL == 0 && i > 0 && !interrupt_check(error)) {
      budget_free(cells);
      return false;
    }
    cells[i] = random_bits(&random, density);
  }
  int64_t total = board->topology.rows.size * board->topology.columns.size;
  cells[total >> 6] &= bits_mask(total & 63);
  if (cells != board->cells) budget_free(board->cells);
  board->cells = cells;
  board->pattern.version++;
  return true;
}

static Count population(const Pattern *pattern) {
  const Board *board = (const Board *)pattern;
  return kernel_current()->count_bits(board->cells, board_words(board));
}

/* The first set bit from `from` on and before `end`, or `end`. */
static int64_t first_live(const uint64_t *cells, int64_t from, int64_t end) {
  for (; from < end; from = (from | 63) + 1) {
    uint64_t word = cells[from >> 6] >> (from & 63);
    if (word) return min64(from + bits_first(word), end);
  }
  return end;
}

/* The last set bit up to `from` and after `end`, or `end`. */
static int64_t last_live(const uint64_t *cells, int64_t from, int64_t end) {
  for (; from > end; from = (from & ~INT64_C(63)) - 1) {
    uint64_t word = cells[from >> 6] << (63 - (from & 63));
    if (word) return max64(from - (63 - bits_last(word)), end);
  }
  return end;
}

/* Each row is searched only outside the columns that are known to be in use. */
static Box bounds(const Pattern *pattern) {
  const Board *board = (const Board *)pattern;
  int64_t columns = board->topology.columns.size, total = board->topology.rows.size * columns;
  int64_t first = first_live(board->cells, 0, total);
  if (first == total) return BOX_EMPTY;
  Box box = {first / columns, columns, last_live(board->cells, total - 1, -1) / columns, -1};
  for (int64_t row = box.top; row <= box.bottom && box_columns(box) < columns; row++) {
    int64_t start = row * columns;
    box.left = first_live(board->cells, start, start + box.left) - start;
    box.right = last_live(board->cells, start + columns - 1, start + box.right) - start;
  }
  return box;
}

static bool visit(const Pattern *pattern, Box window, PatchVisitor *visitor, void *context,
                  Error *error) {
  const Board *board = (const Board *)pattern;
  window = box_meet(window, topology_box(&board->topology));
  for (int64_t top = window.top; top <= window.bottom; top += PATCH_SIDE) {
    for (int64_t left = window.left; left <= window.right; left += PATCH_SIDE) {
      Patch patch = {top, left, (int)min64(PATCH_SIDE, window.bottom - top + 1), {0}};
      for (int r = 0; r < patch.height; r++)
        patch.rows[r] =
            (uint32_t)bits_load(board->cells, board_offset(board, (Point){top + r, left}));
      if (!patch_offer(&patch, window, visitor, context, error)) return false;
    }
  }
  return true;
}

static Box strip(const Pattern *pattern, int64_t row) {
  Box box = pattern_extent(pattern);
  box.top = max64(row, 0);
  box.bottom = min64(box.bottom, box.top + PATCH_SIDE - 1);
  return box;
}

static bool rasterize(const Pattern *pattern, const Raster *raster, Error *error) {
  return visit(pattern, raster_window(raster), raster_add_patch, (void *)raster, error);
}

static bool equal(const Pattern *first, const Pattern *second, bool *same, Error *error) {
  (void)error;
  const Board *a = (const Board *)first, *b = (const Board *)second;
  *same = a->topology.rows.size == b->topology.rows.size &&
          a->topology.columns.size == b->topology.columns.size &&
          memcmp(a->cells, b->cells, board_words(a) * sizeof(uint64_t)) == 0;
  return true;
}

static Board *new_plain(int64_t rows, int64_t columns, bool wrapping, Error *error) {
  if (rows <= TOPOLOGY_MAX_SIDE && columns <= TOPOLOGY_MAX_SIDE)
    return board_new(topology_plain(rows, columns, wrapping), error);
  error_format(error, ERROR_INVALID,
               "a Board of %" PRId64 " by %" PRId64 " is too large: a side is at most %d", rows,
               columns, TOPOLOGY_MAX_SIDE);
  return NULL;
}

static Pattern *cropped(const Pattern *pattern, Box window, Error *error) {
  Board *blank =
      new_plain(box_rows(window), box_columns(window), topology_wraps(topology(pattern)), error);
  return pattern_fill((Pattern *)blank, pattern, window, 0, (Point){-window.top, -window.left},
                      error);
}

static Pattern *turned(const Pattern *pattern, Orientation orientation, Error *error) {
  Topology surface = *topology(pattern);
  if (!topology_turn(&surface, orientation)) {
    error_format(error, ERROR_INVALID,
                 "grid '%s' has no name once it is turned this way; change the topology first",
                 topology_spell(topology(pattern)).text);
    return NULL;
  }
  Box box = box_turned(pattern_extent(pattern), orientation);
  return pattern_fill((Pattern *)board_new(surface, error), pattern, BOX_ALL, orientation,
                      (Point){-box.top, -box.left}, error);
}

Board *board_around(const Pattern *pattern, int64_t margin, Error *error) {
  const Topology *surface = pattern_topology(pattern);
  if (surface && margin == 0) return (Board *)pattern_clone(pattern, error);
  Box box = surface ? topology_box(surface) : pattern_bounds(pattern);
  if (box_is_empty(box)) box = box_at(0, 0, 1, 1);
  int64_t rows = min64(box_rows(box), INT64_MAX - 2 * margin) + 2 * margin;
  int64_t columns = min64(box_columns(box), INT64_MAX - 2 * margin) + 2 * margin;
  Board *blank = new_plain(rows, columns, surface && topology_wraps(surface), error);
  return (Board *)pattern_fill((Pattern *)blank, pattern, BOX_ALL, 0,
                               (Point){margin - box.top, margin - box.left}, error);
}

static const PatternType board_type = {
    .name = "Board",
    .destroy = destroy,
    .clone = copy_of,
    .topology = topology,
    .adopt_rule = adopt_rule,
    .get = get,
    .put = put,
    .clear = clear,
    .population = population,
    .bounds = bounds,
    .visit = visit,
    .strip = strip,
    .rasterize = rasterize,
    .advance = board_advance,
    .equal = equal,
    .paste = pattern_paste_patches,
    .cropped = cropped,
    .turned = turned,
};
