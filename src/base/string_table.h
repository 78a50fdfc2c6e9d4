/* Numbers distinct strings of bytes, from 0 in the order of their arrival. Zeroed, it is empty. */
#ifndef LIFE_BASE_STRING_TABLE_H
#define LIFE_BASE_STRING_TABLE_H

#include "base/array.h"
#include "base/map.h"

typedef struct {
  ARRAY(char) bytes;
  ARRAY(size_t) ends;
  Map numbers; /* by hash, and by rank among those with that hash */
} StringTable;

#define STRING_ABSENT SIZE_MAX

/* The string's number, or STRING_ABSENT. Strings are not empty. */
size_t string_table_find(const StringTable *table, const void *string, size_t length);

/* The string's number, which is new if it was absent. */
bool string_table_add(StringTable *table, const void *string, size_t length, size_t *number,
                      Error *error);

/* The pointer holds until the next string is added. */
const char *string_table_get(const StringTable *table, size_t number, size_t *length);

/* Leaves it empty. */
void string_table_free(StringTable *table);

#endif
