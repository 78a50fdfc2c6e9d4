/* A pattern as pixels, for the PNG, SVG and GIF writers.
 *
 * An image is a grid of swatches, which are squares of one colour. Either a swatch is one cell and
 * several pixels wide, or it is one pixel and stands for a square of cells, shaded by how many of
 * them live. Grid lines take the first row and column of pixels of each swatch, and one more closes
 * the last. On a hexagonal grid, swatches that are large enough are hexagons: see hexagons.h. */
#ifndef LIFE_FORMATS_IMAGES_IMAGE_H
#define LIFE_FORMATS_IMAGES_IMAGE_H

#include "engine/pattern.h"
#include "formats/images/palette.h"

enum { IMAGE_MAX_SIDE = 65535, IMAGE_MAX_COLOURS = 256 };

typedef enum { GRID_AUTOMATIC, GRID_OFF, GRID_ON, GRID_COLOURED } GridChoice;

typedef struct {
  Box window;     /* BOX_EMPTY for a whole Board, or a Plane's bounds */
  int64_t margin; /* in cells; if negative, a little around a Plane's bounds and none otherwise */
  int cell_size;  /* in pixels, or 0 for as many as fit the size; the size wins over it */
  int size;       /* of the longer side at most, or 0 for no limit; not both are 0 */
  GridChoice grid;
  Colour grid_colour;
  ChosenColours chosen;
} ImageOptions;

extern const ImageOptions image_defaults;

/* How far the view has moved from where it was laid out, in cells. Each is within ±2^53. */
typedef struct {
  double rows, columns;
} Pan;

typedef struct {
  int width, height; /* in pixels */
  int rows, columns; /* of swatches */
  int swatch_size;
  int64_t scale; /* the cells along a swatch's side */
  Point origin;
  bool has_grid, has_hexagons;
  bool has_edges; /* whether it shows a Board or a window, and not all that a Plane holds */
  int states, shade_count;
  /* Dead is first, then the shades of each live state from the palest, and last the grid's. If the
   * states leave no room for that, the grid has the colour of dead cells. */
  int colour_count, grid_index;
  Colour colours[IMAGE_MAX_COLOURS];
  int hidden_rows, hidden_columns; /* of pixels, which a pan has moved out of the first swatches */
  uint8_t *shades;                 /* see image_shades */
} Image;

/* Lays out an image for the pattern and gives it dead swatches. Fails if it would be too large. A
 * zeroed image can be closed, as can one that failed to open. */
bool image_open(Image *image, const Pattern *pattern, const ImageOptions *options, Error *error);
void image_close(Image *image);

/* Shades the swatches from a pattern, which need not be the one that the image was laid out for. */
bool image_shade(Image *image, const Pattern *pattern, Pan pan, Error *error);

/* Opens an image and shades it. It needs closing even after a failure. */
static inline bool image_draw(Image *image, const Pattern *pattern, const ImageOptions *options,
                              Error *error) {
  return image_open(image, pattern, options, error) && image_shade(image, pattern, (Pan){0}, error);
}

/* The colours of a row of swatches, as indices. A spare row and column serve for panning. */
static inline uint8_t *image_shades(const Image *image, int row) {
  return image->shades + (size_t)row * (size_t)(image->columns + 1);
}

/* The index of the last colour that a live cell can have. */
static inline int image_last_shade(const Image *image) {
  return (image->states - 1) * image->shade_count;
}

/* Fills a row of `width` pixels with indices of colours. */
void image_paint(const Image *image, int y, uint8_t *pixels);

#endif
