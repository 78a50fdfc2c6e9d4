/* The files of lua/, rules/, scripts/ and patterns/, which tools/embed.lua compiles in. */
#ifndef LIFE_BINDING_EMBEDDED_H
#define LIFE_BINDING_EMBEDDED_H

#include <stddef.h>

typedef struct {
  const char *path; /* from the project's root */
  const unsigned char *content;
  size_t length;
} EmbeddedFile;

/* Sorted by path. The last has a NULL path. */
extern const EmbeddedFile embedded_files[];

#endif
