/* Plaintext: a picture with a character for each cell, and comments that begin with !. */
#ifndef LIFE_FORMATS_PLAINTEXT_H
#define LIFE_FORMATS_PLAINTEXT_H

#include "formats/reading/draft.h"

/* Reads the picture that was meant. Every text that is in no other format comes here, so it refuses
 * one that does not look like a picture. */
bool plaintext_read(Draft *draft);

/* Reads any text literally, as a Board: O is alive and every other character dead. It needs no
 * draft_begin. `warning` says why the picture seems to mean something else, or is NULL. */
bool plaintext_read_literally(Draft *draft, const char **warning);

Encoder plaintext_write;

#endif
