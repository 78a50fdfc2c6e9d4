/* Another program that works for us, in limited memory, and never outlives this process. */
#ifndef LIFE_SEARCH_CONSTRAINTS_CHILD_H
#define LIFE_SEARCH_CONSTRAINTS_CHILD_H

#include "base/error.h"

#include <limits.h>
#include <sys/types.h>

enum { CHILD_OUTPUT, CHILD_ERRORS, CHILD_STREAMS };

typedef struct {
  pid_t program, guard;       /* 0 once it has been waited for */
  int lifeline;               /* the pipe on which the guard waits */
  int streams[CHILD_STREAMS]; /* pipes that never block, or -1 once they have ended */
} Child;

/* Finds the program as a shell would. */
bool child_locate(const char *name, char path[PATH_MAX]);

/* Runs the program with this descriptor as its input. After a failure there is nothing to stop. */
bool child_start(Child *child, const char *path, int input, size_t memory, Error *error);

/* Reads what is there, which may be nothing. */
size_t child_read(Child *child, int stream, char *bytes, size_t room);

/* Whether the program has ended. If so, `status` is as from waitpid, and this is not to be called
 * again; its streams may still have something to read. */
bool child_has_ended(Child *child, int *status);

void child_pause(const Child *child, bool paused);

/* Ends the program and all that it has started, and waits for it. */
void child_stop(Child *child);

#endif
