/* One image, shaded anew for each frame, as an animated GIF that loops for ever. A call that
 * fails with ERROR_MEMORY can be repeated. */
#ifndef LIFE_FORMATS_IMAGES_GIF_H
#define LIFE_FORMATS_IMAGES_GIF_H

#include "formats/images/image.h"
#include "formats/writing/writer.h"

/* cgif cannot be interrupted within a frame. This many pixels take it a fraction of a second. */
enum { GIF_MAX_PIXELS = 1 << 22 };

typedef struct {
  const Image *image;
  Writer *writer;
  struct st_gif *encoder;
  uint8_t *pixels, *first_pixels;
  bool has_frames;
} Gif;

/* The image and the writer, which writes to memory, must outlive the Gif. After a failure there is
 * nothing to close. */
bool gif_open(Gif *gif, const Image *image, Writer *writer, Error *error);

/* Adds the image as it is now. A last frame that looks like the first is left out, since the loop
 * shows it anyway. */
bool gif_add(Gif *gif, double seconds, bool is_last, Error *error);

/* Writes the end of the file. */
bool gif_finish(Gif *gif, Error *error);

/* Always needed after gif_open. A zeroed Gif is allowed. */
void gif_close(Gif *gif);

#endif
