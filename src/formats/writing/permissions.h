/* Who may use a file, carried over to the file that replaces it. */
#ifndef LIFE_FORMATS_WRITING_PERMISSIONS_H
#define LIFE_FORMATS_WRITING_PERMISSIONS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives a new file, which only its owner can use so far, the owner, group, mode, access control
 * list and extended attributes of the old one, as far as this user and the file system allow.
 * Nobody else gains access where they do not. Fails with errno set if the list cannot be copied. */
bool permissions_copy(const char *old_path, const struct stat *old, int descriptor);

#endif
