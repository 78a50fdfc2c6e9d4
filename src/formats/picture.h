/* The plain picture of a pattern: O for a live cell and . for a dead one, with a line break
 * between rows. It shows a whole Board, or a Plane's bounds. */
#ifndef LIFE_FORMATS_PICTURE_H
#define LIFE_FORMATS_PICTURE_H

#include "engine/pattern.h"

enum { PICTURE_MAX_LENGTH = 1 << 30, PICTURE_SLACK = 8 };

typedef struct {
  Box frame;
  size_t length;
} PictureLayout;

/* Fails if the picture would be too long. */
bool picture_measure(const Pattern *pattern, PictureLayout *layout, Error *error);

/* `text` has room for the length and PICTURE_SLACK more. */
bool picture_draw(const Pattern *pattern, const PictureLayout *layout, char *text, Error *error);

#endif
