/* Live cells as a list, the handiest form for small objects. */
#ifndef LIFE_ANALYSIS_CELLS_H
#define LIFE_ANALYSIS_CELLS_H

#include "engine/array.h"
#include "engine/pattern.h"

typedef ARRAY(Point) Cells;

/* Replaces the list with the pattern's live cells, in reading order. */
bool cells_of_pattern(Cells *cells, const Pattern *pattern, Error *error);

/* Puts the list in reading order, each cell once. */
void cells_sort(Cells *cells);

Box cells_bounds(const Cells *cells);

/* Makes these cells, moved by `by`, alive. They land in the extent. */
bool cells_draw(const Cells *cells, Point by, Pattern *pattern, Error *error);

#endif
