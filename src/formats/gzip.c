#include "formats/gzip.h"

#include "base/budget.h"
#include "base/interrupt.h"

static void *gzip_allocate(void *error, unsigned count, unsigned size) {
  return budget_alloc((size_t)count * size, error);
}

static void gzip_release(void *error, void *block) {
  (void)error;
  budget_free(block);
}

z_stream gzip_stream(Error *error) {
  return (z_stream){.zalloc = gzip_allocate, .zfree = gzip_release, .opaque = error};
}

bool gzip_is_packed(Span bytes) { return span_take_bytes(&bytes, "\x1f\x8b", 2); }

/* What tapes, disks, editors and DOS leave at the end of a file. */
static bool is_padding(char c) { return c == '\0' || c == '\x1a' || is_blank(c); }

static bool skip_to_next_member(z_stream *stream, Error *error) {
  Span rest = span_at((const char *)stream->next_in, stream->avail_in);
  span_take_while(&rest, is_padding);
  stream->next_in = (const Bytef *)rest.at;
  stream->avail_in = (uInt)span_length(rest);
  return span_is_empty(rest) || gzip_is_packed(rest) ||
         error_set(error, ERROR_INVALID, "'%s' follows the gzip data", span_excerpt(rest).text);
}

/* A file may have several members, one after another. */
static bool inflate_all(z_stream *stream, size_t limit, Text *out, Error *error) {
  while (stream->avail_in > 0) {
    int status = inflateReset(stream);
    while (status == Z_OK) {
      if (!interrupt_check(error) || !array_reserve(out, TEXT_LEAST_ROOM, error)) return false;
      stream->next_out = (Bytef *)out->items + out->count;
      stream->avail_out = (uInt)text_room(out);
      status = inflate(stream, Z_NO_FLUSH);
      out->count = (size_t)((char *)stream->next_out - out->items);
      if (out->count > limit) return true;
    }
    if (status == Z_MEM_ERROR) return false;
    if (status != Z_STREAM_END)
      return error_set(error, ERROR_INVALID, "the gzip data is %s",
                       status == Z_BUF_ERROR ? "cut short" : "damaged");
    if (!skip_to_next_member(stream, error)) return false;
  }
  return true;
}

bool gzip_unpack(Span bytes, size_t limit, Text *out, Error *error) {
  z_stream stream = gzip_stream(error);
  stream.next_in = (const Bytef *)bytes.at;
  stream.avail_in = (uInt)span_length(bytes);
  bool done =
      inflateInit2(&stream, GZIP_WINDOW_BITS) == Z_OK && inflate_all(&stream, limit, out, error);
  inflateEnd(&stream);
  return done;
}
