#include "formats/apgcode.h"

#include "base/interrupt.h"
#include "formats/reading/draft_headings.h"

#include <inttypes.h>

enum { STRIP_ROWS = 5, LEAST_LONG_GAP = 4, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/* Encoding */

/* The cells, chained by strip. Links count cells from 1, and 0 ends a chain. */
typedef struct {
  const Point *cells;
  Box bounds;
  size_t *first, *next; /* for each strip; for each cell */
  uint8_t *columns;     /* the digits of one strip, and all 0 between strips */
} Strips;

static bool put_gap(Text *out, int64_t gap, Error *error) {
  if (gap > LONGEST_GAP && !array_reserve(out, (size_t)(gap / LONGEST_GAP * 2), error))
    return false;
  for (; gap >= LEAST_LONG_GAP; gap -= min64(gap, LONGEST_GAP)) {
    char code[] = {'y', digits[min64(gap, LONGEST_GAP) - LEAST_LONG_GAP]};
    if (!interrupt_check(error) || !text_append(out, code, sizeof code, error)) return false;
  }
  return gap <= 0 || array_push(out, "0wx"[gap - 1], error);
}

static bool put_strip(const Strips *strips, size_t link, Text *out, Error *error) {
  int64_t left = INT64_MAX, right = -1;
  for (; link != 0; link = strips->next[link - 1]) {
    Point cell = strips->cells[link - 1];
    int64_t column = cell.column - strips->bounds.left;
    strips->columns[column] |= 1U << (cell.row - strips->bounds.top) % STRIP_ROWS;
    left = min64(left, column), right = max64(right, column);
  }
  for (int64_t column = left, written = 0; column <= right; column++) {
    uint8_t value = strips->columns[column];
    if (value == 0) continue;
    if (!put_gap(out, column - written, error) || !array_push(out, digits[value], error))
      return false;
    strips->columns[column] = 0;
    written = column + 1;
  }
  return interrupt_check(error);
}

bool apgcode_encode(const Point *cells, size_t count, Text *out, Error *error) {
  if (count == 0) return array_push(out, '0', error);
  Box bounds = box_around(cells, count);
  size_t total = (size_t)ceil_div(box_rows(bounds), STRIP_ROWS);
  size_t *links =
      budget_calloc((total + count) * sizeof *links + (size_t)box_columns(bounds), error);
  if (!links) return false;
  Strips strips = {cells, bounds, links, links + total, (uint8_t *)(links + total + count)};
  for (size_t i = 0; i < count; i++) {
    size_t *first = &strips.first[(cells[i].row - bounds.top) / STRIP_ROWS];
    strips.next[i] = *first;
    *first = i + 1;
  }
  bool running = true;
  for (size_t strip = 0; running && strip < total; strip++)
    running = (strip == 0 || array_push(out, 'z', error)) &&
              put_strip(&strips, strips.first[strip], out, error);
  budget_free(links);
  return running;
}

/* Reading */

static bool is_in_code(char c) { return is_alphanumeric(c) || c == '_'; }

static bool take_shape_prefix(Span *code, int64_t *number) {
  return (span_take(code, "xs") || span_take(code, "xp") || span_take(code, "xq")) &&
         is_digit(span_peek(*code)) && span_take_integer(code, number) && span_take(code, "_");
}

static bool names_a_class(Span code) {
  return span_take(&code, "zz_") || span_take(&code, "ov_") || span_take(&code, "methuselah_") ||
         span_take(&code, "megasized_") || span_take(&code, "messless_") ||
         span_take(&code, "PATHOLOGICAL") || (span_take(&code, "yl") && is_digit(span_peek(code)));
}

bool apgcode_is_code(Span line) {
  int64_t number = 0;
  Span code = span_trim(line), rest = code;
  span_take_while(&rest, is_in_code);
  return take_shape_prefix(&code, &number) || (span_is_empty(rest) && names_a_class(code));
}

static int digit_value(char c) { return is_digit(c) ? c - '0' : is_lower(c) ? c - 'a' + 10 : -1; }

static bool draw_column(Draft *draft, Point top, uint64_t cells) {
  for (; cells != 0; cells &= cells - 1)
    if (!draft_draw(draft, (Point){top.row + bits_first(cells), top.column}, 1)) return false;
  return true;
}

static bool read_strips(Draft *draft, Span body, int64_t *population) {
  Point corner = draft_place(draft, 0, 0), at = corner;
  while (!span_is_empty(body) && !interrupt_requested()) {
    char c = *body.at++;
    if (digit_value(c) < 0)
      return draft_fail(draft, "'%s' has no meaning in a two-state apgcode",
                        error_excerpt(&c, 1).text);
    if (c == 'z') {
      at = (Point){at.row + STRIP_ROWS, corner.column};
    } else if (c == 'y') {
      if (digit_value(span_peek(body)) < 0)
        return draft_fail(draft, "in an apgcode, a digit or a small letter must follow 'y'");
      at.column += LEAST_LONG_GAP + digit_value(*body.at++);
    } else if (c == 'w' || c == 'x') {
      at.column += c == 'w' ? 2 : 3;
    } else {
      if (!draw_column(draft, at, (uint64_t)digit_value(c))) return false;
      *population += bits_count((uint64_t)digit_value(c));
      at.column++;
    }
  }
  return true;
}

static bool read_code(Draft *draft, Span code) {
  Span body = code;
  int64_t number = 0, population = 0;
  if (!take_shape_prefix(&body, &number))
    return draft_fail(draft, "the apgcode '%s' names a class of patterns, and gives no cells",
                      span_excerpt(code).text);
  if (span_is_empty(body)) return draft_fail(draft, "the apgcode ends before its cells");
  if (!draft_begin(draft) || !read_strips(draft, body, &population)) return false;
  return !span_take(&code, "xs") || number == population ||
         draft_warn(draft, "the apgcode promises %" PRId64 " cells and has %" PRId64, number,
                    population);
}

bool apgcode_read(Draft *draft) {
  Span line;
  if (!lines_next(&draft->lines, &line) || !read_code(draft, span_trim(line))) return false;
  while (lines_next(&draft->lines, &line)) {
    if (apgcode_is_code(line)) return draft_note_second_pattern(draft);
    if (!is_among(span_peek(span_trim(line)), "#!") && !span_is_empty(span_trim(line)))
      return draft_fail(draft, "an apgcode is one line, and only comments may follow it");
    if (!draft_read_comment(draft, line)) return false;
  }
  return true;
}
