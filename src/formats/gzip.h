/* What the reader and the writer share of zlib. */
#ifndef LIFE_FORMATS_GZIP_H
#define LIFE_FORMATS_GZIP_H

#include "base/budget.h"

#define ZLIB_CONST
#include <zlib.h>

/* zlib's way to ask for a gzip wrapper. */
enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

static inline void *gzip_allocate(void *error, unsigned count, unsigned size) {
  return budget_alloc((size_t)count * size, error);
}

static inline void gzip_release(void *error, void *block) {
  (void)error;
  budget_free(block);
}

/* A stream on the budget. With Z_MEM_ERROR, it has filled the error. */
static inline z_stream gzip_stream(Error *error) {
  return (z_stream){.zalloc = gzip_allocate, .zfree = gzip_release, .opaque = error};
}

#endif
