#include "formats/apgcode.h"

#include "engine/interrupt.h"

#include <stdlib.h>

enum { STRIP_ROWS = 5, LEAST_LONG_GAP = 4, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* Encoding */

/* One cell's share of a digit. */
typedef struct {
  int64_t strip, column;
  unsigned bit;
} Mark;

static int in_writing_order(const void *first, const void *second) {
  const Mark *a = first, *b = second;
  if (a->strip != b->strip) return a->strip < b->strip ? -1 : 1;
  return (a->column > b->column) - (a->column < b->column);
}

static bool put_gap(Text *out, int64_t gap, Error *error) {
  if (gap > LONGEST_GAP && !array_reserve(out, (size_t)(gap / LONGEST_GAP * 2), error))
    return false;
  for (; gap >= LEAST_LONG_GAP; gap -= min64(gap, LONGEST_GAP)) {
    char code[] = {'y', digits[min64(gap, LONGEST_GAP) - LEAST_LONG_GAP]};
    if (!interrupt_check(error) || !text_append(out, code, sizeof code, error)) return false;
  }
  return gap == 0 || array_push(out, "0wx"[gap - 1], error);
}

static bool put_strip_ends(Text *out, size_t count, Error *error) {
  if (!array_reserve(out, count, error)) return false;
  memset(out->items + out->count, 'z', count);
  out->count += count;
  return true;
}

static bool put_marks(const Mark *marks, size_t count, Text *out, Error *error) {
  int64_t strip = 0, column = 0;
  for (const Mark *mark = marks, *end = marks + count; mark < end;) {
    if (mark->strip > strip) {
      if (!put_strip_ends(out, (size_t)(mark->strip - strip), error)) return false;
      strip = mark->strip, column = 0;
    }
    if (!put_gap(out, mark->column - column, error)) return false;
    unsigned value = 0;
    for (column = mark->column; mark < end && mark->strip == strip && mark->column == column;
         mark++)
      value |= mark->bit;
    if (!array_push(out, digits[value], error)) return false;
    column++;
  }
  return true;
}

bool apgcode_encode(const Point *cells, size_t count, Text *out, Error *error) {
  if (count == 0) return array_push(out, '0', error);
  Point corner = cells[0];
  for (size_t i = 1; i < count; i++)
    corner = (Point){min64(corner.row, cells[i].row), min64(corner.column, cells[i].column)};
  Mark *marks = budget_alloc(count * sizeof *marks, error);
  if (!marks) return false;
  for (size_t i = 0; i < count; i++) {
    int64_t row = cells[i].row - corner.row;
    marks[i] = (Mark){row / STRIP_ROWS, cells[i].column - corner.column, 1U << row % STRIP_ROWS};
  }
  qsort(marks, count, sizeof *marks, in_writing_order);
  bool done = put_marks(marks, count, out, error);
  budget_free(marks);
  return done;
}
