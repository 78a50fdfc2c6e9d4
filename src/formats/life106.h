/* Life 1.06, a list of coordinates, and Life 1.05, small pictures at given positions. One reader
 * takes both, since files in the wild mix them. */
#ifndef LIFE_FORMATS_LIFE106_H
#define LIFE_FORMATS_LIFE106_H

#include "formats/reading/draft.h"

/* Whether it is the #Life line, or a #P line that begins a picture. */
bool life106_is_mark(Span line);

bool life106_read(Draft *draft);

Encoder life106_write;

#endif
