/* An image as PNG, with a palette and as few bits to a pixel as that needs. The name, the
 * author and the comments become its text chunks. */
#ifndef LIFE_FORMATS_IMAGES_PNG_H
#define LIFE_FORMATS_IMAGES_PNG_H

#include "formats/writing/document.h"

Encoder image_write_png;

#endif
