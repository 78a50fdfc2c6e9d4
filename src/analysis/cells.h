/* Live cells as a list, the handiest form for small objects. */
#ifndef LIFE_ANALYSIS_CELLS_H
#define LIFE_ANALYSIS_CELLS_H

#include "analysis/spacetime.h"
#include "base/sets.h"
#include "engine/cells/cell.h"
#include "engine/pattern.h"

typedef ARRAY(Point) Points;

/* Replaces the list with the pattern's live cells, in reading order. */
bool cells_of_pattern(Cells *cells, const Pattern *pattern, Error *error);

/* Puts the list in reading order. */
void cells_sort(Cells *cells);

/* The number of the cell at a point, in such a list that has one there. */
size_t cells_search(const Cells *cells, Point at);

/* Puts the points in reading order, and leaves each once. */
void points_sort(Points *points);

Box cells_bounds(const Cells *cells);

static inline void cells_move(const Cells *cells, Point by) {
  for (size_t i = 0; i < cells->count; i++)
    cells->items[i].at = point_moved(cells->items[i].at, by);
}

/* Moves a list that is not empty so that its first cell is (0, 0), or (0, 1) if only that keeps its
 * behaviour under the rule. Returns the shift that takes it back. */
Point cells_rebase(const Cells *cells, const Rule *rule);

/* Sets the cells, moved by `at`. They must land in the extent. */
bool cells_draw(const Cells *cells, Pattern *pattern, Point at, Error *error);

/* As pattern_paste in place, but quicker for few cells, since a failure may leave it half done. */
bool cells_blend(Pattern *to, const Pattern *from, Blend blend, Error *error);

/* A Plane with these cells. What they do may depend on the generation (spacetime.h). */
Pattern *cells_to_plane(const Cells *cells, const Rule *rule, int64_t generation, Error *error);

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
