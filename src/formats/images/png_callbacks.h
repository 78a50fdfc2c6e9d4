/* What libpng calls, so that its memory is on the budget and its failures fill an Error. */
#ifndef LIFE_FORMATS_IMAGES_PNG_CALLBACKS_H
#define LIFE_FORMATS_IMAGES_PNG_CALLBACKS_H

#include "base/error.h"

#include <png.h>

/* libpng reports failure by a long jump. A callback that knows the cause leaves it here first. */
typedef struct {
  Error *error;
  ErrorKind kind;     /* of the failures that libpng finds itself */
  const char *prefix; /* of their messages */
  bool is_explained;  /* The error is filled, though libpng may have gone on without some memory. */
} PngFailure;

/* Each makes libpng's state and its info. If the info is NULL the error is filled, and the state
 * still has to be destroyed. The PngFailure must stay at its address until then. */
png_structp png_start_reading(PngFailure *failure, png_infop *info);
png_structp png_start_writing(PngFailure *failure, png_infop *info);

#endif
