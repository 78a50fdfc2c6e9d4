#include "formats/writing/text_picture.h"

#include <inttypes.h>

bool text_picture_measure(const Pattern *pattern, TextPictureLayout *layout, Error *error) {
  Box frame = pattern_topology(pattern) ? pattern_extent(pattern) : pattern_bounds(pattern);
  double length = (double)box_rows(frame) * ((double)box_columns(frame) + 1) - 1;
  if (length > TEXT_PICTURE_MAX_LENGTH)
    return error_set(error, ERROR_INVALID,
                     "a picture of %" PRId64 " by %" PRId64
                     " cells would be %.0f characters, and the limit is %d",
                     box_rows(frame), box_columns(frame), length, TEXT_PICTURE_MAX_LENGTH);
  *layout = (TextPictureLayout){frame, length > 0 ? (size_t)length : 0};
  return true;
}

typedef struct {
  Box frame;
  char *text;
} Canvas;

/* Turns dots into live cells, eight at a time. */
static void draw_row(char *text, uint32_t cells) {
  const uint64_t each_byte = 0x0101010101010101, own_bit = 0x8040201008040201;
  for (; cells != 0; cells >>= 8, text += 8) {
    uint64_t live = (((cells & 0xff) * each_byte & own_bit) + 0x7f * each_byte) >> 7 & each_byte;
    uint64_t characters;
    memcpy(&characters, text, sizeof characters);
    characters ^= live * ('.' ^ 'O');
    memcpy(text, &characters, sizeof characters);
  }
}

static bool draw_patch(void *context, const Patch *patch, Error *error) {
  (void)error;
  const Canvas *canvas = context;
  Box live = patch_bounds(patch), frame = canvas->frame;
  for (int64_t row = live.top; row <= live.bottom; row++)
    draw_row(canvas->text + (row - frame.top) * (box_columns(frame) + 1) + (live.left - frame.left),
             patch->rows[row - patch->top] >> (live.left - patch->left));
  return true;
}

bool text_picture_draw(const Pattern *pattern, const TextPictureLayout *layout, char *text,
                       Error *error) {
  size_t columns = (size_t)box_columns(layout->frame);
  memset(text, '.', layout->length + TEXT_PICTURE_SLACK);
  for (size_t at = columns; at < layout->length; at += columns + 1) text[at] = '\n';
  return pattern_visit(pattern, BOX_ALL, draw_patch, &(Canvas){layout->frame, text}, error);
}
