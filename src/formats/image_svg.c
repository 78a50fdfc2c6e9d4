#include "formats/image_svg.h"

static void open_path(Writer *writer, Colour colour) {
  writer_print(writer, "<path fill=\"#%02x%02x%02x\" d=\"", colour.red, colour.green, colour.blue);
}

static void close_path(Writer *writer) { writer_put_string(writer, "\"/>\n"); }

static void put_rectangle(Writer *writer, int x, int y, int width, int height) {
  writer_print(writer, "M%d %dh%dv%dh-%dz", x, y, width, height, width);
}

/* One line of text for each row of tiles that has the shade. */
static void put_runs(const Image *image, int row, uint8_t shade, Writer *writer) {
  const uint8_t *shades = image_shades(image, row);
  int size = image->tile_size, end = 0;
  for (const uint8_t *run; (run = memchr(shades + end, shade, (size_t)(image->columns - end)));) {
    int start = (int)(run - shades);
    if (end == 0) writer_put_string(writer, "\n");
    for (end = start + 1; end < image->columns && shades[end] == shade;) end++;
    put_rectangle(writer, start * size, row * size, (end - start) * size, size);
  }
}

static void put_grid(const Image *image, Writer *writer) {
  open_path(writer, image->colours[image->darkest + 1]);
  for (int y = 0; y < image->height; y += image->tile_size)
    put_rectangle(writer, 0, y, image->width, 1);
  for (int x = 0; x < image->width; x += image->tile_size)
    put_rectangle(writer, x, 0, 1, image->height);
  close_path(writer);
}

bool image_write_svg(const Image *image, Writer *writer, Error *error) {
  writer_print(writer,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\">\n",
               image->width, image->height, image->width, image->height);
  open_path(writer, image->colours[0]);
  put_rectangle(writer, 0, 0, image->width, image->height);
  close_path(writer);
  for (int shade = 1; shade <= image->darkest; shade++) {
    open_path(writer, image->colours[shade]);
    for (int row = 0; row < image->rows; row++) {
      if (!writer_check(writer, error)) return false;
      put_runs(image, row, (uint8_t)shade, writer);
    }
    close_path(writer);
  }
  if (image->has_grid) put_grid(image, writer);
  writer_put_string(writer, "</svg>\n");
  return true;
}
