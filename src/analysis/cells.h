/* Live cells as a list, the handiest form for small objects. */
#ifndef LIFE_ANALYSIS_CELLS_H
#define LIFE_ANALYSIS_CELLS_H

#include "base/array.h"
#include "engine/pattern.h"

typedef ARRAY(Point) Cells;

enum {
  LIGHT_SPEED = 1,         /* the farthest that a change spreads in a generation */
  REACH = 2 * LIGHT_SPEED, /* the distance at which two cells share a neighbour */
};

/* Replaces the list with the pattern's live cells, in reading order. */
bool cells_of_pattern(Cells *cells, const Pattern *pattern, Error *error);

/* Puts the list in reading order, each cell once. */
void cells_sort(Cells *cells);

Box cells_bounds(const Cells *cells);

/* Moves a list that is not empty so that its first cell is (0, 0), and returns where that was. */
Point cells_rebase(const Cells *cells);

/* Sets the cells, moved by `at`. They must land in the extent. */
bool cells_draw(const Cells *cells, Pattern *pattern, Point at, Error *error);

/* A Plane with these cells and this rule. */
Pattern *cells_to_plane(const Cells *cells, const Rule *rule, Error *error);

/* Cells sorted into numbered groups, each in the order that they came in. Zeroed, it is empty. */
typedef struct {
  Cells cells;
  ARRAY(size_t) ends;
} Grouping;

/* Replaces the content. `groups` has a number below `count` for each cell. */
bool grouping_sort(Grouping *grouping, const Cells *cells, const uint32_t *groups, size_t count,
                   Error *error);

/* A view of one group, which must not be grown or freed. */
static inline Cells grouping_get(const Grouping *grouping, size_t group) {
  size_t start = group > 0 ? grouping->ends.items[group - 1] : 0;
  return (Cells){grouping->cells.items + start, grouping->ends.items[group] - start, 0};
}

void grouping_free(Grouping *grouping);

#endif
