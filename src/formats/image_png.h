/* An image as PNG, with a palette and as few bits to a pixel as that needs. */
#ifndef LIFE_FORMATS_IMAGE_PNG_H
#define LIFE_FORMATS_IMAGE_PNG_H

#include "formats/image.h"
#include "formats/writer.h"

bool image_write_png(const Image *image, Writer *writer, Error *error);

#endif
