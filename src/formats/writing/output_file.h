/* A file that is replaced in one step, or not at all.
 *
 * The new content goes to a file without a name in the target's folder, so nothing is left behind
 * however the process ends. Where the file system has no such files, as on NFS, it gets a hidden
 * name. While it has one, the signals that would end the process are held back on this thread, and
 * take effect once the name is gone.
 *
 * Symbolic links are followed. What cannot be replaced, such as a pipe, a device or /dev/stdout, is
 * written directly. These functions fail with errno set. */
#ifndef LIFE_FORMATS_WRITING_OUTPUT_FILE_H
#define LIFE_FORMATS_WRITING_OUTPUT_FILE_H

#include "formats/text.h"

#include <limits.h>
#include <signal.h>

typedef struct {
  int descriptor;
  bool replaces;              /* false if the target is written directly */
  char target[PATH_MAX];      /* with links followed */
  char hidden_name[PATH_MAX]; /* empty unless the new file has one */
  sigset_t held_signals;
} OutputFile;

/* It needs output_file_close, after a failure too, on the same thread. */
bool output_file_open(OutputFile *file, const char *path);

/* Writes all of the bytes, unless an interrupt comes while it waits for a pipe. */
bool output_file_write(OutputFile *file, Span bytes);

/* Puts the new file in the target's place. */
bool output_file_commit(OutputFile *file);

/* Discards the new file unless it was committed. */
void output_file_close(OutputFile *file);

#endif
