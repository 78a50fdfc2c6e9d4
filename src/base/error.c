#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_format(Error *error, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->kind = kind;
}

void error_prefix(Error *error, const char *format, ...) {
  char prefix[sizeof error->message / 2];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(prefix, sizeof prefix, format, arguments);
  va_end(arguments);
  Error cause = *error;
  error_format(error, cause.kind, "%s%s", prefix, cause.message);
}

Excerpt error_excerpt(const char *text, size_t length) {
  Excerpt excerpt = {{0}};
  size_t room = sizeof excerpt.text - sizeof "...";
  size_t kept = length < room ? length : room;
  for (size_t i = 0; i < kept; i++) {
    excerpt.text[i] = text[i];
    if (text[i] < ' ' || text[i] > '~') excerpt.text[i] = '?';
  }
  if (kept < length) memcpy(excerpt.text + kept, "...", sizeof "...");
  return excerpt;
}
