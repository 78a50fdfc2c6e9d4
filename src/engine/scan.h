/* A pattern's live cells in reading order, as runs. It holds one strip of the pattern at a time. */
#ifndef LIFE_ENGINE_SCAN_H
#define LIFE_ENGINE_SCAN_H

#include "base/array.h"
#include "engine/pattern.h"

/* Live cells of one state side by side, with others at both ends. */
typedef struct {
  int64_t row, column, length;
  int state;
} Run;

typedef struct {
  const Pattern *pattern;
  int64_t next_strip;
  ARRAY(Patch) patches; /* of this strip, sorted; bits are cleared as they are read */
  size_t first, end;    /* the patches that share the present row */
  size_t at;
  int row; /* within them */
} Scan;

/* The pattern must not change between calls of scan_next. */
static inline Scan scan_start(const Pattern *pattern) {
  return (Scan){.pattern = pattern, .next_strip = -COORDINATE_MAX};
}

/* The next run, or one of length 0 at the end. After a failure it can be called again. */
bool scan_next(Scan *scan, Run *run, Error *error);

static inline void scan_free(Scan *scan) { array_free(&scan->patches); }

#endif
