/* The options of pictures, for `save` and `encode`. */
#ifndef LIFE_BINDING_IMAGES_H
#define LIFE_BINDING_IMAGES_H

#include "binding/arguments.h"
#include "formats/image.h"

/* The last argument, which may be nil. As unpack_options, it drops what is above it on the stack.
 */
ImageOptions check_image_options(lua_State *L, int index);

#endif
