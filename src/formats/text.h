/* Text that is being built (Text) and text that is being taken apart (Span, Lines). Neither ends
 * with a NUL. Letters, digits and blanks are those of ASCII, whatever the locale. */
#ifndef LIFE_FORMATS_TEXT_H
#define LIFE_FORMATS_TEXT_H

#include "base/array.h"
#include "engine/geometry.h"

#include <stdint.h>
#include <string.h>

/* A zeroed Text is empty. Free it with array_free. */
typedef ARRAY(char) Text;

bool text_append(Text *text, const void *bytes, size_t length, Error *error);

/* The most bytes to handle between two looks at the interrupt flag, and the least room that is
 * worth reserving for a read. */
enum { TEXT_SLICE = 1 << 20, TEXT_LEAST_ROOM = 1 << 12 };

/* How many of the reserved bytes to fill next. */
static inline size_t text_room(const Text *text) {
  size_t room = text->capacity - text->count;
  return room < TEXT_SLICE ? room : TEXT_SLICE;
}

/* Part of someone else's text. */
typedef struct {
  const char *at, *end;
} Span;

static inline Span span_at(const char *at, size_t length) {
  if (!at) at = "";
  return (Span){at, at + length};
}

static inline Span span_of(const Text *text) { return span_at(text->items, text->count); }
/* NULL gives an empty span. */
static inline Span span_of_string(const char *string) {
  return span_at(string, string ? strlen(string) : 0);
}
static inline size_t span_length(Span span) { return (size_t)(span.end - span.at); }
static inline bool span_is_empty(Span span) { return span.at == span.end; }

/* The first character, or NUL if there is none. */
static inline char span_peek(Span span) { return (char)(span_is_empty(span) ? '\0' : *span.at); }

static inline bool span_has(Span span, char c) {
  return memchr(span.at, c, span_length(span)) != NULL;
}

/* As error_excerpt, but it keeps the printable characters of UTF-8. */
Excerpt span_excerpt(Span span);

static inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_not_blank(char c) { return !is_blank(c); }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_letter(char c) { return is_lower(c) || is_upper(c); }
static inline bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
static inline bool is_continuation(char c) { return ((uint8_t)c & 0xc0) == 0x80; } /* of UTF-8 */
static inline bool is_unicode(uint32_t code) {
  return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff);
}
static inline bool is_among(char c, const char *set) { return c != '\0' && strchr(set, c); }

static inline bool span_has_only(Span span, const char *characters) {
  while (is_among(span_peek(span), characters)) span.at++;
  return span_is_empty(span);
}

/* Without the blanks at its end, or at both ends. */
Span span_trim_end(Span span);
Span span_trim(Span span);

/* The functions below take from the front of a span. Unless it says otherwise, one that returns
 * false has taken nothing. */

/* Takes and returns the characters of a kind. */
Span span_take_while(Span *span, bool (*is_wanted)(char));

/* Takes blanks and then the word, in any letter case. */
bool span_take(Span *span, const char *word);

/* Whether span_take would take all of the span. */
static inline bool span_is_word(Span span, const char *word) {
  return span_take(&span, word) && span_is_empty(span);
}

/* Takes the word from the end instead, in any letter case. */
bool span_take_ending(Span *span, const char *word);

/* Takes exactly these bytes. */
bool span_take_bytes(Span *span, const char *bytes, size_t length);

static inline bool span_equals(Span a, Span b) {
  return span_take_bytes(&a, b.at, span_length(b)) && span_is_empty(a);
}

/* Takes blanks and then an integer, which may have a sign and must fit. */
bool span_take_integer(Span *span, int64_t *value);

/* Takes a column and then a row, with or without a comma between them, that lie in BOX_ALL. */
bool span_take_point(Span *span, Point *point);

/* Takes one character of valid UTF-8 from a span that is not empty, and returns its bytes. */
static inline Span span_take_character(Span *span) {
  const char *start = span->at++;
  while (span->at < span->end && is_continuation(*span->at)) span->at++;
  return (Span){start, span->at};
}

/* Takes what span_take_character would in any case, and tells whether it is valid UTF-8. */
bool span_take_utf8(Span *span);

/* Takes up to a megabyte of whole characters, for loops that poll between slices. False at the end
 * and while an interrupt is pending, as lines_next is. */
bool span_take_slice(Span *span, Span *slice);

typedef struct {
  Span rest;
  int64_t number; /* of the last line taken, from 1 */
} Lines;

/* Takes a line, without its LF. False at the end, and also while an interrupt is pending, so the
 * result of a loop over lines counts only after an interrupt_check. */
bool lines_next(Lines *lines, Span *line);

/* Takes a character, or one byte of what is not UTF-8, and gives it back. For a control character,
 * which a terminal would obey, it gives `substitute`. Those are U+0000 to U+001F and U+007F to
 * U+009F, and the lone bytes with the same numbers. */
Span span_take_printable(Span *span, const char *substitute);

/* A file's name made fit for a message: cut short, and with ? for each control character and for
 * what is not UTF-8. */
typedef struct {
  char text[400];
} PrintableName;

PrintableName printable_name(const char *path);

#endif
