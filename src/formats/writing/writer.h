/* Buffered output to a file, which is replaced atomically, or to memory.
 *
 * Writing cannot fail on the spot. The first failure is kept and later writes do nothing, so a
 * format asks writer_check only where it loops, and writer_finish reports any failure that is left.
 */
#ifndef LIFE_FORMATS_WRITING_WRITER_H
#define LIFE_FORMATS_WRITING_WRITER_H

#include "formats/text.h"

typedef struct Destination Destination;

/* A zeroed Writer writes to memory: all of its output is in `buffer`. */
typedef struct {
  Text buffer;
  Destination *file;
  size_t limit; /* the most bytes that it accepts, before compression; 0 for any number */
  size_t total;
  bool failed;
  Error failure;
} Writer;

/* Directs a zeroed Writer to a file, with gzip if `compress`. output_file.h says how the file is
 * replaced. The Writer must stay at its address and on its thread. After a failure this can be
 * called again. */
bool writer_open(Writer *writer, const char *path, bool compress, Error *error);

void writer_put(Writer *writer, const void *bytes, size_t length);
/* For numbers and the like: under 256 bytes in all, and none of them a user's text. */
void writer_print(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

static inline void writer_put_string(Writer *writer, const char *string) {
  writer_put(writer, string, strlen(string));
}

/* False if a write has failed or an interrupt is pending. Only this function polls, so that a
 * search can still save its work after Ctrl-C. */
bool writer_check(const Writer *writer, Error *error);

/* Puts the file in place. If this fails or is never called, the old file stays as it was. */
bool writer_finish(Writer *writer, Error *error);

/* Always needed. It discards an unfinished file, and leaves the Writer zeroed. */
void writer_free(Writer *writer);

#endif
