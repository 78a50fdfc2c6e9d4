/* Plaintext: a picture with a character for each cell, and comments that begin with !. */
#ifndef LIFE_FORMATS_PLAINTEXT_H
#define LIFE_FORMATS_PLAINTEXT_H

#include "formats/draft.h"

/* Reads the picture that was meant. Every text that is in no other format comes here, so it refuses
 * one that does not look like a picture. */
bool plaintext_read(Draft *draft);

/* Reads any text to the letter, as a Board: O is alive and every other character dead. It needs no
 * draft_begin. `doubt` becomes a remark if the picture seems to mean something else, or NULL. */
bool plaintext_read_literally(Draft *draft, const char **doubt);

Encoder plaintext_write;

#endif
