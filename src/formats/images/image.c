#include "formats/images/image.h"

#include "base/budget.h"
#include "base/interrupt.h"

#include <inttypes.h>
#include <math.h>

enum {
  LEAST_SWATCH_FOR_GRID = 6,
  LEAST_SWATCH_FOR_FORCED_GRID = 2,
  CELLS_FOR_EACH_OF_MARGIN = 32,
  BAND_SWATCHES = 1 << 20, /* counted at a time, which bounds the memory for counts */
};

const ImageOptions image_defaults = {
    .window = {COORDINATE_MAX, COORDINATE_MAX, -COORDINATE_MAX, -COORDINATE_MAX},
    .margin = -1,
    .cell_size = 16,
    .size = 1024,
    .alive = {0x1f, 0x29, 0x37},
    .dead = {0xff, 0xff, 0xff},
};

static Box choose_frame(const Pattern *pattern, const ImageOptions *options) {
  Box frame = options->window;
  int64_t margin = 0;
  if (box_is_empty(frame) && pattern_topology(pattern)) {
    frame = pattern_extent(pattern);
  } else if (box_is_empty(frame)) {
    frame = pattern_bounds(pattern);
    if (box_is_empty(frame)) frame = box_at(0, 0, 1, 1);
    margin = 1 + box_longer_side(frame) / CELLS_FOR_EACH_OF_MARGIN;
  }
  return box_meet(BOX_ALL, box_grown(frame, options->margin < 0 ? margin : options->margin));
}

static int64_t divide_up(int64_t dividend, int64_t divisor) { return (dividend - 1) / divisor + 1; }

static bool suits_grid(const ImageOptions *options, int64_t swatch_size) {
  int least =
      options->grid == GRID_AUTOMATIC ? LEAST_SWATCH_FOR_GRID : LEAST_SWATCH_FOR_FORCED_GRID;
  return options->grid != GRID_OFF && swatch_size >= least;
}

static void choose_swatches(Image *image, int64_t cells, const ImageOptions *options) {
  int64_t swatch_size = options->cell_size ? options->cell_size : IMAGE_MAX_SIDE;
  image->scale = options->size ? divide_up(cells, options->size) : 1;
  if (options->size) swatch_size = min64(swatch_size, max64(options->size / cells, 1));
  if (suits_grid(options, swatch_size) && options->size && cells * swatch_size == options->size)
    swatch_size--; /* for the closing line */
  image->swatch_size = (int)swatch_size;
  image->has_grid = suits_grid(options, swatch_size);
}

static bool lay_out(Image *image, Box frame, const ImageOptions *options, Error *error) {
  choose_swatches(image, max64(box_longer_side(frame), 1), options);
  int64_t rows = divide_up(box_rows(frame), image->scale);
  int64_t columns = divide_up(box_columns(frame), image->scale);
  if (max64(rows, columns) > (IMAGE_MAX_SIDE - image->has_grid) / image->swatch_size)
    return error_set(error, ERROR_INVALID,
                     "%" PRId64 " by %" PRId64 " cells at a cellSize of %d need more than the %d "
                     "pixels that a picture's side may have; give a size or a window",
                     rows, columns, image->swatch_size, IMAGE_MAX_SIDE);
  image->origin = (Point){frame.top, frame.left};
  image->rows = (int)rows;
  image->columns = (int)columns;
  image->height = image->rows * image->swatch_size + image->has_grid;
  image->width = image->columns * image->swatch_size + image->has_grid;
  return true;
}

static uint8_t mix_channel(uint8_t from, uint8_t to, double share) {
  return (uint8_t)lround(from + (to - from) * share);
}

static Colour mix(Colour from, Colour to, double share) {
  return (Colour){mix_channel(from.red, to.red, share), mix_channel(from.green, to.green, share),
                  mix_channel(from.blue, to.blue, share)};
}

/* The palest shade stands well apart from dead, so that a lone glider shows at any scale. */
static void choose_colours(Image *image, const ImageOptions *options) {
  const double palest = 0.35, grid_share = 0.14;
  image->darkest = image->scale == 1 ? 1 : IMAGE_MAX_COLOURS - 1;
  image->colours[0] = options->dead;
  for (int shade = 1; shade <= image->darkest; shade++)
    image->colours[shade] =
        mix(options->dead, options->alive, palest + (1 - palest) * shade / image->darkest);
  image->colour_count = image->darkest + 1;
  if (image->has_grid)
    image->colours[image->colour_count++] = options->grid == GRID_COLOURED
                                                ? options->grid_colour
                                                : mix(options->dead, options->alive, grid_share);
}

bool image_open(Image *image, const Pattern *pattern, const ImageOptions *options, Error *error) {
  *image = (Image){0};
  if (!lay_out(image, choose_frame(pattern, options), options, error)) return false;
  choose_colours(image, options);
  image->shades = budget_calloc((size_t)(image->rows + 1) * (size_t)(image->columns + 1), error);
  return image->shades != NULL;
}

void image_close(Image *image) {
  budget_free(image->shades);
  image->shades = NULL;
}

/* Shades follow the logarithm of the count: a stream of gliders has a density that falls towards
 * zero as the scale grows, and would fade away if they followed the count itself. */
static void shade_band(const Image *image, const Raster *band, uint8_t *shades) {
  float shades_per_log =
      image->scale == 1 ? 0 : (float)(image->darkest - 1) / (2 * logf((float)image->scale));
  for (int64_t i = 0; i < band->rows * band->columns; i++) {
    float count = band->counts[i];
    shades[i] = count <= 1
                    ? count > 0
                    : (uint8_t)fminf(1.5F + logf(count) * shades_per_log, (float)image->darkest);
  }
}

/* Splits a distance into whole cells and the pixels of one more. */
static int64_t split_pan(const Image *image, double distance, int *pixels) {
  double cells = floor(distance);
  *pixels = (int)lround((distance - cells) * image->swatch_size);
  cells += *pixels == image->swatch_size;
  *pixels %= image->swatch_size;
  return (int64_t)cells;
}

/* The band starts at the first row of swatches, and has room for the counts of its own rows. */
static bool shade_bands(Image *image, const Pattern *pattern, Raster band, Error *error) {
  for (int row = 0; row <= image->rows; row += (int)band.rows) {
    band.rows = min64(band.rows, image->rows + 1 - row);
    if (!interrupt_check(error) || !pattern_rasterize(pattern, &band, error)) return false;
    shade_band(image, &band, image_shades(image, row));
    band.origin.row = raster_window(&band).bottom + 1;
  }
  return true;
}

bool image_shade(Image *image, const Pattern *pattern, Pan pan, Error *error) {
  Point moved = {split_pan(image, pan.rows, &image->hidden_rows),
                 split_pan(image, pan.columns, &image->hidden_columns)};
  Raster band = {.origin = point_moved(image->origin, moved),
                 .scale = image->scale,
                 .rows = min64(image->rows + 1, BAND_SWATCHES / (image->columns + 1)),
                 .columns = image->columns + 1};
  band.counts = budget_alloc((size_t)(band.rows * band.columns) * sizeof *band.counts, error);
  bool exposed = band.counts && shade_bands(image, pattern, band, error);
  budget_free(band.counts);
  return exposed;
}

void image_paint(const Image *image, int y, uint8_t *pixels) {
  int size = image->swatch_size, grid = image->darkest + 1;
  y += image->hidden_rows;
  const uint8_t *shade = image_shades(image, y / size);
  if (size == 1) {
    memcpy(pixels, shade, (size_t)image->width);
    return;
  }
  for (int x = 0, within = image->hidden_columns; x < image->width; x++) {
    pixels[x] = image->has_grid && (within == 0 || y % size == 0) ? (uint8_t)grid : *shade;
    if (++within == size) within = 0, shade++;
  }
}
