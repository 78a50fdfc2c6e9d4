/* gzip, which may wrap a file of any format. */
#ifndef LIFE_FORMATS_GZIP_H
#define LIFE_FORMATS_GZIP_H

#include "formats/text.h"

#define ZLIB_CONST
#include <zlib.h>

/* zlib's way to ask for a gzip wrapper. */
enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

/* A stream on the budget. With Z_MEM_ERROR, it has filled the error. */
z_stream gzip_stream(Error *error);

bool gzip_is_packed(Span bytes);

/* Appends what the bytes unpack to, but stops early once `out` is longer than the limit. */
bool gzip_unpack(Span bytes, size_t limit, Text *out, Error *error);

#endif
