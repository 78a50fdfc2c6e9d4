#include "formats/images/gif.h"

#include "base/budget.h"

#include <cgif.h>
#include <math.h>

/* cgif has no hook for an allocator, so the budget is only asked whether its share would fit: two
 * queued frames, a cropped one, and the codes before and after packing. */
enum { ENCODER_BYTES_PER_PIXEL = 8, QUEUED_FRAMES = 2, MOST_HEADER_BYTES = 1024 };

static size_t pixel_count(const Image *image) {
  return (size_t)image->width * (size_t)image->height;
}

/* The Writer keeps a failure for writer_check. */
static int put_bytes(void *writer, const uint8_t *bytes, size_t length) {
  writer_put(writer, bytes, length);
  return 0;
}

static bool fail_in_encoder(Error *error) {
  return error_set(error, ERROR_SYSTEM, "not enough memory to encode the GIF");
}

/* cgif marks unchanged pixels with an index after the last colour. A GIF's palette has a power of
 * two of entries, so if the colours fill it, that index would lie outside. One more doubles it. */
static uint16_t palette_size(int colours) {
  bool is_full = (colours & (colours - 1)) == 0;
  return (uint16_t)(colours + (is_full && colours < IMAGE_MAX_COLOURS));
}

/* cgif cannot be asked for the same bytes twice, so room for them is made before it is called. A
 * pixel takes at most one code of 12 bits. */
static bool make_room(Gif *gif, size_t frames, Error *error) {
  size_t most = frames * 2 * pixel_count(gif->image) + MOST_HEADER_BYTES;
  return writer_check(gif->writer, error) && array_reserve(&gif->writer->buffer, most, error);
}

static bool start_encoder(Gif *gif, Error *error) {
  const Image *image = gif->image;
  uint8_t palette[IMAGE_MAX_COLOURS][3] = {{0}};
  for (int i = 0; i < image->colour_count; i++) {
    palette[i][0] = image->colours[i].red;
    palette[i][1] = image->colours[i].green;
    palette[i][2] = image->colours[i].blue;
  }
  gif->encoder = cgif_newgif(&(CGIF_Config){
      .pGlobalPalette = palette[0],
      .numGlobalPaletteEntries = palette_size(image->colour_count),
      .attrFlags = CGIF_ATTR_IS_ANIMATED,
      .width = (uint16_t)image->width,
      .height = (uint16_t)image->height,
      .numLoops = CGIF_INFINITE_LOOP,
      .pWriteFn = put_bytes,
      .pContext = gif->writer,
  });
  return gif->encoder || fail_in_encoder(error);
}

bool gif_open(Gif *gif, const Image *image, Writer *writer, Error *error) {
  size_t count = pixel_count(image);
  if (count > GIF_MAX_PIXELS)
    return error_set(error, ERROR_INVALID,
                     "frames of %d by %d pixels are more than the %d pixels that an animation may "
                     "have; give a smaller size",
                     image->height, image->width, GIF_MAX_PIXELS);
  *gif = (Gif){.image = image, .writer = writer};
  if (!budget_admits((double)count * (2 + ENCODER_BYTES_PER_PIXEL), error)) return false;
  gif->pixels = budget_alloc(2 * count, error);
  if (!gif->pixels) return false;
  gif->first_pixels = gif->pixels + count;
  if (make_room(gif, 0, error) && start_encoder(gif, error)) return true;
  gif_close(gif);
  return false;
}

bool gif_add(Gif *gif, double seconds, bool is_last, Error *error) {
  const Image *image = gif->image;
  if (!make_room(gif, 1, error)) return false;
  for (int y = 0; y < image->height; y++)
    image_paint(image, y, gif->pixels + (size_t)y * (size_t)image->width);
  if (!gif->has_frames)
    memcpy(gif->first_pixels, gif->pixels, pixel_count(image));
  else if (is_last && memcmp(gif->first_pixels, gif->pixels, pixel_count(image)) == 0)
    return true;
  gif->has_frames = true;
  bool has_spare_index = image->colour_count < IMAGE_MAX_COLOURS;
  CGIF_FrameConfig frame = {
      .pImageData = gif->pixels,
      .genFlags =
          CGIF_FRAME_GEN_USE_DIFF_WINDOW | (has_spare_index ? CGIF_FRAME_GEN_USE_TRANSPARENCY : 0),
      .delay = (uint16_t)lround(100 * seconds),
  };
  if (cgif_addframe(gif->encoder, &frame) != CGIF_OK) return fail_in_encoder(error);
  return writer_check(gif->writer, error);
}

bool gif_finish(Gif *gif, Error *error) {
  if (!make_room(gif, QUEUED_FRAMES, error)) return false;
  int result = cgif_close(gif->encoder);
  gif->encoder = NULL;
  return (result == CGIF_OK || fail_in_encoder(error)) && writer_check(gif->writer, error);
}

void gif_close(Gif *gif) {
  if (gif->encoder) (void)cgif_close(gif->encoder);
  budget_free(gif->pixels);
  *gif = (Gif){0};
}
