#include "formats/images/image.h"

#include "base/budget.h"
#include "base/interrupt.h"
#include "formats/images/hexagons.h"

#include <inttypes.h>
#include <math.h>

enum {
  LEAST_SWATCH_FOR_GRID = 6,
  LEAST_SWATCH_FOR_FORCED_GRID = 2,
  LEAST_HEXAGON = 6,
  MOST_SHADES = 15,
  CELLS_FOR_EACH_OF_MARGIN = 32,
  BAND_SWATCHES = 1 << 20, /* counted at a time, which bounds the memory for counts */
};

const ImageOptions image_defaults = {
    .window = {COORDINATE_MAX, COORDINATE_MAX, -COORDINATE_MAX, -COORDINATE_MAX},
    .margin = -1,
    .cell_size = 16,
    .size = 1024,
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

/* Hexagons need more room than squares. If that makes them too small, they are squares again. */
static void choose_hexagons(Image *image, Box frame, const ImageOptions *options) {
  int size = image->swatch_size;
  while (options->size && size >= LEAST_HEXAGON &&
         box_longer_side(hexagons_extent(frame, size)) + suits_grid(options, size) > options->size)
    size--;
  image->swatch_size = size;
  image->has_hexagons = size >= LEAST_HEXAGON;
  image->has_grid = suits_grid(options, size);
}

static bool refuse_size(const Image *image, int64_t rows, int64_t columns, Error *error) {
  return error_set(error, ERROR_INVALID,
                   "%" PRId64 " by %" PRId64 " cells at a cellSize of %d need more than the %d "
                   "pixels that a picture's side may have; give a size or a window",
                   rows, columns, image->swatch_size, IMAGE_MAX_SIDE);
}

static bool lay_out(Image *image, Box frame, RuleGrid grid, const ImageOptions *options,
                    Error *error) {
  choose_swatches(image, max64(box_longer_side(frame), 1), options);
  int64_t rows = divide_up(box_rows(frame), image->scale);
  int64_t columns = divide_up(box_columns(frame), image->scale);
  if (max64(rows, columns) > IMAGE_MAX_SIDE) return refuse_size(image, rows, columns, error);
  if (grid == GRID_HEXAGONAL) choose_hexagons(image, frame, options);
  int size = image->swatch_size;
  Box pixels = image->has_hexagons ? hexagons_extent(frame, size)
                                   : box_at(0, 0, rows * size, columns * size);
  if (box_longer_side(pixels) + image->has_grid > IMAGE_MAX_SIDE)
    return refuse_size(image, rows, columns, error);
  image->origin = (Point){frame.top, frame.left};
  image->rows = (int)rows;
  image->columns = (int)columns;
  image->height = (int)box_rows(pixels) + image->has_grid;
  image->width = (int)box_columns(pixels) + image->has_grid;
  return true;
}

/* The palest shade stands well apart from dead, so that a lone glider shows at any scale. With
 * more states it is stronger still, since some of their colours are pale to begin with. */
static void choose_colours(Image *image, const Rule *rule, const ImageOptions *options) {
  const double palest = rule->states == 2 ? 0.35 : 0.6, grid_share = 0.14;
  Colour palette[MAX_STATES];
  palette_fill(palette, rule, options->chosen);
  int room = (IMAGE_MAX_COLOURS - 1) / (rule->states - 1), count = 0;
  image->states = rule->states;
  image->shade_count = image->scale == 1 ? 1 : (int)min64(room, MOST_SHADES);
  image->colours[count++] = palette[0];
  for (int state = 1; state < rule->states; state++)
    for (int shade = 1; shade <= image->shade_count; shade++)
      image->colours[count++] = colour_mix(palette[0], palette[state],
                                           palest + (1 - palest) * shade / image->shade_count);
  if (image->has_grid && count < IMAGE_MAX_COLOURS) {
    image->grid_index = count++;
    image->colours[image->grid_index] = options->grid == GRID_COLOURED
                                            ? options->grid_colour
                                            : colour_mix(palette[0], palette[1], grid_share);
  }
  image->colour_count = count;
}

bool image_open(Image *image, const Pattern *pattern, const ImageOptions *options, Error *error) {
  *image = (Image){.has_edges = pattern_topology(pattern) || !box_is_empty(options->window)};
  if (!lay_out(image, choose_frame(pattern, options), rule_grid(&pattern->rule), options, error))
    return false;
  choose_colours(image, &pattern->rule, options);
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
      image->scale == 1 ? 0 : (float)(image->shade_count - 1) / (2 * logf((float)image->scale));
  for (int64_t i = 0; i < band->rows * band->columns; i++) {
    float count = band->counts[i];
    shades[i] =
        count <= 1 ? count > 0
                   : (uint8_t)fminf(1.5F + logf(count) * shades_per_log, (float)image->shade_count);
    if (band->states && count > 0)
      shades[i] += (uint8_t)((min64(band->states[i], image->states - 1) - 1) * image->shade_count);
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
  size_t count = (size_t)(band.rows * band.columns);
  bool has_states = image->states > 2;
  band.counts = budget_alloc(count * (sizeof *band.counts + has_states), error);
  if (!band.counts) return false;
  if (has_states) band.states = (uint8_t *)(band.counts + count);
  bool shaded = shade_bands(image, pattern, band, error);
  budget_free(band.counts);
  return shaded;
}

static void paint_squares(const Image *image, int y, uint8_t *pixels) {
  int size = image->swatch_size, grid = image->grid_index;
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

void image_paint(const Image *image, int y, uint8_t *pixels) {
  (image->has_hexagons ? hexagons_paint : paint_squares)(image, y, pixels);
}
