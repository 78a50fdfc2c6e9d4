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

/* Text that has been through a web page or a word processor */

static bool take_any(Span *text, const char *const characters[]) {
  for (; *characters; characters++)
    if (span_take_bytes(text, *characters, strlen(*characters))) return true;
  return false;
}

bool reader_clean(Span *text, Text *storage, Error *error) {
  static const char *const spaces[] = {"\u00a0", "\u2009", "\u202f", "\u3000", NULL};
  static const char *const unseen[] = {"\u00ad", "\u200b", "\u2060", "\ufeff", NULL};
  while (!span_is_empty(*text) && text->end[-1] == '\x1a') text->end--;
  if (!span_has(*text, '\xc2') && !span_has(*text, '\xe2') && !span_has(*text, '\xe3') &&
      !span_has(*text, '\xef'))
    return true;
  /* Text that is in the storage already only shrinks, so it is changed in place. */
  if (storage->count == 0 && !array_reserve(storage, span_length(*text), error)) return false;
  storage->count = 0;
  for (Span slice; span_take_slice(text, &slice);) {
    while (!span_is_empty(slice)) {
      bool is_ascii = (uint8_t)*slice.at < 0x80;
      if (!is_ascii && take_any(&slice, unseen)) continue;
      storage->items[storage->count++] =
          (char)(!is_ascii && take_any(&slice, spaces) ? ' ' : *slice.at++);
    }
  }
  *text = span_of(storage);
  return true;
}
