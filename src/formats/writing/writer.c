#include "formats/writing/writer.h"

#include "base/budget.h"
#include "base/interrupt.h"
#include "formats/gzip.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16, MOST_LINKS = 40, GZIP_MEMORY_LEVEL = 8 };

struct Destination {
  int descriptor;
  bool compress;
  z_stream stream;
  char name[PATH_MAX];      /* as it was given, for messages */
  char target[PATH_MAX];    /* with links followed */
  char temporary[PATH_MAX]; /* empty unless that file exists */
};

/* Opening. These functions fail with errno set. */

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
  Span rest = span_at(path, strlen(path));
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

static bool open_temporary(Destination *file, mode_t mode) {
  char path[PATH_MAX], name[64];
  for (unsigned attempt = 0; file->descriptor < 0; attempt++) {
    (void)snprintf(name, sizeof name, ".life-%ld-%u.tmp", (long)getpid(), attempt);
    memcpy(path, file->target, sizeof path);
    if (!replace_last_name(path, name)) return false;
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file->descriptor < 0 && errno != EEXIST) return false;
  }
  memcpy(file->temporary, path, sizeof path);
  return true;
}

/* Only some users may give a file away, and only some file systems have modes, so it just tries. */
static void inherit_rights(int descriptor, const struct stat *old) {
  bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                    fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
  (void)fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707));
}

static bool open_destination(Destination *file, const char *path) {
  if (*path == '\0') return fail_with(ENOENT);
  if (!replace_last_name(file->target, path) || !follow_links(file->target)) return false;
  struct stat old;
  int shared = descriptor_named(file->target);
  if (shared >= 0) {
    (void)fflush(stdout); /* what was printed before comes first */
    file->descriptor = fcntl(shared, F_DUPFD_CLOEXEC, 0);
  } else if (stat(file->target, &old) != 0) {
    return errno == ENOENT && open_temporary(file, 0666);
  } else if (!S_ISREG(old.st_mode)) {
    file->descriptor = open(file->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  } else if (access(file->target, W_OK) == 0 && open_temporary(file, 0600)) {
    inherit_rights(file->descriptor, &old);
  }
  return file->descriptor >= 0;
}

static bool fail_system(const Destination *file, Error *error) {
  return interrupt_check(error) &&
         error_set(error, ERROR_SYSTEM, "cannot write %.800s: %s", file->name, strerror(errno));
}

static bool start_gzip(Destination *file, Error *error) {
  file->stream = gzip_stream(error);
  file->compress = deflateInit2(&file->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                                GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
  return file->compress;
}

bool writer_open(Writer *writer, const char *path, bool compress, Error *error) {
  Destination *file = writer->file = budget_calloc(sizeof *file, error);
  if (!file) return false;
  file->descriptor = -1;
  (void)snprintf(file->name, sizeof file->name, "%s", path);
  bool opened = array_reserve(&writer->buffer, BUFFER_SIZE, error) &&
                (!compress || start_gzip(file, error)) &&
                (open_destination(file, path) || fail_system(file, error));
  if (!opened) writer_free(writer);
  return opened;
}

/* Writing */

static bool write_all(const Destination *file, Span bytes, Error *error) {
  while (!span_is_empty(bytes)) {
    ssize_t count = write(file->descriptor, bytes.at, span_length(bytes));
    if (count < 0 && errno != EINTR) return fail_system(file, error);
    if (count > 0) bytes.at += count;
    if (!span_is_empty(bytes) && !interrupt_check(error)) return false;
  }
  return true;
}

static bool flush_buffer(Writer *writer, bool is_last, Error *error) {
  Destination *file = writer->file;
  Span bytes = span_of(&writer->buffer);
  writer->buffer.count = 0;
  if (!file->compress) return write_all(file, bytes, error);
  file->stream.next_in = (const Bytef *)bytes.at;
  file->stream.avail_in = (uInt)span_length(bytes);
  do {
    char packed[BUFFER_SIZE / 4];
    file->stream.next_out = (Bytef *)packed;
    file->stream.avail_out = sizeof packed;
    deflate(&file->stream, is_last ? Z_FINISH : Z_NO_FLUSH);
    if (!write_all(file, span_at(packed, sizeof packed - file->stream.avail_out), error))
      return false;
  } while (file->stream.avail_out == 0);
  return true;
}

static bool put_bytes(Writer *writer, const char *bytes, size_t length, Error *error) {
  writer->total += length;
  if (writer->limit > 0 && writer->total > writer->limit)
    return error_set(error, ERROR_INVALID, "the text would pass the limit of %zu bytes",
                     writer->limit);
  while (writer->file && writer->buffer.count + length > BUFFER_SIZE) {
    size_t part = BUFFER_SIZE - writer->buffer.count;
    if (!text_append(&writer->buffer, bytes, part, error) || !flush_buffer(writer, false, error))
      return false;
    bytes += part, length -= part;
  }
  return text_append(&writer->buffer, bytes, length, error);
}

void writer_put(Writer *writer, const void *bytes, size_t length) {
  writer->failed = writer->failed || !put_bytes(writer, bytes, length, &writer->failure);
}

void writer_print(Writer *writer, const char *format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  assert(length < sizeof text);
  writer_put(writer, text, length);
}

bool writer_check(const Writer *writer, Error *error) {
  if (writer->failed) *error = writer->failure;
  return !writer->failed && interrupt_check(error);
}

/* Closing */

/* Without fsync, a crash could keep the new name and lose the content. A file system that cannot
 * sync says EINVAL. */
static bool commit(Destination *file) {
  bool replaces = file->temporary[0] != '\0';
  if (replaces && fsync(file->descriptor) != 0 && errno != EINVAL) return false;
  int descriptor = file->descriptor;
  file->descriptor = -1;
  if (close(descriptor) != 0 || (replaces && rename(file->temporary, file->target) != 0))
    return false;
  file->temporary[0] = '\0';
  return true;
}

bool writer_finish(Writer *writer, Error *error) {
  if (writer->failed) return writer_check(writer, error);
  return !writer->file || (flush_buffer(writer, true, error) &&
                           (commit(writer->file) || fail_system(writer->file, error)));
}

void writer_free(Writer *writer) {
  Destination *file = writer->file;
  if (file) {
    if (file->compress) deflateEnd(&file->stream);
    if (file->descriptor >= 0) (void)close(file->descriptor);
    if (file->temporary[0] != '\0') (void)unlink(file->temporary);
    budget_free(file);
  }
  array_free(&writer->buffer);
  *writer = (Writer){0};
}
