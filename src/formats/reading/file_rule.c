#include "formats/reading/file_rule.h"

/* In Golly a side of 0 is infinite, so T0,0 and P0,0 are the whole plane. */
static bool is_unbounded(Span grid) {
  if (span_is_empty(grid)) return true;
  int64_t columns = 0, rows = 0;
  return (span_take(&grid, "T") || span_take(&grid, "P")) && span_take_integer(&grid, &columns) &&
         (!span_take(&grid, ",") || span_take_integer(&grid, &rows)) && span_is_empty(grid) &&
         columns == 0 && rows == 0;
}

bool file_rule_parse(FileRule *parsed, Span text, Error *error) {
  *parsed = (FileRule){.rule = *rule_life()};
  if (span_is_empty(text)) return true;
  const char *colon = memchr(text.at, ':', span_length(text));
  Span name = span_trim((Span){text.at, colon ? colon : text.end});
  Span grid = span_trim((Span){colon ? colon + 1 : text.end, text.end});
  size_t suffix_length = strlen("History");
  if (span_length(name) > suffix_length)
    parsed->is_history = span_take(&(Span){name.end - suffix_length, name.end}, "History");
  if (parsed->is_history) name.end -= suffix_length;
  return rule_parse(&parsed->rule, name.at, span_length(name), error) &&
         (is_unbounded(grid) || topology_parse(&parsed->grid, grid.at, span_length(grid), error));
}

bool file_rule_same(Span first, Span second) {
  FileRule a, b;
  Error ignored;
  return file_rule_parse(&a, first, &ignored) && file_rule_parse(&b, second, &ignored) &&
         rule_same(&a.rule, &b.rule);
}
