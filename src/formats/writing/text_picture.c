#include "formats/writing/text_picture.h"

#include "formats/state_letters.h"

#include <inttypes.h>

static int cell_width(const Pattern *pattern) {
  return state_letters(pattern->rule.states - 1).prefix ? 2 : 1;
}

bool text_picture_measure(const Pattern *pattern, TextPictureLayout *layout, Error *error) {
  Box frame = pattern_frame(pattern);
  double length =
      (double)box_rows(frame) * ((double)box_columns(frame) * cell_width(pattern) + 1) - 1;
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
  int cell_width;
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

static bool draw_letters(void *context, const Patch *patch, Error *error) {
  (void)error;
  const Canvas *canvas = context;
  StateLetters letters = state_letters(patch->state);
  int64_t width = canvas->cell_width, row_length = box_columns(canvas->frame) * width + 1;
  for (int r = 0; r < patch->height; r++) {
    for (uint32_t cells = patch->rows[r]; cells != 0; cells &= cells - 1) {
      int64_t column = patch->left + bits_first(cells) - canvas->frame.left;
      char *cell =
          canvas->text + (patch->top + r - canvas->frame.top) * row_length + column * width;
      cell[width - 1] = letters.letter;
      if (letters.prefix) cell[0] = letters.prefix;
    }
  }
  return true;
}

bool text_picture_draw(const Pattern *pattern, const TextPictureLayout *layout, char *text,
                       Error *error) {
  Canvas canvas = {layout->frame, text, cell_width(pattern)};
  size_t columns = (size_t)(box_columns(layout->frame) * canvas.cell_width);
  memset(text, '.', layout->length + TEXT_PICTURE_SLACK);
  for (size_t at = columns; at < layout->length; at += columns + 1) text[at] = '\n';
  return pattern_visit(pattern, BOX_ALL, pattern->rule.states > 2 ? draw_letters : draw_patch,
                       &canvas, error);
}
