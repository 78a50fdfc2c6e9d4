/* The turns and reflections that a rule treats alike. */
#ifndef LIFE_ANALYSIS_TURNS_H
#define LIFE_ANALYSIS_TURNS_H

#include "analysis/cells.h"

/* A bit for each Orientation that turns_apply can use. */
unsigned turns_allowed(const Rule *rule);

/* As point_turned. Triangles that are turned upside down also move by a column, onto their like. */
static inline Point turns_apply(const Rule *rule, Point cell, Orientation orientation) {
  cell = point_turned(cell, orientation);
  cell.column += orientation & FLIP_ROWS && rule_grid(rule) == GRID_TRIANGULAR;
  return cell;
}

/* Whether a third of a turn is known to be allowed, on a grid of hexagons or triangles. For a
 * decision tree it is not looked into. */
bool turns_allow_thirds(const Rule *rule);

/* About the cell (0, 0) of such a grid. */
Point turned_by_a_third(RuleGrid grid, Point cell);

void cells_turn_by_a_third(const Cells *cells, const Rule *rule);

/* A Plane of any pattern's cells, turned as by turns_apply, with the corner of its bounds at
 * (0, 0), or at (0, 1) if only that keeps its behaviour. */
Pattern *turned_into_corner(const Pattern *pattern, Orientation orientation, Error *error);

#endif
