#include "formats/writing/output_file.h"

#include "base/interrupt.h"
#include "formats/writing/permissions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* Paths */

static bool fail_with(int number) {
  errno = number;
  return false;
}

/* Puts another name in the place of the path's last. */
static bool replace_last_name(char path[PATH_MAX], const char *name) {
  char *slash = strrchr(path, '/'), *start = slash && name[0] != '/' ? slash + 1 : path;
  size_t room = (size_t)(path + PATH_MAX - start);
  return (size_t)snprintf(start, room, "%s", name) < room || fail_with(ENAMETOOLONG);
}

/* The open descriptor that a path such as /dev/fd/1 stands for, or -1. */
static int descriptor_named(const char *path) {
  Span rest = span_of_string(path);
  int64_t number = -1;
  bool named = (span_take(&rest, "/dev/fd/") || span_take(&rest, "/proc/self/fd/")) &&
               span_take_integer(&rest, &number) && span_is_empty(rest);
  return named && number >= 0 && number <= INT_MAX ? (int)number : -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX]) {
  for (int links = 0; links < MOST_LINKS; links++) {
    char link[PATH_MAX];
    ssize_t length = descriptor_named(path) < 0 ? readlink(path, link, sizeof link - 1) : -1;
    if (length < 0) return true;
    link[length] = '\0';
    if (!replace_last_name(path, link)) return false;
  }
  return fail_with(ELOOP);
}

/* Signals */

/* The signals that are sent to end a process. Those that have a handler or are ignored do not. */
static const int ending_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                     SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, 0};

static void hold_signals(OutputFile *file) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  for (const int *number = ending_signals; *number; number++) {
    struct sigaction action;
    if (sigaction(*number, NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
        !sigismember(&blocked, *number))
      sigaddset(&file->held_signals, *number);
  }
  pthread_sigmask(SIG_BLOCK, &file->held_signals, NULL);
}

static bool has_held_signal_come(const OutputFile *file) {
  sigset_t pending;
  if (file->hidden_name[0] == '\0' || sigpending(&pending) != 0) return false;
  for (const int *number = ending_signals; *number; number++)
    if (sigismember(&pending, *number) && sigismember(&file->held_signals, *number)) return true;
  return false;
}

/* The new file */

typedef struct {
  char text[32];
} DescriptorPath;

/* The only way to name a file that has no name, short of being root. */
static DescriptorPath path_of(int descriptor) {
  DescriptorPath path;
  (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
  return path;
}

static bool open_without_name(OutputFile *file, mode_t mode) {
  char folder[PATH_MAX];
  memcpy(folder, file->target, sizeof folder);
  if (!replace_last_name(folder, ".")) return false;
  int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (descriptor < 0) return false;
  if (access(path_of(descriptor).text, F_OK) == 0)
    file->descriptor = descriptor;
  else
    (void)close(descriptor);
  return file->descriptor >= 0;
}

/* Links the new file to the path if it is open already, and otherwise creates it there. */
static bool claim_path(OutputFile *file, const char *path, mode_t mode) {
  if (file->descriptor >= 0)
    return linkat(AT_FDCWD, path_of(file->descriptor).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
  file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  return file->descriptor >= 0;
}

static bool claim_hidden_name(OutputFile *file, mode_t mode) {
  hold_signals(file);
  char path[PATH_MAX], name[64];
  for (unsigned attempt = 0;; attempt++) {
    (void)snprintf(name, sizeof name, ".life-%ld-%u.tmp", (long)getpid(), attempt);
    memcpy(path, file->target, sizeof path);
    if (!replace_last_name(path, name)) return false;
    if (claim_path(file, path, mode)) break;
    if (errno != EEXIST) return false;
  }
  memcpy(file->hidden_name, path, sizeof path);
  return true;
}

static bool open_replacement(OutputFile *file, mode_t mode) {
  file->replaces = true;
  return open_without_name(file, mode) || claim_hidden_name(file, mode);
}

/* Opening a named pipe waits for its reader, and any signal with a handler ends that wait. */
static bool open_directly(OutputFile *file) {
  do file->descriptor = open(file->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  while (file->descriptor < 0 && errno == EINTR && !interrupt_requested());
  return file->descriptor >= 0;
}

bool output_file_open(OutputFile *file, const char *path) {
  *file = (OutputFile){.descriptor = -1};
  sigemptyset(&file->held_signals);
  if (*path == '\0') return fail_with(ENOENT);
  if (!replace_last_name(file->target, path) || !follow_links(file->target)) return false;
  int shared = descriptor_named(file->target);
  if (shared >= 0) {
    (void)fflush(stdout); /* what was printed before comes first */
    file->descriptor = fcntl(shared, F_DUPFD_CLOEXEC, 0);
    return file->descriptor >= 0;
  }
  struct stat old;
  if (stat(file->target, &old) != 0) return errno == ENOENT && open_replacement(file, 0666);
  if (!S_ISREG(old.st_mode)) return open_directly(file);
  return access(file->target, W_OK) == 0 && open_replacement(file, 0600) &&
         permissions_copy(file->target, &old, file->descriptor);
}

bool output_file_write(OutputFile *file, Span bytes) {
  if (has_held_signal_come(file)) return fail_with(EINTR);
  while (!span_is_empty(bytes)) {
    ssize_t count = write(file->descriptor, bytes.at, span_length(bytes));
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.at += count;
    if (!span_is_empty(bytes) && interrupt_requested()) return fail_with(EINTR);
  }
  return true;
}

static bool close_descriptor(OutputFile *file) {
  int descriptor = file->descriptor;
  file->descriptor = -1;
  return close(descriptor) == 0;
}

/* Without fsync, a crash could keep the new name and lose the content; a file system that cannot
 * sync says EINVAL. A link cannot replace a file, so a hidden name is needed for a moment. */
bool output_file_commit(OutputFile *file) {
  if (!file->replaces) return close_descriptor(file);
  if (fsync(file->descriptor) != 0 && errno != EINVAL) return false;
  if (file->hidden_name[0] == '\0' && !claim_hidden_name(file, 0)) return false;
  if (!close_descriptor(file) || rename(file->hidden_name, file->target) != 0) return false;
  file->hidden_name[0] = '\0';
  return true;
}

void output_file_close(OutputFile *file) {
  if (file->descriptor >= 0) (void)close_descriptor(file);
  if (file->hidden_name[0] != '\0') (void)unlink(file->hidden_name);
  pthread_sigmask(SIG_UNBLOCK, &file->held_signals, NULL);
}
