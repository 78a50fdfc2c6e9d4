#include "engine/neighbours.h"

static void read_nine(const Pattern *pattern, Point point, uint8_t cells[9]) {
  bool inland = box_has(box_grown(pattern_extent(pattern), -1), point);
  for (int64_t row = point.row - 1; row <= point.row + 1; row++) {
    for (int64_t column = point.column - 1; column <= point.column + 1; column++) {
      Point cell = {row, column};
      *cells++ =
          (uint8_t)(inland ? pattern_state(pattern, cell) : pattern_state_around(pattern, cell));
    }
  }
}

unsigned pattern_neighbourhood(const Pattern *pattern, Point point) {
  uint8_t cells[9];
  read_nine(pattern, point, cells);
  unsigned neighbourhood = 0;
  for (int i = 0; i < 9; i++) neighbourhood = neighbourhood << 1 | (cells[i] != 0);
  return neighbourhood;
}

int64_t pattern_count_neighbours(const Pattern *pattern, Point point) {
  const Rule *rule = &pattern->rule;
  uint8_t cells[9];
  read_nine(pattern, point, cells);
  int count = 0;
  for (int i = 0; i < 9; i++)
    count += cells[i] && rule->ring & AT_NW >> i && rule_counts_state(rule, cells[i]);
  return count;
}

int pattern_next_state(const Pattern *pattern, Point point) {
  Rule room[2];
  const Rule *rule = &pattern->rule;
  if (!pattern_topology(pattern))
    rule = rule_pair_at(rule_on_plane(rule, room), pattern->generation);
  uint8_t cells[9];
  read_nine(pattern, point, cells);
  return rule_next_state(rule, cells);
}
