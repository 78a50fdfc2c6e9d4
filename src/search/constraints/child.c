/* The program runs in a process group of its own, which is led by a guard: a shell that waits on a
 * pipe from us, and kills the group when that closes. The system closes it however we end, even by
 * SIGKILL, and the group also holds what a wrapper script has started. */
#include "search/constraints/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool child_locate(const char *name, char path[PATH_MAX]) {
  if (strchr(name, '/')) return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && is_program(path);
  const char *folders = getenv("PATH");
  for (folders = folders ? folders : "/usr/bin:/bin"; *folders; folders += *folders == ':') {
    int length = (int)strcspn(folders, ":");
    if (length > 0 && snprintf(path, PATH_MAX, "%.*s/%s", length, folders, name) < PATH_MAX &&
        is_program(path))
      return true;
    folders += length;
  }
  return false;
}

/* Runs a shell with these three standard streams, of which -1 is none, in a group, which 0 makes
 * anew. Sets errno if it fails. */
static bool spawn_shell(pid_t *process, char *words[], const int streams[3], pid_t group) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int failure = 0;
  for (int i = 0; i < 3 && !failure; i++)
    failure = streams[i] < 0 ? posix_spawn_file_actions_addclose(&actions, i)
                             : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  if (!failure) failure = posix_spawn(process, "/bin/sh", &actions, &attributes, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure) *process = 0;
  errno = failure;
  return !failure;
}

static void close_descriptor(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

static bool open_pipe(int *reading, int *writing) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  *reading = ends[0];
  *writing = ends[1];
  return true;
}

bool child_start(Child *child, const char *path, int input, size_t memory, Error *error) {
  char kilobytes[24];
  (void)snprintf(kilobytes, sizeof kilobytes, "%zu", memory / 1024);
  char *guard[] = {"sh", "-c", "trap '' HUP; read line; kill -s KILL 0", NULL};
  char *program[] = {"sh",         "-c",      "ulimit -v \"$1\" 2>&-; exec \"$0\"",
                     (char *)path, kilobytes, NULL};
  int guards[3] = {-1, -1, -1}, programs[3] = {input, -1, -1};
  *child = (Child){.lifeline = -1, .streams = {-1, -1}};
  bool started = open_pipe(&guards[0], &child->lifeline);
  for (int i = 0; i < CHILD_STREAMS; i++)
    started = started && open_pipe(&child->streams[i], &programs[i + 1]) &&
              fcntl(child->streams[i], F_SETFL, O_NONBLOCK) == 0;
  started = started && spawn_shell(&child->guard, guard, guards, 0) &&
            spawn_shell(&child->program, program, programs, child->guard);
  if (!started) error_format(error, ERROR_SYSTEM, "could not be started: %s", strerror(errno));
  close_descriptor(&guards[0]);
  for (int i = 0; i < CHILD_STREAMS; i++) close_descriptor(&programs[i + 1]);
  if (!started) child_stop(child);
  return started;
}

size_t child_read(Child *child, int stream, char *bytes, size_t room) {
  if (child->streams[stream] < 0) return 0;
  ssize_t length = read(child->streams[stream], bytes, room);
  if (length == 0) close_descriptor(&child->streams[stream]);
  return length > 0 ? (size_t)length : 0;
}

bool child_has_ended(Child *child, int *status) {
  *status = 0; /* it is lost if SIGCHLD is ignored */
  if (waitpid(child->program, status, WNOHANG) == 0) return false;
  child->program = 0;
  return true;
}

void child_pause(const Child *child, bool paused) {
  if (child->program) kill(child->program, paused ? SIGSTOP : SIGCONT);
}

static void wait_for(pid_t *process) {
  while (*process && waitpid(*process, NULL, 0) < 0 && errno == EINTR) continue;
  *process = 0;
}

void child_stop(Child *child) {
  if (child->guard) kill(-child->guard, SIGKILL);
  if (child->program) kill(child->program, SIGKILL); /* it may have left the group */
  wait_for(&child->program);
  wait_for(&child->guard);
  close_descriptor(&child->lifeline);
  for (int i = 0; i < CHILD_STREAMS; i++) close_descriptor(&child->streams[i]);
}
