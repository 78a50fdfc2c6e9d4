/* A fixed grid. Its rows lie end to end in one string of bits, so that a board of any shape takes
 * one bit a cell, and up to two more while it steps. */
#ifndef LIFE_ENGINE_BOARD_BOARD_H
#define LIFE_ENGINE_BOARD_BOARD_H

#include "base/random.h"
#include "engine/pattern.h"

typedef struct {
  Pattern pattern;
  Topology topology; /* its size must not be changed */
  uint64_t *cells;   /* dead past the last cell, for at least a whole word */
  uint64_t *spare;   /* as large; kept from one step to the next, or NULL */
} Board;

/* All dead, under B3/S23. Free it with pattern_free. */
Board *board_new(Topology topology, Error *error);

/* The Board that this pattern is, or NULL. */
Board *board_of(const Pattern *pattern);

/* A Board with the pattern's rule and generation. It holds a whole Board, or a Plane's bounds,
 * with `margin` dead cells around. */
Board *board_around(const Pattern *pattern, int64_t margin, Error *error);

/* Fails unless the size is the board's. */
bool board_set_topology(Board *board, const Topology *topology, Error *error);

/* Exchanges the sizes and cells of two boards. Each keeps its rule and whether it wraps. */
void board_swap_cells(Board *a, Board *b);

/* Makes each cell alive with the chance `density`. A failure changes nothing. */
bool board_randomize(Board *board, double density, Random random, Error *error);

static inline int64_t board_offset(const Board *board, Point point) {
  return point.row * board->topology.columns.size + point.column;
}

/* Between board.c and board_step.c */

/* The words that hold cells. */
static inline size_t board_words(const Board *board) {
  return (size_t)ceil_div(board->topology.rows.size * board->topology.columns.size, 64);
}

/* Room for the board's cells, all dead. */
uint64_t *board_new_cells(const Board *board, Error *error);

bool board_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error);

#endif
