#include "formats/images/enlargement.h"

#include "base/interrupt.h"

/* The picture as rows or as columns. Only the lines and the places along them that have a dark
 * pixel are looked at: `first` is the corner of those. */
typedef struct {
  const uint8_t *first;
  int64_t count, length;
  int64_t next_line, next_pixel; /* distances in bytes */
  bool has_margin;               /* whether light pixels lie beyond the ends of the lines */
} PixelLines;

static bool is_like_next(const PixelLines *lines, int64_t line) {
  const uint8_t *pixel = lines->first + line * lines->next_line;
  for (int64_t i = 0; i < lines->length; i++, pixel += lines->next_pixel)
    if (*pixel != pixel[lines->next_line]) return false;
  return true;
}

static int64_t count_dark(const PixelLines *lines, int64_t line) {
  int64_t count = 0;
  for (int64_t i = 0; i < lines->length; i++)
    count += lines->first[line * lines->next_line + i * lines->next_pixel];
  return count;
}

static bool has_only_thick_stripes(PixelLines lines) {
  bool has_thick = false;
  for (int64_t line = 0, thickness = 1; line < lines.count && !interrupt_requested();
       line++, thickness++) {
    if (line + 1 < lines.count && is_like_next(&lines, line)) continue;
    int64_t dark = count_dark(&lines, line);
    if (thickness == 1 && dark > 0 && dark < lines.length) return false;
    has_thick |= thickness > 1 && dark > 0 && (dark < lines.length || lines.has_margin);
    thickness = 0;
  }
  return has_thick;
}

bool enlargement_is_likely(const Monochrome *picture) {
  if (box_is_empty(picture->bounds)) return false;
  const uint8_t *first =
      picture->dark + picture->bounds.top * picture->columns + picture->bounds.left;
  int64_t rows = box_rows(picture->bounds), columns = box_columns(picture->bounds);
  return has_only_thick_stripes(
             (PixelLines){first, rows, columns, picture->columns, 1, columns < picture->columns}) &&
         has_only_thick_stripes(
             (PixelLines){first, columns, rows, 1, picture->columns, rows < picture->rows});
}
