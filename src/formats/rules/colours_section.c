/* @COLORS: a line has a state and its red, green and blue, or two colours for a gradient over the
 * live states. Any words may follow. */
#include "formats/rules/sections.h"

/* The colour that lies `step` of `steps` on the way from one to another. */
static uint32_t blend(const int64_t from[3], const int64_t to[3], int step, int steps) {
  uint32_t colour = 0;
  for (int i = 0; i < 3; i++)
    colour = colour << 8 | (uint32_t)(from[i] + (to[i] - from[i]) * step / max64(steps, 1));
  return colour | COLOUR_GIVEN;
}

void colours_section_read(Lines *lines, int states, uint32_t colours[MAX_STATES]) {
  for (Span line; section_next_line(lines, &line);) {
    int64_t numbers[6];
    int count = 0;
    while (count < 6 && span_take_integer(&line, &numbers[count]) && numbers[count] >= 0 &&
           numbers[count] <= UINT8_MAX) {
      span_take(&line, ",");
      count++;
    }
    if (count == 6) {
      for (int state = 1; state < states; state++)
        colours[state] = blend(numbers, numbers + 3, state - 1, states - 2);
    } else if (count >= 4 && numbers[0] < states) {
      colours[numbers[0]] = blend(numbers + 1, numbers + 1, 0, 1);
    }
  }
}

void colours_section_write(Writer *writer, const Rule *rule, const char *prefix) {
  bool has_begun = false;
  for (int state = 0; state < rule->states; state++) {
    uint32_t colour = rule->definition->colours[state];
    if (!colour) continue;
    if (!has_begun) writer_print(writer, "%s@COLORS\n", prefix);
    has_begun = true;
    writer_print(writer, "%s%d %u %u %u\n", prefix, state, colour >> 16 & 255, colour >> 8 & 255,
                 colour & 255);
  }
}
