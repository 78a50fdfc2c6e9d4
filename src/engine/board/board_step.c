/* Stepping a Board, pass by pass. Each pass writes the spare cells, which then change places with
 * the present ones. */
#include "base/budget.h"
#include "engine/board/board.h"

/* Leaves the cells from before the pass in `spare`. */
static bool advance_some(Board *board, int64_t generations, Error *error) {
  if (!board->spare) board->spare = budget_calloc(board_bytes(board), error);
  bool has_sheets = board_suits_sheets(board, generations);
  if (!board->spare ||
      !(has_sheets ? board_pass_sheets : board_pass_windows)(board, &generations, error))
    return false;
  uint64_t *old = board->cells;
  board->cells = board->spare;
  board->spare = old;
  board->pattern.generation += generations;
  return true;
}

bool board_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error) {
  Board *board = (Board *)pattern;
  int64_t start = pattern->generation, end = start + generations;
  bool running = advance_some(board, generations, error);
  uint64_t *original = NULL;
  if (running && changed && pattern->generation < end) {
    original = board->spare;
    board->spare = NULL;
  }
  while (running && pattern->generation < end)
    running = advance_some(board, end - pattern->generation, error);
  if (running && changed)
    *changed = memcmp(board->cells, original ? original : board->spare, board_bytes(board)) != 0;
  if (!running && original && error->kind == ERROR_MEMORY) {
    memcpy(board->cells, original, board_bytes(board));
    pattern->generation = start;
  }
  budget_free(original);
  return running;
}
