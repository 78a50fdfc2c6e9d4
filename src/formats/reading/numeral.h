/* A whole number in any spelling that a spreadsheet or numpy gives it: 1, 1.0, 1,00, 1.0e+00 or
 * TRUE. */
#ifndef LIFE_FORMATS_READING_NUMERAL_H
#define LIFE_FORMATS_READING_NUMERAL_H

#include "formats/text.h"

enum { NUMERAL_LONGEST = 1000 }; /* in bytes */
enum { NUMERAL_MOST = 1000000, NUMERAL_OTHER = -1, NUMERAL_NONE = -2 };

/* The value, from 0 to NUMERAL_MOST. NUMERAL_OTHER stands for any other number, such as a fraction,
 * and NUMERAL_NONE for text that is not just a number. It is exact, and the locale does not matter.
 */
int numeral_value(Span text);

#endif
