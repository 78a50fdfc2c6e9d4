/* One generation of a small pattern, as bits. Its box follows the cells, so it never wraps or
 * clips; most are a few dozen words. */
#ifndef LIFE_SEARCH_CATALYSTS_BITMAP_H
#define LIFE_SEARCH_CATALYSTS_BITMAP_H

#include "search/catalysts/catalyst.h"

/* A zeroed one can be written to. The functions that write replace its cells and reuse its room. */
typedef struct {
  Box bounds;            /* of the live cells, or BOX_EMPTY */
  Point corner;          /* the cell that is bit 0 of the first word */
  int64_t strips, rows;  /* each strip is 64 columns wide */
  ARRAY(uint64_t) words; /* strip after strip */
} Bitmap;

bool bitmap_of_cells(Bitmap *bitmap, const Cells *cells, Error *error);

/* The cells of `from`, which is another bitmap, and of the catalysts. */
bool bitmap_with(Bitmap *bitmap, const Bitmap *from, const Place *places, int count, Error *error);

/* The generation after `from`, which is another bitmap. */
bool bitmap_after(Bitmap *bitmap, const Bitmap *from, const Logic *logic, Error *error);

/* Reads `count` rows of 64 cells from any corner. */
void bitmap_read(const Bitmap *bitmap, Point corner, int64_t count, uint64_t *rows);

bool bitmap_equal(const Bitmap *a, const Bitmap *b);

/* Whether the catalyst is whole. */
bool bitmap_has_whole(const Bitmap *bitmap, Place place);

static inline void bitmap_free(Bitmap *bitmap) { array_free(&bitmap->words); }

#endif
