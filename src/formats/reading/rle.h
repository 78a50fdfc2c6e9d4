/* Run-length encoding, with Golly's #CXRLE line for the position and the generation. */
#ifndef LIFE_FORMATS_READING_RLE_H
#define LIFE_FORMATS_READING_RLE_H

#include "formats/reading/draft.h"

/* Whether the line begins as a header does: "x = 3". */
bool rle_is_header(Span line);

/* Whether the text begins with runs, and is unlikely to be a picture or prose. */
bool rle_is_body(Span text);

/* Whether the whole text is one row of runs in the letters of states, with its '!', such as
 * "3A.B!". A word in capitals is too, so this counts only in a rule of more than two states. */
bool rle_is_row_of_states(Span text);

/* The next line is the header, or else the first of the body. */
bool rle_read(Draft *draft);

#endif
