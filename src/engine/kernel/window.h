/* A rectangle of cells, copied out to be stepped. It is how Boards, chunks and HashLife's leaves
 * run every rule that has no faster way of its own.
 *
 * Around the cells that are wanted, a window has a margin as wide as anything travels in the
 * generations that it runs. Nothing is known beyond the margin, so stepping spoils it, and only the
 * wanted cells come out right. For a rule on the nearest cells, each row is one word. A long-range
 * rule takes a window of any size, for one generation. */
#ifndef LIFE_ENGINE_KERNEL_WINDOW_H
#define LIFE_ENGINE_KERNEL_WINDOW_H

#include "engine/cells/layers.h"
#include "engine/rule/long_range.h"

enum {
  WINDOW_WIDTH = 64, /* for a rule on the nearest cells, with the margin */
  WINDOW_TALLEST = 288,
};

typedef struct {
  Box box; /* the cells that it holds; bit 0 of each row is in column box.left */
  Box wanted;
  Box inside; /* Cells outside it stay dead. It is at first the whole box. */
  int layers;
  int64_t stride, layer_stride; /* in words */
  uint64_t *words;              /* NULL until window_place */
} Window;

/* The shape of a window for running these cells. If the wanted columns are a multiple of
 * LAYER_SIDE, the squares beside them never straddle two words. */
Window window_around(Box wanted, const Rule *rule, int generations);

/* The most generations that are worth running in one window of a Board or of chunks. */
static inline int window_generations(const Rule *rule) { return rule->kind == RULE_RANGE ? 1 : 8; }

/* The bytes that it needs, which keep the alignment of budget_alloc. They grow with its size. */
size_t window_bytes(const Window *window, const Rule *rule);

/* How many of these threads can each have a window of that size. At least 1. */
int window_affordable_threads(int threads, size_t bytes);

/* Gives it that memory, and makes all its cells dead. */
void window_place(Window *window, void *memory);

static inline uint64_t *window_row(const Window *window, int layer, int64_t row) {
  return window->words + layer * window->layer_stride + (row - window->box.top) * window->stride;
}

/* Copies in as much of a square as lies in the box. */
void window_add_square(const Window *window, const Layer *layers, Point corner);

/* Copies out a square that lies in the wanted cells. */
void window_take_square(const Window *window, Layer *layers, Point corner);

/* For the kernel: what a long-range window needs beside its cells, and where in its memory that
 * lies. Sums of each kind (footprint.h) are kept for the last `ring_rows` rows. */
typedef struct {
  int sum_size;      /* in bytes: 1, 2 or 4, as the counts need */
  int64_t lead;      /* the columns of sums before the first wanted one, in whole bytes of cells */
  int64_t ring_rows; /* a power of two */
  int64_t row_bytes; /* of sums, with a vector of room on either side */
  size_t counted, lives; /* each as large as a layer */
  size_t weighted;       /* a row of cells */
  size_t zeros;          /* a row of sums */
  size_t term_rows;      /* a pointer for each term */
  size_t rings[SUM_KINDS];
  size_t end;
} SumLayout;

SumLayout window_sum_layout(const Window *window, const Rule *rule);

/* Runs the generations that it was made for, from `generation` on. Returns false if an interrupt
 * cut that short. */
bool window_step(const Window *window, RulePair rules, int64_t generation, int generations);

#endif
