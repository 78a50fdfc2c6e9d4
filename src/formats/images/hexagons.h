/* Where the cells of a hexagonal grid lie in an image.
 *
 * A cell's neighbours are those of the square grid without NE and SW. So each row lies half a cell
 * to the left of the one above, and a rectangle of cells becomes a parallelogram:
 *
 *       NW  N   .
 *     W   o   E
 *   .   S   SE
 *
 * Hexagons stand on a corner. Their measures are whole pixels, so that all rows look alike. */
#ifndef LIFE_FORMATS_IMAGES_HEXAGONS_H
#define LIFE_FORMATS_IMAGES_HEXAGONS_H

#include "formats/images/image.h"

typedef struct {
  int width;
  int pitch; /* from the top of one row to the top of the next */
  int tip;   /* the height of the pointed part, by which rows overlap */
} Hexagon;

Hexagon hexagon_of_width(int width);

/* The pixels that these cells cover, from (0, 0). Neither side has more than IMAGE_MAX_SIDE. */
Box hexagons_extent(Box cells, int width);

/* Twice the x of a swatch's left side, which may lie in the middle of a pixel. */
static inline int hexagons_twice_left(const Image *image, int row, int column) {
  return (2 * column + image->rows - 1 - row) * image->swatch_size;
}

/* As image_paint. A grid line takes the pixels whose left or upper neighbour is another cell's. */
void hexagons_paint(const Image *image, int y, uint8_t *pixels);

#endif
