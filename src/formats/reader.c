#include "formats/reader.h"

#include "base/bits.h"
#include "base/interrupt.h"
#include "formats/gzip.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The most bytes handled between two looks at the interrupt flag, and the least room to read to. */
enum { SLICE = 1 << 20, LEAST_ROOM = 1 << 12 };

static bool fail_system(Error *error) {
  return interrupt_check(error) && error_set(error, ERROR_SYSTEM, "%s", strerror(errno));
}

static bool check_size(size_t size, Error *error) {
  return size <= READER_MAX_BYTES ||
         error_set(error, ERROR_INVALID, "a pattern file is at most 1 GiB once unpacked");
}

static size_t room_in(const Text *text) {
  return (size_t)min64((int64_t)(text->capacity - text->count), SLICE);
}

int reader_open(const char *path, Error *error) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  if (descriptor < 0) fail_system(error);
  return descriptor;
}

bool reader_fill(int descriptor, Text *bytes, Error *error) {
  struct stat status;
  if (bytes->count == 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    size_t size = (size_t)status.st_size;
    if (!check_size(size, error) || !array_reserve(bytes, size + LEAST_ROOM, error)) return false;
  }
  for (;;) {
    if (!interrupt_check(error) || !check_size(bytes->count, error) ||
        !array_reserve(bytes, LEAST_ROOM, error))
      return false;
    ssize_t count = read(descriptor, bytes->items + bytes->count, room_in(bytes));
    if (count == 0) return true;
    if (count > 0) bytes->count += (size_t)count;
    if (count < 0 && errno != EINTR) return fail_system(error);
  }
}

/* Compression */

static bool take_mark(Span *bytes, const char *mark, size_t length) {
  if (span_length(*bytes) < length || memcmp(bytes->at, mark, length) != 0) return false;
  bytes->at += length;
  return true;
}

static bool is_gzip(Span bytes) { return take_mark(&bytes, "\x1f\x8b", 2); }

/* Members may follow one another, with the zeros of a tape or a disk block after them. */
static bool inflate_all(z_stream *stream, Text *out, Error *error) {
  while (stream->avail_in > 0) {
    int status = inflateReset(stream);
    while (status == Z_OK) {
      if (!interrupt_check(error) || !array_reserve(out, LEAST_ROOM, error)) return false;
      stream->next_out = (Bytef *)out->items + out->count;
      stream->avail_out = (uInt)room_in(out);
      status = inflate(stream, Z_NO_FLUSH);
      out->count = (size_t)((char *)stream->next_out - out->items);
      if (!check_size(out->count, error)) return false;
    }
    if (status == Z_MEM_ERROR) return false;
    if (status != Z_STREAM_END)
      return error_set(error, ERROR_INVALID, "the gzip data is %s",
                       status == Z_BUF_ERROR ? "cut short" : "damaged");
    while (stream->avail_in > 0 && *stream->next_in == 0) stream->next_in++, stream->avail_in--;
  }
  return true;
}

static bool unpack(Span bytes, Text *out, Error *error) {
  z_stream stream = gzip_stream(error);
  stream.next_in = (const Bytef *)bytes.at;
  stream.avail_in = (uInt)span_length(bytes);
  bool done = inflateInit2(&stream, GZIP_WINDOW_BITS) == Z_OK && inflate_all(&stream, out, error);
  inflateEnd(&stream);
  return done;
}

/* Encodings */

enum { REPLACEMENT = 0xfffd, LAST_CODE = 0x10ffff, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };

typedef struct {
  int width; /* of a unit, in bytes */
  bool big_endian, is_utf8;
} Encoding;

static bool is_character(uint32_t code) {
  return code <= LAST_CODE && code >> 11 != HIGH_HALF >> 11;
}

static bool take_utf8(Span *bytes) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  Span character = span_take_character(bytes);
  size_t length = span_length(character);
  uint32_t code = (uint8_t)*character.at;
  if (length == 1 || length > 4) return length == 1 && code < 0x80;
  if (code >> (7 - length) != (0xffU >> (7 - length)) - 1) return false;
  code &= 0x7fU >> length;
  for (size_t i = 1; i < length; i++) code = code << 6 | (character.at[i] & 0x3fU);
  return code >= least[length] && is_character(code);
}

/* It stops early at an interrupt. */
static bool is_utf8(Span bytes) {
  for (size_t steps = 1; !span_is_empty(bytes); steps++) {
    uint64_t word = UINT64_MAX;
    if (span_length(bytes) >= sizeof word) memcpy(&word, bytes.at, sizeof word);
    if ((word & 0x8080808080808080) == 0)
      bytes.at += sizeof word;
    else if (!take_utf8(&bytes))
      return false;
    if (steps % SLICE == 0 && interrupt_requested()) break;
  }
  return true;
}

static Encoding take_encoding(Span *bytes) {
  if (take_mark(bytes, "\xff\xfe\0\0", 4)) return (Encoding){.width = 4};
  if (take_mark(bytes, "\0\0\xfe\xff", 4)) return (Encoding){.width = 4, .big_endian = true};
  if (take_mark(bytes, "\xff\xfe", 2)) return (Encoding){.width = 2};
  if (take_mark(bytes, "\xfe\xff", 2)) return (Encoding){.width = 2, .big_endian = true};
  while (take_mark(bytes, "\xef\xbb\xbf", 3)) continue;
  return (Encoding){.width = 1, .is_utf8 = is_utf8(*bytes)};
}

static uint32_t unit_at(const char *at, Encoding encoding) {
  uint32_t unit = 0;
  for (int i = 0; i < encoding.width; i++)
    unit = unit << 8 | (uint8_t)at[encoding.big_endian ? i : encoding.width - 1 - i];
  return unit;
}

/* From any encoding but UTF-8. */
static uint32_t take_code(Span *bytes, Encoding encoding) {
  static const uint16_t windows[] = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  uint32_t code = unit_at(bytes->at, encoding);
  bytes->at += encoding.width;
  if (encoding.width == 1) return code >= 0x80 && code < 0xa0 ? windows[code - 0x80] : code;
  if (encoding.width == 2 && code >> 10 == HIGH_HALF >> 10 && !span_is_empty(*bytes)) {
    uint32_t low = unit_at(bytes->at, encoding);
    if (low >> 10 != LOW_HALF >> 10) return REPLACEMENT;
    bytes->at += encoding.width;
    return 0x10000 + ((code - HIGH_HALF) << 10) + (low - LOW_HALF);
  }
  return is_character(code) ? code : REPLACEMENT;
}

static void put_utf8(Text *out, uint32_t code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  out->items[out->count++] = (char)(more ? 0xff80U >> more | code >> 6 * more : code);
  while (more-- > 0) out->items[out->count++] = (char)(0x80 | (code >> 6 * more & 0x3f));
}

static bool recode(Span bytes, Encoding encoding, Text *out, Error *error) {
  size_t width = (size_t)encoding.width;
  if (span_length(bytes) % width != 0)
    return error_set(error, ERROR_INVALID, "the UTF-%d text is cut short", 8 * encoding.width);
  if (!array_reserve(out, span_length(bytes) / width + LEAST_ROOM, error)) return false;
  bool after_return = false;
  for (size_t steps = 1; !span_is_empty(bytes); steps++) {
    if (!array_reserve(out, 4, error) || (steps % SLICE == 0 && !interrupt_check(error)))
      return false;
    uint32_t code = encoding.is_utf8 ? (uint8_t)*bytes.at++ : take_code(&bytes, encoding);
    if (code == '\r' || code == '\n') {
      if (code == '\r' || !after_return) out->items[out->count++] = '\n';
    } else if (encoding.is_utf8) {
      out->items[out->count++] = (char)code;
    } else {
      put_utf8(out, code);
    }
    after_return = code == '\r';
  }
  return true;
}

/* The bytes may lie in the storage. */
static bool to_utf8(Span bytes, Encoding encoding, Text *storage, Span *decoded, Error *error) {
  *decoded = bytes;
  if (encoding.is_utf8 && !span_has(bytes, '\r')) return interrupt_check(error);
  Text recoded = {0};
  bool done = recode(bytes, encoding, &recoded, error);
  array_free(storage);
  *storage = recoded;
  *decoded = span_of(storage);
  return done;
}

bool reader_decode(Span bytes, Text *storage, Span *decoded, Error *error) {
  if (!check_size(span_length(bytes), error)) return false;
  if (is_gzip(bytes)) {
    if (!unpack(bytes, storage, error)) return false;
    bytes = span_of(storage);
  }
  Encoding encoding = take_encoding(&bytes);
  return to_utf8(bytes, encoding, storage, decoded, error);
}

bool reader_repair(Span text, Text *storage, Span *decoded, Error *error) {
  return to_utf8(text, (Encoding){.width = 1, .is_utf8 = is_utf8(text)}, storage, decoded, error);
}
