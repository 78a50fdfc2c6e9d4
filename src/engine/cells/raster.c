#include "engine/cells/raster.h"

static int64_t last_under(int64_t first, int64_t pixels, int64_t scale) {
  Wide last = first + (Wide)pixels * scale - 1;
  return last < COORDINATE_MAX ? (int64_t)last : COORDINATE_MAX;
}

Box raster_window(const Raster *raster) {
  Point origin = raster->origin;
  return box_meet(BOX_ALL, (Box){origin.row, origin.column,
                                 last_under(origin.row, raster->rows, raster->scale),
                                 last_under(origin.column, raster->columns, raster->scale)});
}

/* The distance may not fit an int64_t, but is never negative. */
static uint64_t distance(int64_t from, int64_t to) { return (uint64_t)to - (uint64_t)from; }

static int64_t pixel_over(const Raster *raster, Point point) {
  uint64_t row = distance(raster->origin.row, point.row) / (uint64_t)raster->scale;
  uint64_t column = distance(raster->origin.column, point.column) / (uint64_t)raster->scale;
  return (int64_t)(row * (uint64_t)raster->columns + column);
}

static void add_to_pixel(const Raster *raster, int64_t pixel, float count, int state) {
  raster->counts[pixel] += count;
  if (raster->states && count > 0 && (raster->states[pixel] == 0 || state < raster->states[pixel]))
    raster->states[pixel] = (uint8_t)state;
}

void raster_add(const Raster *raster, Point point, float count, int state) {
  add_to_pixel(raster, pixel_over(raster, point), count, state);
}

/* The cells from `at` to the end of its pixel. */
static int64_t left_in_pixel(int64_t origin, int64_t at, int64_t scale) {
  return scale - (int64_t)(distance(origin, at) % (uint64_t)scale);
}

static void add_row(const Raster *raster, int64_t pixel, uint64_t cells, int64_t first_width,
                    int state) {
  for (int64_t width = first_width; cells != 0; width = raster->scale, pixel++) {
    width = min64(width, PATCH_SIDE);
    add_to_pixel(raster, pixel, (float)bits_count(cells & bits_mask(width)), state);
    cells >>= width;
  }
}

bool raster_add_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  const Raster *raster = context;
  Box live = patch_bounds(patch);
  int64_t pixel = pixel_over(raster, (Point){live.top, live.left});
  int64_t rows_left = left_in_pixel(raster->origin.row, live.top, raster->scale);
  int64_t first_width = left_in_pixel(raster->origin.column, live.left, raster->scale);
  for (int64_t row = live.top; row <= live.bottom; row++, rows_left--) {
    if (rows_left == 0) {
      rows_left = raster->scale;
      pixel += raster->columns;
    }
    add_row(raster, pixel, patch->rows[row - patch->top] >> (live.left - patch->left), first_width,
            patch->state);
  }
  return true;
}
