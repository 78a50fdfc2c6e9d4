/* How the lower layers report failure.
 *
 * A function that can fail takes an Error last and returns false or NULL once it has filled it.
 * On success the Error is left alone, so it needs no initial value. */
#ifndef LIFE_BASE_ERROR_H
#define LIFE_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  ERROR_INVALID,     /* the input or the request is wrong */
  ERROR_MEMORY,      /* may succeed once memory has been freed */
  ERROR_INTERRUPTED, /* see interrupt.h */
  ERROR_SYSTEM,      /* the operating system refused */
} ErrorKind;

typedef struct {
  ErrorKind kind;
  char message[1020];
} Error;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void error_format(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

/* Fills the error and is false, for `return error_set(...)`. A macro, so that checkers see that. */
#define error_set(...) (error_format(__VA_ARGS__), false)

/* Puts context, such as a file and line, before the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Someone else's text made fit for a message: cut short, and without control characters. */
typedef struct {
  char text[112];
} Excerpt;

Excerpt error_excerpt(const char *text, size_t length);

#endif
