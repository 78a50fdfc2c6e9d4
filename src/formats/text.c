#include "formats/text.h"

#include "base/interrupt.h"

bool text_append(Text *text, const void *bytes, size_t length, Error *error) {
  if (length == 0) return true;
  if (!array_reserve(text, length, error)) return false;
  memcpy(text->items + text->count, bytes, length);
  text->count += length;
  return true;
}

Span span_trim_end(Span span) {
  while (span.at < span.end && is_blank(span.end[-1])) span.end--;
  return span;
}

Span span_trim(Span span) {
  span_take_while(&span, is_blank);
  return span_trim_end(span);
}

Span span_take_while(Span *span, bool (*is_wanted)(char)) {
  const char *start = span->at;
  while (span->at < span->end && is_wanted(*span->at)) span->at++;
  return (Span){start, span->at};
}

static int folded(char c) { return is_upper(c) ? c - 'A' + 'a' : c; }

bool span_take(Span *span, const char *word) {
  Span rest = *span;
  span_take_while(&rest, is_blank);
  for (; *word; word++, rest.at++)
    if (folded(span_peek(rest)) != folded(*word)) return false;
  *span = rest;
  return true;
}

bool span_take_bytes(Span *span, const char *bytes, size_t length) {
  if (span_length(*span) < length || memcmp(span->at, bytes, length) != 0) return false;
  span->at += length;
  return true;
}

bool span_take_integer(Span *span, int64_t *value) {
  Span rest = *span;
  span_take_while(&rest, is_blank);
  bool negative = span_peek(rest) == '-';
  if (negative || span_peek(rest) == '+') rest.at++;
  if (!is_digit(span_peek(rest))) return false;
  int64_t size = 0;
  for (; is_digit(span_peek(rest)); rest.at++)
    if (__builtin_mul_overflow(size, 10, &size) ||
        __builtin_add_overflow(size, *rest.at - '0', &size))
      return false;
  *value = negative ? -size : size;
  *span = rest;
  return true;
}

bool span_take_point(Span *span, Point *point) {
  Span rest = *span;
  Point read;
  if (!span_take_integer(&rest, &read.column)) return false;
  span_take(&rest, ",");
  if (!span_take_integer(&rest, &read.row) || !box_has(BOX_ALL, read)) return false;
  *span = rest, *point = read;
  return true;
}

bool span_take_slice(Span *span, Span *slice) {
  if (span_is_empty(*span) || interrupt_requested()) return false;
  slice->at = span->at;
  span->at = span_length(*span) > TEXT_SLICE ? span->at + TEXT_SLICE : span->end;
  while (span->at < span->end && is_continuation(*span->at)) span->at++;
  slice->end = span->at;
  return true;
}

bool lines_next(Lines *lines, Span *line) {
  if (span_is_empty(lines->rest) || interrupt_requested()) return false;
  const char *end = memchr(lines->rest.at, '\n', span_length(lines->rest));
  *line = (Span){lines->rest.at, end ? end : lines->rest.end};
  lines->rest.at = end ? end + 1 : lines->rest.end;
  lines->number++;
  return true;
}
