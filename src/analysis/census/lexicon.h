/* Numbers distinct strings of bytes, from 0 in the order of their arrival. Zeroed, it is empty. */
#ifndef LIFE_ANALYSIS_CENSUS_LEXICON_H
#define LIFE_ANALYSIS_CENSUS_LEXICON_H

#include "base/array.h"
#include "base/map.h"

typedef struct {
  ARRAY(char) bytes;
  ARRAY(size_t) ends;
  Map numbers; /* by hash, and by rank among those with that hash */
} Lexicon;

#define LEXICON_ABSENT SIZE_MAX

/* The word's number, or LEXICON_ABSENT. Words are not empty. */
size_t lexicon_find(const Lexicon *lexicon, const void *word, size_t length);

/* The word's number, which is new if it was absent. */
bool lexicon_add(Lexicon *lexicon, const void *word, size_t length, size_t *number, Error *error);

/* The pointer holds until the next word is added. */
const char *lexicon_word(const Lexicon *lexicon, size_t number, size_t *length);

/* Leaves it empty. */
void lexicon_free(Lexicon *lexicon);

#endif
