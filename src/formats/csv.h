/* A grid of states as numbers, as spreadsheets and numpy save it. It is written with commas, and
 * read with commas, semicolons, tabs or spaces. */
#ifndef LIFE_FORMATS_CSV_H
#define LIFE_FORMATS_CSV_H

#include "formats/reading/draft.h"

/* Whether the text has rows of numbers near its start. Whatever else it has is for csv_read to
 * refuse. */
bool csv_is_grid(Span text);

/* Gives a Board of the grid's size. */
bool csv_read(Draft *draft);

/* A whole Board or a Plane's bounds, with no comments, which a spreadsheet would show as cells. */
Encoder csv_write;

#endif
