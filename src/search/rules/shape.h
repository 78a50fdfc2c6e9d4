/* The rule search's own bitboards: small, tight around their cells, and kept on one stack. */
#ifndef LIFE_SEARCH_RULES_SHAPE_H
#define LIFE_SEARCH_RULES_SHAPE_H

#include "base/array.h"
#include "engine/pattern.h"

typedef ARRAY(uint64_t) ShapeStack;

/* Rows of `stride` words, with a dead column on either side and two dead rows above and below, so
 * that every neighbourhood can be read without a test. A second grid of the same layout follows,
 * for cells of the next generation. */
typedef struct {
  size_t first_word;
  int32_t rows, columns, stride, population;
  Point corner;
} Shape;

/* The bounds and the number of some cells. Row 1 and column 1 are the corner of a Shape. */
typedef struct {
  int32_t top, left, bottom, right, population;
} Extent;

#define NO_EXTENT ((Extent){INT32_MAX, INT32_MAX, 0, 0, 0})

static inline Extent extent_join(Extent a, Extent b) {
  return (Extent){a.top < b.top ? a.top : b.top, a.left < b.left ? a.left : b.left,
                  a.bottom > b.bottom ? a.bottom : b.bottom, a.right > b.right ? a.right : b.right,
                  a.population + b.population};
}

/* The most that a generation may take. */
typedef struct {
  int32_t rows, columns, population;
} SizeLimit;

static inline bool extent_fits(Extent cells, SizeLimit limit) {
  return (cells.population <= limit.population) & (cells.bottom - cells.top < limit.rows) &
         (cells.right - cells.left < limit.columns);
}

/* The words of one grid. */
static inline size_t shape_words(const Shape *shape) {
  return (size_t)(shape->rows + 4) * (size_t)shape->stride + 1;
}

/* Rows count as in an Extent. */
static inline uint64_t *shape_row(const ShapeStack *stack, const Shape *shape, int32_t row) {
  return stack->items + shape->first_word + (ptrdiff_t)(row + 1) * shape->stride;
}

static inline uint64_t *shape_next_row(const ShapeStack *stack, const Shape *shape, int32_t row) {
  return shape_row(stack, shape, row) + shape_words(shape);
}

static inline bool shape_same(const ShapeStack *stack, const Shape *a, const Shape *b) {
  return ((a->population == b->population) & (a->rows == b->rows) & (a->columns == b->columns)) &&
         memcmp(stack->items + a->first_word, stack->items + b->first_word,
                shape_words(a) * sizeof(uint64_t)) == 0;
}

/* Pushes the cells of a pattern whose sides and population fit 32 bits. */
bool shape_push_pattern(ShapeStack *stack, const Pattern *pattern, Shape *shape, Error *error);

/* Pushes a part of the second grid of `from`, in place of all that is above `from`. */
bool shape_push_next(ShapeStack *stack, const Shape *from, Extent part, Shape *shape, Error *error);

#endif
