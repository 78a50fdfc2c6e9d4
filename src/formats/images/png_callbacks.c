#include "formats/images/png_callbacks.h"

#include "base/budget.h"

static void on_error(png_structp png, png_const_charp message) {
  const PngFailure *failure = png_get_error_ptr(png);
  if (!failure->is_explained)
    error_format(failure->error, failure->kind, "%s: %s", failure->prefix, message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
  PngFailure *failure = png_get_mem_ptr(png);
  void *block = budget_alloc(size, failure->error);
  if (!block) failure->is_explained = true;
  return block;
}

static void release(png_structp png, png_voidp block) {
  (void)png;
  budget_free(block);
}

static png_structp with_info(png_structp png, const PngFailure *failure, png_infop *info) {
  *info = png_create_info_struct(png);
  if (!*info && !failure->is_explained)
    error_format(failure->error, ERROR_SYSTEM, "libpng did not start");
  return png;
}

png_structp png_start_reading(PngFailure *failure, png_infop *info) {
  return with_info(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, failure, on_error, on_warning,
                                            failure, allocate, release),
                   failure, info);
}

png_structp png_start_writing(PngFailure *failure, png_infop *info) {
  return with_info(png_create_write_struct_2(PNG_LIBPNG_VER_STRING, failure, on_error, on_warning,
                                             failure, allocate, release),
                   failure, info);
}
