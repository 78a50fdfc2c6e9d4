/* The one way in for pattern files. A file is read whole, so that a format can look at it twice
 * even when it comes from a pipe, and it is brought to one form, so that no format has to know
 * about compression, encodings or line ends. */
#ifndef LIFE_FORMATS_READER_H
#define LIFE_FORMATS_READER_H

#include "formats/text.h"

/* For a file, and again for what it unpacks to. */
enum { READER_MAX_BYTES = 1 << 30 };

/* A descriptor for reader_fill, which the caller closes, or -1. */
int reader_open(const char *path, Error *error);

/* Appends the rest of the file. After a lack of memory it can be called again to go on. */
bool reader_fill(int descriptor, Text *bytes, Error *error);

/* Gives the bytes as valid UTF-8 that has LF line ends and no byte-order mark. They may
 * be gzipped, and are UTF-8, UTF-16 or UTF-32 with a mark, or otherwise Windows-1252, which
 * includes Latin-1. Where they already have that form, `decoded` points into them and `storage`
 * stays empty. The caller frees `storage`, after a failure too. */
bool reader_decode(Span bytes, Text *storage, Span *decoded, Error *error);

/* The same for a string that is no file, so that it has neither gzip nor a mark. */
bool reader_repair(Span text, Text *storage, Span *decoded, Error *error);

#endif
