#include "search/rules/shape.h"

#include "analysis/cells.h"

static inline bool push_dead(ShapeStack *stack, Shape *shape, Error *error) {
  shape->stride = (shape->columns + 2 + 63) / 64;
  shape->first_word = stack->count;
  size_t words = shape_words(shape);
  if (!array_reserve(stack, 2 * words, error)) return false;
  memset(stack->items + stack->count, 0, 2 * words * sizeof(uint64_t));
  stack->count += 2 * words;
  return true;
}

bool shape_push_pattern(ShapeStack *stack, const Pattern *pattern, Shape *shape, Error *error) {
  Box box = pattern_population(pattern) > 0 ? pattern_bounds(pattern) : box_at(0, 0, 0, 0);
  *shape = (Shape){.rows = (int32_t)box_rows(box),
                   .columns = (int32_t)box_columns(box),
                   .population = (int32_t)pattern_population(pattern),
                   .corner = {box.top, box.left}};
  Cells cells = {0};
  bool done = push_dead(stack, shape, error) && cells_of_pattern(&cells, pattern, error);
  for (size_t i = 0; done && i < cells.count; i++)
    bits_set(shape_row(stack, shape, (int32_t)(cells.items[i].at.row - box.top + 1)),
             cells.items[i].at.column - box.left + 1, true);
  array_free(&cells);
  return done;
}

bool shape_push_next(ShapeStack *stack, const Shape *from, Extent part, Shape *shape,
                     Error *error) {
  if (part.population == 0) part = (Extent){1, 1, 0, 0, 0};
  stack->count = from->first_word + 2 * shape_words(from);
  *shape = (Shape){.rows = part.bottom - part.top + 1,
                   .columns = part.right - part.left + 1,
                   .population = part.population,
                   .corner = point_moved(from->corner, (Point){part.top - 1, part.left - 1})};
  if (!push_dead(stack, shape, error)) return false;
  for (int32_t word = 0; word < shape->stride; word++) {
    const uint64_t *source = shape_next_row(stack, from, part.top);
    uint64_t *to = shape_row(stack, shape, 1) + word;
    uint64_t mask = bits_mask(shape->columns + 1 - 64 * word) & ~bits_mask(word == 0);
    for (int32_t left = shape->rows; left > 0; left--, source += from->stride, to += shape->stride)
      *to = bits_load(source, part.left - 1 + 64 * word) & mask;
  }
  return true;
}
