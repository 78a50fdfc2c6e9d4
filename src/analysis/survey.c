/* Each cell is seen from nine centres. The list moved by each of the nine offsets is still sorted,
 * so merging those nine lists gives the centres in order. */
#include "analysis/survey.h"

#include "base/interrupt.h"

static Point centre_seeing(const Cells *cells, size_t index, int bit) {
  if (index == cells->count) return (Point){INT64_MAX, INT64_MAX};
  return point_moved(cells->items[index], (Point){bit / 3 - 1, bit % 3 - 1});
}

bool survey(const Cells *cells, SightVisitor *visitor, void *context, Error *error) {
  Sight sight = {0};
  Point heads[9];
  for (int bit = 0; bit < 9; bit++) heads[bit] = centre_seeing(cells, 0, bit);
  while (sight.cells[8] < cells->count) {
    sight.centre = heads[8];
    for (int bit = 0; bit < 8; bit++)
      if (point_precedes(heads[bit], sight.centre)) sight.centre = heads[bit];
    sight.neighbourhood = 0;
    for (int bit = 0; bit < 9; bit++)
      sight.neighbourhood |= (unsigned)!point_precedes(sight.centre, heads[bit]) << bit;
    if (!interrupt_check(error) || !visitor(context, &sight, error)) return false;
    for (unsigned seen = sight.neighbourhood; seen != 0; seen &= seen - 1) {
      int bit = bits_first(seen);
      heads[bit] = centre_seeing(cells, ++sight.cells[bit], bit);
    }
  }
  return true;
}
