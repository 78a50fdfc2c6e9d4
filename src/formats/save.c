#include "formats/save.h"

#include "formats/images/png.h"
#include "formats/images/svg.h"
#include "formats/life106.h"
#include "formats/macrocell.h"
#include "formats/plaintext.h"
#include "formats/reading/reader.h"
#include "formats/rle.h"

#include <stdio.h>

const Format save_formats[MOST_FORMATS] = {
    {.name = "rle", .extensions = {".rle"}, .write = rle_write, .has_coordinates = true},
    {.name = "cells",
     .extensions = {".cells", ".txt"},
     .write = plaintext_write,
     .has_cells_only = true},
    {.name = "life106", .extensions = {".lif"}, .write = life106_write, .has_coordinates = true},
    {.name = "mc", .extensions = {".mc"}, .write = macrocell_write},
    {.name = "png",
     .extensions = {".png"},
     .write = image_write_png,
     .is_image = true,
     .is_binary = true},
    {.name = "svg", .extensions = {".svg"}, .write = image_write_svg, .is_image = true},
};

static bool take_extension(Span *path, const char *extension) {
  size_t length = strlen(extension);
  if (span_length(*path) < length || !span_take(&(Span){path->end - length, path->end}, extension))
    return false;
  path->end -= length;
  return true;
}

const Format *save_format_for(const char *path, Error *error) {
  Span stem = span_at(path, strlen(path));
  bool compress = take_extension(&stem, ".gz");
  char known[128] = "";
  for (const Format *format = save_formats; format->name; format++) {
    if (compress && format->is_binary) continue;
    for (const char *const *extension = format->extensions; *extension; extension++) {
      if (take_extension(&stem, *extension)) return format;
      size_t used = strlen(known);
      (void)snprintf(known + used, sizeof known - used, " %s", *extension);
    }
  }
  error_format(error, ERROR_INVALID, "cannot tell a format from the name '%s'; %s one of%s",
               printable_name(path).text, compress ? "before .gz it needs" : "it must end in",
               known);
  return NULL;
}

/* With the reader's limit, so that whatever is saved can be loaded. */
static bool write_document(const Document *document, const Format *format, Writer *writer,
                           Error *error) {
  writer->limit = READER_MAX_BYTES;
  return format->write(document, writer, error) && writer_check(writer, error) &&
         writer_finish(writer, error);
}

bool save_to_memory(const Document *document, const Format *format, Writer *writer, Error *error) {
  writer_free(writer);
  bool done = write_document(document, format, writer, error);
  if (!done) writer_free(writer);
  return done;
}

bool save_to_file(const Document *document, const Format *format, const char *path, Error *error) {
  Span name = span_at(path, strlen(path));
  Writer writer = {0};
  bool done = writer_open(&writer, path, take_extension(&name, ".gz"), error) &&
              write_document(document, format, &writer, error);
  writer_free(&writer);
  return done;
}
