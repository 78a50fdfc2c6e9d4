#include "formats/reading/charset.h"

#include "base/interrupt.h"

enum { REPLACEMENT = 0xfffd, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };

typedef struct {
  int width; /* of a unit, in bytes */
  bool big_endian, is_utf8;
} Charset;

/* It stops early at an interrupt. */
static bool is_utf8(Span bytes) {
  for (size_t steps = 1; !span_is_empty(bytes); steps++) {
    uint64_t word = UINT64_MAX;
    if (span_length(bytes) >= sizeof word) memcpy(&word, bytes.at, sizeof word);
    if ((word & 0x8080808080808080) == 0)
      bytes.at += sizeof word;
    else if (!span_take_utf8(&bytes))
      return false;
    if (steps % TEXT_SLICE == 0 && interrupt_requested()) break;
  }
  return true;
}

static Charset take_charset(Span *bytes) {
  if (span_take_bytes(bytes, "\xff\xfe\0\0", 4)) return (Charset){.width = 4};
  if (span_take_bytes(bytes, "\0\0\xfe\xff", 4)) return (Charset){.width = 4, .big_endian = true};
  if (span_take_bytes(bytes, "\xff\xfe", 2)) return (Charset){.width = 2};
  if (span_take_bytes(bytes, "\xfe\xff", 2)) return (Charset){.width = 2, .big_endian = true};
  while (span_take_bytes(bytes, "\xef\xbb\xbf", 3)) continue;
  return (Charset){.width = 1, .is_utf8 = is_utf8(*bytes)};
}

static uint32_t unit_at(const char *at, Charset charset) {
  uint32_t unit = 0;
  for (int i = 0; i < charset.width; i++)
    unit = unit << 8 | (uint8_t)at[charset.big_endian ? i : charset.width - 1 - i];
  return unit;
}

/* From any encoding but UTF-8. */
static uint32_t take_code(Span *bytes, Charset charset) {
  static const uint16_t windows[] = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  uint32_t code = unit_at(bytes->at, charset);
  bytes->at += charset.width;
  if (charset.width == 1) return code >= 0x80 && code < 0xa0 ? windows[code - 0x80] : code;
  if (charset.width == 2 && code >> 10 == HIGH_HALF >> 10 && !span_is_empty(*bytes)) {
    uint32_t low = unit_at(bytes->at, charset);
    if (low >> 10 != LOW_HALF >> 10) return REPLACEMENT;
    bytes->at += charset.width;
    return 0x10000 + ((code - HIGH_HALF) << 10) + (low - LOW_HALF);
  }
  return is_unicode(code) ? code : REPLACEMENT;
}

static void put_utf8(Text *out, uint32_t code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  out->items[out->count++] = (char)(more ? 0xff80U >> more | code >> 6 * more : code);
  while (more-- > 0) out->items[out->count++] = (char)(0x80 | (code >> 6 * more & 0x3f));
}

static bool recode(Span bytes, Charset charset, Text *out, Error *error) {
  size_t width = (size_t)charset.width;
  if (span_length(bytes) % width != 0)
    return error_set(error, ERROR_INVALID, "the UTF-%d text is cut short", 8 * charset.width);
  if (!array_reserve(out, span_length(bytes) / width + TEXT_LEAST_ROOM, error)) return false;
  bool after_return = false;
  for (size_t steps = 1; !span_is_empty(bytes); steps++) {
    if (!array_reserve(out, 4, error) || (steps % TEXT_SLICE == 0 && !interrupt_check(error)))
      return false;
    uint32_t code = charset.is_utf8 ? (uint8_t)*bytes.at++ : take_code(&bytes, charset);
    if (code == '\r' || code == '\n') {
      if (code == '\r' || !after_return) out->items[out->count++] = '\n';
    } else if (charset.is_utf8) {
      out->items[out->count++] = (char)code;
    } else {
      put_utf8(out, code);
    }
    after_return = code == '\r';
  }
  return true;
}

/* The bytes may lie in the storage. */
static bool to_utf8(Span bytes, Charset charset, Text *storage, Span *decoded, Error *error) {
  *decoded = bytes;
  if (charset.is_utf8 && !span_has(bytes, '\r')) return interrupt_check(error);
  Text recoded = {0};
  bool done = recode(bytes, charset, &recoded, error);
  array_free(storage);
  *storage = recoded;
  *decoded = span_of(storage);
  return done;
}

bool charset_decode(Span bytes, Text *storage, Span *decoded, Error *error) {
  Charset charset = take_charset(&bytes);
  return to_utf8(bytes, charset, storage, decoded, error);
}

bool charset_repair(Span text, Text *storage, Span *decoded, Error *error) {
  return to_utf8(text, (Charset){.width = 1, .is_utf8 = is_utf8(text)}, storage, decoded, error);
}
