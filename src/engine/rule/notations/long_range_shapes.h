/* The weights of the neighbourhoods that long-range rules name. */
#ifndef LIFE_ENGINE_RULE_NOTATIONS_LONG_RANGE_SHAPES_H
#define LIFE_ENGINE_RULE_NOTATIONS_LONG_RANGE_SHAPES_H

#include "engine/rule/long_range.h"

/* The letters that follow N, but for @ and W, whose weights are spelt out. */
#define RANGE_SHAPE_LETTERS "MNC2BD+X*#HA3L"

/* How far the shape reaches in rows or columns. */
static inline int range_shape_radius(char letter, int range) {
  return letter == 'L' ? 2 * range : range;
}

RuleGrid range_shape_grid(char letter);

typedef struct {
  char letter;
  int range;
  const char *digits; /* after @ or W: hexadecimal, and as many as the range needs */
  size_t digit_count;
} RangeShape;

/* Sets the footprints of a rule whose grid is set. But for W, they have the centre. */
bool range_shape_footprints(const RangeShape *shape, LongRange *range, Error *error);

int hex_digit_at(const char *digits, size_t at);

#endif
