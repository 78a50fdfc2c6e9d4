/* A picture is taken for cells only if it plainly is: it has one dark colour and one light one at
 * most, and is no enlargement. What is transparent lies on white. The ground is light, unless
 * the file, the rule's colours or the border show that it is dark. */
#include "base/budget.h"
#include "base/interrupt.h"
#include "formats/images/enlargement.h"
#include "formats/images/png.h"
#include "formats/images/png_callbacks.h"

#include <stdio.h>

enum { SIGNATURE_BYTES = 8, PIXEL_BYTES = 4, OPAQUE = 255 };

#define ADVICE                                                                                     \
  "a PNG must have one pixel to a cell, dark on light, as save gives with {cellSize = 1}"

typedef struct {
  Draft *draft;
  Span rest; /* of the file */
  Monochrome picture;
  uint8_t *line;    /* red, green, blue and opacity for each pixel */
  uint32_t seen[2]; /* the light and the dark pixel, if there has been one, with 0 for any invisible
                       one */
  bool has_seen[2];
  Colour colours[2]; /* how those look */
  int64_t dark_count;
  bool says_it_is_cells, has_dark_ground;
  bool has_dark_first; /* in its palette, where life puts the ground */
} PngReader;

bool image_is_png(Span bytes) {
  return span_length(bytes) >= SIGNATURE_BYTES &&
         png_sig_cmp((png_const_bytep)bytes.at, 0, SIGNATURE_BYTES) == 0;
}

/* Decoding */

static void take_bytes(png_structp png, png_bytep bytes, size_t length) {
  Span *rest = png_get_io_ptr(png);
  if (interrupt_requested()) png_error(png, "interrupted");
  if (span_length(*rest) < length) png_error(png, "it is cut short");
  memcpy(bytes, rest->at, length);
  rest->at += length;
}

/* 1 for a dark pixel, 0 for a light one, and -1 for a second colour of either kind. */
static int darkness_of(PngReader *reader, const uint8_t *pixel) {
  uint32_t value = 0;
  if (pixel[3] > 0) memcpy(&value, pixel, PIXEL_BYTES);
  for (int dark = 0; dark < 2; dark++)
    if (reader->has_seen[dark] && reader->seen[dark] == value) return dark;
  Colour colour = colour_mix(colour_of(0xffffff), (Colour){pixel[0], pixel[1], pixel[2]},
                             (double)pixel[3] / OPAQUE);
  bool dark = colour_is_dark(colour);
  if (reader->has_seen[dark]) return -1;
  reader->has_seen[dark] = true, reader->seen[dark] = value, reader->colours[dark] = colour;
  return dark;
}

/* The line holds every `stride`th pixel of a row, from `at` on. */
static bool note_line(PngReader *reader, Point at, int64_t stride) {
  Monochrome *picture = &reader->picture;
  for (const uint8_t *pixel = reader->line; at.column < picture->columns;
       at.column += stride, pixel += PIXEL_BYTES) {
    int dark = darkness_of(reader, pixel);
    if (dark < 0)
      return draft_fail(reader->draft, "it has more colours than one dark and one light, as grid "
                                       "lines, shading or states give; " ADVICE);
    if (!dark) continue;
    picture->dark[at.row * picture->columns + at.column] = 1;

    reader->dark_count++;
  }
  return true;
}

/* Reads every `stride.row`th row, from `start` on. An interlaced picture comes in seven such
 * passes. */
static bool read_pass(PngReader *reader, png_structp png, Point start, Point stride) {
  if (start.column >= reader->picture.columns) return true;
  for (Point at = start; at.row < reader->picture.rows; at.row += stride.row) {
    png_read_row(png, reader->line, NULL);
    if (!interrupt_check(reader->draft->error) || !note_line(reader, at, stride.column))
      return false;
  }
  return true;
}

static bool read_pixels(PngReader *reader, png_structp png, bool is_interlaced) {
  if (!is_interlaced) return read_pass(reader, png, (Point){0, 0}, (Point){1, 1});
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
    if (!read_pass(reader, png, (Point){PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass)},
                   (Point){PNG_PASS_ROW_OFFSET(pass), PNG_PASS_COL_OFFSET(pass)}))
      return false;
  return true;
}

static bool says_it_is_cells(png_structp png, png_infop info, const Monochrome *picture,
                             const char *ground) {
  char size[64];
  (void)snprintf(size, sizeof size, IMAGE_CELLS_FORMAT, (long)picture->columns, (long)picture->rows,
                 ground);
  png_textp texts = NULL;
  for (int i = png_get_text(png, info, &texts, NULL); i-- > 0;)
    if (strcmp(texts[i].key, IMAGE_CELLS_KEYWORD) == 0 && strcmp(texts[i].text, size) == 0)
      return true;
  return false;
}

static bool make_room(PngReader *reader, int64_t rows, int64_t columns) {
  Error *error = reader->draft->error;
  reader->picture =
      (Monochrome){budget_calloc((size_t)(rows * columns), error), rows, columns, BOX_EMPTY};
  reader->line = reader->picture.dark ? budget_alloc((size_t)columns * PIXEL_BYTES, error) : NULL;
  return reader->line != NULL;
}

static bool decode(PngReader *reader, png_structp png, png_infop info) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_read_fn(png, &reader->rest, take_bytes);
  /* Of the optional chunks, only transparency and plain text are read. Others may take long to
   * unpack. */
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "tEXt", 1);
  png_read_info(png, info);
  /* With 16 bits, the numbers 0 and 1 would become one colour, and every cell alive. */
  bool is_deep = png_get_bit_depth(png, info) > 8;
  png_colorp palette = NULL;
  int count = 0;
  reader->has_dark_first = png_get_PLTE(png, info, &palette, &count) && count > 0 &&
                           colour_is_dark((Colour){palette->red, palette->green, palette->blue});
  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
  png_read_update_info(png, info);
  if (!make_room(reader, png_get_image_height(png, info), png_get_image_width(png, info)) ||
      !read_pixels(reader, png, png_get_interlace_type(png, info) != PNG_INTERLACE_NONE))
    return false;
  png_read_end(png, NULL);
  reader->has_dark_ground = says_it_is_cells(png, info, &reader->picture, IMAGE_DARK_GROUND);
  reader->says_it_is_cells =
      reader->has_dark_ground || says_it_is_cells(png, info, &reader->picture, "");
  return !is_deep || reader->has_seen[0] || draft_fail(reader->draft, "all of it is dark; " ADVICE);
}

/* From pixels to cells */

static bool is_ground_of_rule(const Rule *rule, Colour colour) {
  Colour colours[MAX_STATES];
  palette_fill(colours, rule, (ChosenColours){0});
  return colour_contrast(colours[0], colour) == 0;
}

static bool has_dark_border(const Monochrome *picture) {
  int64_t rows = picture->rows, columns = picture->columns;
  const uint8_t *dark = picture->dark;
  for (int64_t row = 0; row < rows; row++)
    if (!dark[row * columns] || !dark[row * columns + columns - 1]) return false;
  return !memchr(dark, 0, (size_t)columns) &&
         !memchr(dark + (rows - 1) * columns, 0, (size_t)columns);
}

/* Many programs draw live cells light, so a picture that is mostly dark may mean either. A small
 * one is often just a dense pattern. */
static bool choose_ground(PngReader *reader) {
  enum { LEAST_SAMPLE = 64 };
  const Monochrome *picture = &reader->picture;
  int64_t area = picture->rows * picture->columns;
  if (reader->says_it_is_cells || !reader->has_seen[1]) return true;
  bool is_mostly_dark = 4 * reader->dark_count > 3 * area;
  reader->has_dark_ground = is_ground_of_rule(&reader->draft->pattern->rule, reader->colours[1]) ||
                            (is_mostly_dark && has_dark_border(picture));
  is_mostly_dark |= reader->has_dark_first && area >= LEAST_SAMPLE && 2 * reader->dark_count > area;
  return reader->has_dark_ground || !is_mostly_dark ||
         draft_fail(reader->draft,
                    "most pixels are dark, so the light ones may be the live cells; " ADVICE);
}

/* From here on, the dark pixels are the live cells. */
static void darken_cells(Monochrome *picture, bool has_dark_ground) {
  uint8_t *dark = picture->dark;
  for (Point at = {0, 0}; at.row < picture->rows && !interrupt_requested(); at.row++)
    for (at.column = 0; at.column < picture->columns; at.column++, dark++) {
      *dark ^= has_dark_ground;
      if (*dark) picture->bounds = box_join(picture->bounds, box_of_point(at));
    }
}

static bool find_cells(PngReader *reader) {
  const double least_contrast = 0.25;
  Monochrome *picture = &reader->picture;
  if (reader->has_seen[0] && reader->has_seen[1] &&
      colour_contrast(reader->colours[0], reader->colours[1]) < least_contrast)
    return draft_fail(reader->draft, "its two colours are too much alike; " ADVICE);
  if (!draft_begin_board(reader->draft, picture->rows, picture->columns) || !choose_ground(reader))
    return false;
  darken_cells(picture, reader->has_dark_ground);
  return reader->says_it_is_cells || !enlargement_is_likely(picture) ||
         draft_fail(reader->draft, "it seems to have several pixels to a cell; " ADVICE);
}

static bool draw(Draft *draft, const Monochrome *picture) {
  Point corner = draft_place(draft, picture->rows, picture->columns);
  const uint8_t *dark = picture->dark;
  for (Point at = {0, 0}; at.row < picture->rows && !interrupt_requested(); at.row++)
    for (at.column = 0; at.column < picture->columns; at.column++)
      if (*dark++ && !draft_draw(draft, point_moved(at, corner), 1)) return false;
  return true;
}

bool image_read_png(Draft *draft, Span bytes) {
  PngReader reader = {.draft = draft, .rest = bytes};
  PngFailure failure = {
      .error = draft->error, .kind = ERROR_INVALID, .prefix = "the PNG is damaged"};
  png_infop info = NULL;
  png_structp png = png_start_reading(&failure, &info);
  bool done = info && decode(&reader, png, info) && !failure.is_explained && find_cells(&reader) &&
              draw(draft, &reader.picture);
  png_destroy_read_struct(&png, &info, NULL);
  budget_free(reader.line);
  budget_free(reader.picture.dark);
  return done;
}
