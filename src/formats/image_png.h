/* An image as PNG, with a palette and as few bits to a pixel as that needs. The name, the
 * author and the comments become its text chunks. */
#ifndef LIFE_FORMATS_IMAGE_PNG_H
#define LIFE_FORMATS_IMAGE_PNG_H

#include "formats/document.h"

Encoder image_write_png;

#endif
