#include "formats/reading/file_rule.h"

/* In Golly a side of 0 is infinite, so T0,0 and P0,0 are the whole plane. */
static bool is_unbounded(Span grid) {
  if (span_is_empty(grid)) return true;
  int64_t columns = 0, rows = 0;
  return (span_take(&grid, "T") || span_take(&grid, "P")) && span_take_integer(&grid, &columns) &&
         (!span_take(&grid, ",") || span_take_integer(&grid, &rows)) && span_is_empty(grid) &&
         columns == 0 && rows == 0;
}

/* Reads a name such as LifeSuper, if it has this suffix after a rule of two states. */
static bool parse_marked(FileRule *parsed, Span name, const char *suffix, int states) {
  Error ignored;
  Rule base;
  if (!span_take_ending(&name, suffix) || span_is_empty(name) ||
      !rule_parse(&base, name.at, span_length(name), &ignored) || base.kind != RULE_TWO_STATE ||
      base.definition)
    return false;
  parsed->rule = base;
  parsed->marked_states = states;
  return true;
}

static bool parse_name(FileRule *parsed, Span name, const FileRuleContext *context, Error *error) {
  return (!context->keeps_marks && parse_marked(parsed, name, "History", HISTORY_STATES)) ||
         parse_marked(parsed, name, "Super", SUPER_STATES) ||
         rule_parse(&parsed->rule, name.at, span_length(name), error);
}

bool file_rule_parse(FileRule *parsed, Span text, const FileRuleContext *context, Error *error) {
  *parsed = (FileRule){.rule = *rule_life()};
  if (span_is_empty(text)) return true;
  const char *colon = memchr(text.at, ':', span_length(text));
  Span name = span_trim((Span){text.at, colon ? colon : text.end});
  Span grid = span_trim((Span){colon ? colon + 1 : text.end, text.end});
  return parse_name(parsed, name, context, error) &&
         (is_unbounded(grid) || topology_parse(&parsed->grid, grid.at, span_length(grid), error));
}

bool file_rule_same(Span first, Span second) {
  FileRule a, b;
  FileRuleContext context = {0};
  Error ignored;
  return file_rule_parse(&a, first, &context, &ignored) &&
         file_rule_parse(&b, second, &context, &ignored) && rule_same(&a.rule, &b.rule);
}
