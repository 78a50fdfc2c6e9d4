/* What a file says about its pattern, and what was lost or guessed in reading it. */
#ifndef LIFE_FORMATS_INFO_H
#define LIFE_FORMATS_INFO_H

#include "formats/writing/writer.h"

/* A zeroed Info is empty. */
typedef struct {
  Text name, author;       /* empty if there is none */
  Text comments, warnings; /* lines, each ended by LF */
} Info;

/* Leaves it empty. */
void info_free(Info *info);

/* Adds a line to the comments or the warnings. */
bool info_add_line(Text *lines, Span line, Error *error);

/* How a format begins the lines that hold each part. */
typedef struct {
  const char *name, *author, *comment;
} InfoLabels;

/* Writes all but the warnings, in such a way that no text can be taken for cells. */
void info_write(const Info *info, InfoLabels labels, Writer *writer);

#endif
