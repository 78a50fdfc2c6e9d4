#include "formats/rules/rule_file.h"

#include "base/interrupt.h"
#include "base/random.h"
#include "formats/reading/reader.h"
#include "formats/rules/rule_name.h"
#include "formats/rules/sections.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

static bool take_heading(Span *line, const char *heading) {
  Span rest = *line;
  if (!span_take(&rest, heading) || is_alphanumeric(span_peek(rest))) return false;
  *line = rest;
  return true;
}

static bool read_name(Lines *lines, RuleDefinition *draft, Error *error) {
  Span line = span_at("", 0);
  while (lines_next(lines, &line) && span_is_empty(section_without_comment(line))) continue;
  if (!interrupt_check(error)) return false;
  if (!take_heading(&line, "@RULE"))
    return error_set(error, ERROR_INVALID, "a rule file begins with @RULE and the rule's name");
  span_take_while(&line, is_blank);
  return rule_name_start_definition(draft, span_take_while(&line, is_not_blank), error);
}

/* The first table or tree counts. The colours come last, since a gradient needs the states. */
static bool read_sections(Lines *lines, DecisionBuilder *builder, Rule *rule, Error *error) {
  RuleDefinition draft;
  if (!read_name(lines, &draft, error)) return false;
  Lines colours = {span_at("", 0), 0};
  uint32_t root = DECISION_GAP;
  for (Span line; lines_next(lines, &line);) {
    if (take_heading(&line, "@RULE")) break;
    if (take_heading(&line, "@COLORS")) colours = *lines;
    if (root != DECISION_GAP) continue;
    if (take_heading(&line, "@TABLE") && !table_section_read(lines, builder, &root, error))
      return false;
    if (take_heading(&line, "@TREE") && !tree_section_read(lines, builder, &root, error))
      return false;
  }
  colours_section_read(&colours, builder->states, draft.colours);
  if (!interrupt_check(error)) return false;
  if (root != DECISION_GAP) return decision_builder_finish(builder, root, &draft, rule, error);
  return rule_name_check_has_table(draft.name, error) &&
         error_set(error, ERROR_INVALID, "rule '%s' has neither a @TABLE nor a @TREE", draft.name);
}

bool rule_file_read(Rule *rule, Span text, const char *file, int64_t first_line, Error *error) {
  Lines lines = {text, first_line - 1};
  DecisionBuilder builder = {0};
  bool ok = read_sections(&lines, &builder, rule, error);
  decision_builder_free(&builder);
  if (ok || error->kind == ERROR_INTERRUPTED) return ok;
  int64_t line = max64(lines.number, first_line);
  if (file)
    error_prefix(error, "%s:%" PRId64 ": ", printable_name(file).text, line);
  else
    error_prefix(error, "line %" PRId64 ": ", line);
  return false;
}

/* From the hash and the length of each text that was loaded to its definition. */
static Map loaded;
static pthread_mutex_t loaded_lock = PTHREAD_MUTEX_INITIALIZER;

static bool read_once(Rule *rule, Span text, const char *path, Error *error) {
  uint64_t hash = 0;
  for (Span rest = text, slice; span_take_slice(&rest, &slice);)
    hash = bits_mix_pair(hash, random_seeded(slice.at, span_length(slice)).state);
  if (!interrupt_check(error)) return false;
  const RuleDefinition *definition = NULL;
  pthread_mutex_lock(&loaded_lock);
  const uint64_t *found = map_find(&loaded, hash, span_length(text));
  if (found) memcpy((void *)&definition, found, sizeof(void *));
  pthread_mutex_unlock(&loaded_lock);
  if (definition) {
    rule_init_defined(rule, definition);
    return true;
  }
  if (!rule_file_read(rule, text, path, 1, error)) return false;
  pthread_mutex_lock(&loaded_lock);
  bool ok = map_put(&loaded, hash, span_length(text), (uintptr_t)rule->definition, error);
  pthread_mutex_unlock(&loaded_lock);
  return ok;
}

bool rule_file_load(Rule *rule, const char *path, Error *error) {
  Text bytes = {0}, storage = {0};
  Span text;
  int descriptor = reader_open(path, error);
  bool ok = descriptor >= 0 && reader_fill(descriptor, &bytes, error) &&
            reader_decode(span_of(&bytes), &storage, &text, error);
  if (descriptor >= 0) close(descriptor);
  if (!ok && error->kind != ERROR_INTERRUPTED)
    error_prefix(error, "%s: ", printable_name(path).text);
  ok = ok && read_once(rule, text, path, error);
  array_free(&bytes);
  array_free(&storage);
  return ok;
}

bool rule_file_write(Writer *writer, const Rule *rule, const char *prefix, Error *error) {
  writer_print(writer, "%s@RULE ", prefix);
  writer_put_string(writer, rule->definition->name);
  writer_put_string(writer, "\n");
  if (!tree_section_write(writer, rule, prefix, error)) return false;
  colours_section_write(writer, rule, prefix);
  return writer_check(writer, error);
}
