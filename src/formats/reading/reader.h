/* The text of a pattern file. A file is read whole, so that a format can look at it twice
 * even when it comes from a pipe, and it is brought to one form, so that no format has to know
 * about compression, encodings or line ends. */
#ifndef LIFE_FORMATS_READING_READER_H
#define LIFE_FORMATS_READING_READER_H

#include "formats/text.h"

/* For a file, and again for what it unpacks to. */
enum { READER_MAX_BYTES = 1 << 30 };

/* A descriptor for reader_fill, which the caller closes, or -1. */
int reader_open(const char *path, Error *error);

/* Appends the rest of the file. After a lack of memory it can be called again to go on. */
bool reader_fill(int descriptor, Text *bytes, Error *error);

/* Unpacks the bytes if they are gzipped, and then does what charset_decode does. */
bool reader_decode(Span bytes, Text *storage, Span *decoded, Error *error);

/* Makes the no-break spaces of a decoded text plain, and removes invisible characters and the end
 * mark of DOS. The storage is the one that it was decoded with. */
bool reader_clean(Span *text, Text *storage, Error *error);

#endif
