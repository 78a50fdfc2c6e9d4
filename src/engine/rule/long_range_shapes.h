/* The weights of the neighbourhoods that long-range rules name. */
#ifndef LIFE_ENGINE_RULE_LONG_RANGE_SHAPES_H
#define LIFE_ENGINE_RULE_LONG_RANGE_SHAPES_H

#include "engine/rule/long_range.h"

/* The letters that follow N, but for @ and W, whose weights are spelt out. */
#define RANGE_SHAPE_LETTERS "MNC2BD+X*#HA3L"

/* How far the shape reaches in rows or columns. */
static inline int range_shape_radius(char letter, int range) {
  return letter == 'L' ? 2 * range : range;
}

RuleGrid range_shape_grid(char letter);

/* Whether a cell other than the centre belongs to it. On a triangular grid, this is the shape where
 * row + column is even. */
bool range_shape_has(char letter, int range, int row, int column);

#endif
