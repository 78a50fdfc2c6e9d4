#include "formats/reading/reader.h"

#include "base/interrupt.h"
#include "formats/gzip.h"
#include "formats/reading/charset.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(Error *error) {
  return interrupt_check(error) && error_set(error, ERROR_SYSTEM, "%s", strerror(errno));
}

static bool check_size(size_t size, Error *error) {
  return size <= READER_MAX_BYTES ||
         error_set(error, ERROR_INVALID, "a pattern file is at most 1 GiB once unpacked");
}

/* Opening a named pipe waits for its writer, and any signal with a handler ends that wait. */
int reader_open(const char *path, Error *error) {
  int descriptor = -1;
  do descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  while (descriptor < 0 && errno == EINTR && !interrupt_requested());
  if (descriptor < 0) fail_system(error);
  return descriptor;
}

bool reader_fill(int descriptor, Text *bytes, Error *error) {
  struct stat status;
  if (bytes->count == 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    size_t size = (size_t)status.st_size;
    if (!check_size(size, error) || !array_reserve(bytes, size + TEXT_LEAST_ROOM, error))
      return false;
  }
  for (;;) {
    if (!interrupt_check(error) || !check_size(bytes->count, error) ||
        !array_reserve(bytes, TEXT_LEAST_ROOM, error))
      return false;
    ssize_t count = read(descriptor, bytes->items + bytes->count, text_room(bytes));
    if (count == 0) return true;
    if (count > 0) bytes->count += (size_t)count;
    if (count < 0 && errno != EINTR) return fail_system(error);
  }
}

bool reader_decode(Span bytes, Text *storage, Span *decoded, Error *error) {
  if (!check_size(span_length(bytes), error)) return false;
  if (gzip_is_packed(bytes)) {
    if (!gzip_unpack(bytes, READER_MAX_BYTES, storage, error) || !check_size(storage->count, error))
      return false;
    bytes = span_of(storage);
  }
  return charset_decode(bytes, storage, decoded, error);
}
