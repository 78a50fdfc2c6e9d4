#include "formats/rules/sections.h"

#include <inttypes.h>

bool section_next_line(Lines *lines, Span *line) {
  for (Lines ahead = *lines; lines_next(&ahead, line);) {
    *line = span_trim(*line);
    if (span_peek(*line) == '@') return false;
    *lines = ahead;
    if (!span_is_empty(*line)) return true;
  }
  return false;
}

Span section_without_comment(Span line) {
  const char *comment = memchr(line.at, '#', span_length(line));
  return span_trim((Span){line.at, comment ? comment : line.end});
}

bool section_read_number(Span text, const char *setting, int64_t least, int64_t most,
                         int64_t *value, Error *error) {
  Span rest = text;
  if (span_take_integer(&rest, value) && span_is_empty(rest) && *value >= least && *value <= most)
    return true;
  return error_set(error, ERROR_INVALID, "%s must be from %" PRId64 " to %" PRId64 ", not '%s'",
                   setting, least, most, span_excerpt(span_trim(text)).text);
}

const NeighbourList *section_neighbours_named(Span text) {
  for (int i = 0; i < NEIGHBOUR_LISTS; i++) {
    Span rest = text;
    if (span_take(&rest, neighbour_lists[i].name) && span_is_empty(rest))
      return &neighbour_lists[i];
  }
  return NULL;
}
