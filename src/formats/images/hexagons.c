#include "formats/images/hexagons.h"

#include <math.h>
#include <stdlib.h>

Hexagon hexagon_of_width(int width) {
  int pitch = (int)lround(width * sqrt(3) / 2);
  return (Hexagon){.width = width, .pitch = pitch, .tip = (pitch + 1) / 3};
}

Box hexagons_extent(Box cells, int width) {
  Hexagon shape = hexagon_of_width(width);
  int64_t rows = box_rows(cells), half_widths = 2 * box_columns(cells) + rows - 1;
  return box_at(0, 0, rows * shape.pitch + shape.tip, (half_widths * width + 1) / 2);
}

static int divide_down(int dividend, int divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

/* The swatch under the middle of a pixel. Distances within a swatch are in half pixels. */
static Point swatch_at(const Image *image, Hexagon shape, int x, int y) {
  int row = divide_down(y, shape.pitch);
  int column = divide_down(2 * x + 1 - hexagons_twice_left(image, row, 0), 2 * shape.width);
  int below_top = 2 * (y - row * shape.pitch) + 1;
  int right_of_tip = 2 * x + 1 - hexagons_twice_left(image, row, column) - shape.width;
  bool is_above = (int64_t)below_top * shape.width < (int64_t)2 * shape.tip * abs(right_of_tip);
  return is_above ? (Point){row - 1, column - (right_of_tip < 0)} : (Point){row, column};
}

static bool differ(Point a, Point b) { return a.row != b.row || a.column != b.column; }

void hexagons_paint(const Image *image, int y, uint8_t *pixels) {
  Hexagon shape = hexagon_of_width(image->swatch_size);
  Box shown = box_at(0, 0, image->rows + (image->hidden_rows > 0),
                     image->columns + (image->hidden_columns > 0));
  int x = image->hidden_columns - image->hidden_rows / 2;
  y += (int)((int64_t)image->hidden_rows * shape.pitch / shape.width);
  Point left = swatch_at(image, shape, x - 1, y);
  for (int i = 0; i < image->width; i++, x++) {
    Point here = swatch_at(image, shape, x, y), above = swatch_at(image, shape, x, y - 1);
    bool is_shown = box_has(shown, here);
    bool is_line = image->has_grid && (differ(here, left) || differ(here, above)) &&
                   (!image->has_edges || is_shown || box_has(shown, left) || box_has(shown, above));
    pixels[i] = is_line    ? (uint8_t)image->grid_index
                : is_shown ? image_shades(image, (int)here.row)[here.column]
                           : 0;
    left = here;
  }
}
