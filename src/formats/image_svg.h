/* An image as SVG: one path of rectangles for each colour, which covers the PNG's very pixels. */
#ifndef LIFE_FORMATS_IMAGE_SVG_H
#define LIFE_FORMATS_IMAGE_SVG_H

#include "formats/image.h"
#include "formats/writer.h"

bool image_write_svg(const Image *image, Writer *writer, Error *error);

#endif
