/* The options of pictures, for `save` and `encode`. */
#ifndef LIFE_BINDING_IMAGES_H
#define LIFE_BINDING_IMAGES_H

#include "binding/arguments.h"
#include "formats/images/image.h"

/* Reads the last argument, which may be nil, and drops what is above it on the stack. */
ImageOptions check_image_options(lua_State *L, int index);

#endif
