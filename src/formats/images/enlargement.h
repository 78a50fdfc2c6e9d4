/* Whether a picture of two colours seems to draw each cell as a square of several pixels.
 *
 * Take the lines of pixels in one direction, and join equal neighbours into stripes. With a pixel
 * to a cell, nearly any pattern has a stripe that is one line thick and has both colours. In an
 * enlargement only a grid line is so thin, and that has one colour from end to end. */
#ifndef LIFE_FORMATS_IMAGES_ENLARGEMENT_H
#define LIFE_FORMATS_IMAGES_ENLARGEMENT_H

#include "engine/geometry.h"

/* A byte for each pixel, row after row: 1 if it is dark, and otherwise 0. */
typedef struct {
  uint8_t *dark;
  int64_t rows, columns;
  Box bounds; /* of the dark pixels */
} Monochrome;

/* The answer does not count if an interrupt is pending. */
bool enlargement_is_likely(const Monochrome *picture);

#endif
