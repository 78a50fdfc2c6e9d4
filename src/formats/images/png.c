#include "formats/images/png.h"

#include "base/budget.h"
#include "formats/reading/charset.h"

#include <png.h>

/* libpng reports failure by a long jump. Its callbacks leave the cause here first. */
typedef struct {
  const Info *credits;
  Writer *writer;
  Error *error;
  bool explained;
  Text recoded; /* kept here, since a jump would skip its release */
} PngContext;

static void on_error(png_structp png, png_const_charp message) {
  const PngContext *context = png_get_error_ptr(png);
  if (!context->explained) error_format(context->error, ERROR_SYSTEM, "libpng: %s", message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
  PngContext *context = png_get_mem_ptr(png);
  void *block = budget_alloc(size, context->error);
  if (!block) context->explained = true;
  return block;
}

static void release(png_structp png, png_voidp block) {
  (void)png;
  budget_free(block);
}

static void put_bytes(png_structp png, png_bytep bytes, size_t length) {
  const PngContext *context = png_get_io_ptr(png);
  writer_put(context->writer, bytes, length);
}

static void flush_nothing(png_structp png) { (void)png; }

static void write_header(png_structp png, png_infop info, const Image *image) {
  png_color palette[IMAGE_MAX_COLOURS];
  for (int i = 0; i < image->colour_count; i++)
    palette[i] =
        (png_color){image->colours[i].red, image->colours[i].green, image->colours[i].blue};
  int depth = 1;
  while (1 << depth < image->colour_count) depth *= 2;
  png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, depth,
               PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_set_PLTE(png, info, palette, image->colour_count);
  png_write_info(png, info);
  png_set_packing(png);
}

static bool write_text(png_structp png, const char *keyword, const Text *text,
                       PngContext *context) {
  static const png_byte uncompressed_in_any_language[5] = {0};
  Span valid;
  array_free(&context->recoded);
  if (!charset_repair(span_trim(span_of(text)), &context->recoded, &valid, context->error))
    return false;
  if (span_is_empty(valid)) return true;
  size_t length = strlen(keyword) + sizeof uncompressed_in_any_language + span_length(valid);
  png_write_chunk_start(png, (png_const_bytep) "iTXt", (png_uint_32)length);
  png_write_chunk_data(png, (png_const_bytep)keyword, strlen(keyword));
  png_write_chunk_data(png, uncompressed_in_any_language, sizeof uncompressed_in_any_language);
  png_write_chunk_data(png, (png_const_bytep)valid.at, span_length(valid));
  png_write_chunk_end(png);
  return true;
}

static bool write_image(png_structp png, png_infop info, const Image *image, uint8_t *row,
                        PngContext *context) {
  if (setjmp(png_jmpbuf(png))) return false;
  png_set_write_fn(png, context, put_bytes, flush_nothing);
  write_header(png, info, image);
  if (!write_text(png, "Title", &context->credits->name, context) ||
      !write_text(png, "Author", &context->credits->author, context) ||
      !write_text(png, "Comment", &context->credits->comments, context))
    return false;
  for (int y = 0; y < image->height; y++) {
    if (!writer_check(context->writer, context->error)) return false;
    image_paint(image, y, row);
    png_write_row(png, row);
  }
  png_write_end(png, NULL);
  return true;
}

static bool encode(const Image *image, const Info *credits, Writer *writer, Error *error) {
  PngContext context = {.credits = credits, .writer = writer, .error = error};
  png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &context, on_error, on_warning,
                                              &context, allocate, release);
  png_infop info = png_create_info_struct(png);
  if (!info && !context.explained) error_format(error, ERROR_SYSTEM, "libpng did not start");
  uint8_t *row = info ? budget_alloc((size_t)image->width, error) : NULL;
  bool written = row && write_image(png, info, image, row, &context);
  budget_free(row);
  array_free(&context.recoded);
  png_destroy_write_struct(&png, &info);
  return written;
}

bool image_write_png(const Document *document, Writer *writer, Error *error) {
  Image image;
  bool written = image_draw(&image, document->pattern, &document->image_options, error) &&
                 encode(&image, document->info, writer, error);
  image_close(&image);
  return written;
}
