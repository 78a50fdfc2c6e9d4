/* An image as SVG: paths of rectangles, which cover the PNG's very pixels, or of hexagons.
 * The name becomes its title, the comments its description and the author its metadata. */
#ifndef LIFE_FORMATS_IMAGES_SVG_H
#define LIFE_FORMATS_IMAGES_SVG_H

#include "formats/writing/document.h"

Encoder image_write_svg;

#endif
