#include "formats/writing/writer.h"

#include "base/budget.h"
#include "base/interrupt.h"
#include "formats/gzip.h"
#include "formats/writing/output_file.h"

#include <assert.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { BUFFER_SIZE = 1 << 16, GZIP_MEMORY_LEVEL = 8 };

struct Destination {
  OutputFile output;
  PrintableName name;
  bool has_output, compress;
  z_stream stream;
};

/* Opening */

static bool fail_system(const Destination *file, Error *error) {
  return interrupt_check(error) &&
         error_set(error, ERROR_SYSTEM, "cannot write %s: %s", file->name.text, strerror(errno));
}

static bool start_gzip(Destination *file, Error *error) {
  file->stream = gzip_stream(error);
  file->compress = deflateInit2(&file->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                                GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
  return file->compress;
}

static bool open_output(Destination *file, const char *path, Error *error) {
  file->has_output = true;
  return output_file_open(&file->output, path) || fail_system(file, error);
}

bool writer_open(Writer *writer, const char *path, bool compress, Error *error) {
  Destination *file = writer->file = budget_calloc(sizeof *file, error);
  if (!file) return false;
  file->name = printable_name(path);
  /* Memory comes first, so that a second attempt does not open a named pipe again. */
  bool opened = array_reserve(&writer->buffer, BUFFER_SIZE, error) &&
                (!compress || start_gzip(file, error)) && open_output(file, path, error);
  if (!opened) writer_free(writer);
  return opened;
}

/* Writing */

static bool write_all(Destination *file, Span bytes, Error *error) {
  return output_file_write(&file->output, bytes) || fail_system(file, error);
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

bool writer_finish(Writer *writer, Error *error) {
  if (writer->failed) return writer_check(writer, error);
  return !writer->file ||
         (flush_buffer(writer, true, error) &&
          (output_file_commit(&writer->file->output) || fail_system(writer->file, error)));
}

void writer_free(Writer *writer) {
  Destination *file = writer->file;
  if (file) {
    if (file->compress) deflateEnd(&file->stream);
    if (file->has_output) output_file_close(&file->output);
    budget_free(file);
  }
  array_free(&writer->buffer);
  *writer = (Writer){0};
}
