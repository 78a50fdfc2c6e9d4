/* The plain picture of a pattern: O for a live cell and . for a dead one, with a line break
 * between rows. It shows a whole Board, or a Plane's bounds. With more states a cell has its
 * letters (state_letters.h), filled up with a dot if any of the rule's states has two. */
#ifndef LIFE_FORMATS_WRITING_TEXT_PICTURE_H
#define LIFE_FORMATS_WRITING_TEXT_PICTURE_H

#include "engine/pattern.h"

enum { TEXT_PICTURE_MAX_LENGTH = 1 << 30, TEXT_PICTURE_SLACK = 8 };

typedef struct {
  Box frame;
  size_t length;
} TextPictureLayout;

/* Fails if the picture would be too long. */
bool text_picture_measure(const Pattern *pattern, TextPictureLayout *layout, Error *error);

/* `text` has room for the length and TEXT_PICTURE_SLACK more. */
bool text_picture_draw(const Pattern *pattern, const TextPictureLayout *layout, char *text,
                       Error *error);

#endif
