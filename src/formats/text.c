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

bool span_take_ending(Span *span, const char *word) {
  size_t length = strlen(word);
  if (span_length(*span) < length || !span_take(&(Span){span->end - length, span->end}, word))
    return false;
  span->end -= length;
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

bool span_take_utf8(Span *span) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  Span character = span_take_character(span);
  size_t length = span_length(character);
  uint32_t code = (uint8_t)*character.at;
  if (length == 1 || length > 4) return length == 1 && code < 0x80;
  if (code >> (7 - length) != (0xffU >> (7 - length)) - 1) return false;
  code &= 0x7fU >> length;
  for (size_t i = 1; i < length; i++) code = code << 6 | (character.at[i] & 0x3fU);
  return code >= least[length] && is_unicode(code);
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

enum { LONGEST_CHARACTER = 4 };

Span span_take_printable(Span *span, const char *substitute) {
  Span rest = span_length(*span) > LONGEST_CHARACTER ? span_at(span->at, LONGEST_CHARACTER) : *span;
  size_t length = span_take_utf8(&rest) ? (size_t)(rest.at - span->at) : 1;
  uint8_t code = (uint8_t)span->at[length - 1];
  bool is_latin1 = length == 1 || (uint8_t)*span->at == 0xc2;
  Span character = span_at(span->at, length);
  span->at = character.end;
  bool is_control = is_latin1 && (code < ' ' || (code >= 0x7f && code < 0xa0));
  return is_control ? span_of_string(substitute) : character;
}

/* Writes as much as fits into `out`, which is zeroed, and "..." if that is not all. */
static void write_printable(char *out, size_t room, Span rest) {
  size_t length = 0;
  while (!span_is_empty(rest) && length + LONGEST_CHARACTER + sizeof "..." <= room) {
    Span character = span_take_printable(&rest, "?");
    if (!span_take_utf8(&(Span){character.at, character.end})) character = span_at("?", 1);
    memcpy(out + length, character.at, span_length(character));
    length += span_length(character);
  }
  if (!span_is_empty(rest)) memcpy(out + length, "...", sizeof "...");
}

Excerpt span_excerpt(Span span) {
  Excerpt excerpt = {{0}};
  write_printable(excerpt.text, sizeof excerpt.text, span);
  return excerpt;
}

PrintableName printable_name(const char *path) {
  PrintableName name = {{0}};
  write_printable(name.text, sizeof name.text, span_of_string(path));
  return name;
}
