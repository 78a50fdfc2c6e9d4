#include "formats/rules/rule_file.h"

#include "base/interrupt.h"
#include "formats/reading/reader.h"
#include "formats/rules/rule_name.h"
#include "formats/rules/sections.h"

#include <inttypes.h>
#include <sha2.h>
#include <unistd.h>

static bool locate(const RuleFile *outline, int64_t line, Error *error) {
  if (error->kind == ERROR_INTERRUPTED) return false;
  if (outline->file)
    error_prefix(error, "%s:%" PRId64 ": ", printable_name(outline->file).text, line);
  else
    error_prefix(error, "line %" PRId64 ": ", line);
  return false;
}

/* Finding the parts */

static bool take_heading(Span *line, const char *heading) {
  Span rest = *line;
  if (!span_take(&rest, heading) || is_alphanumeric(span_peek(rest))) return false;
  *line = rest;
  return true;
}

/* The lines up to the next heading. */
static Lines take_section(Lines *lines) {
  Lines section = *lines;
  for (Span line; section_next_line(lines, &line);) continue;
  section.rest.end = lines->rest.at;
  return section;
}

/* What stands before @RULE is a caption, and another @RULE ends the rule. */
bool rule_file_outline(RuleFile *outline, Span text, const char *file, int64_t first_line,
                       Error *error) {
  *outline = (RuleFile){.file = file};
  Lines lines = {text, first_line - 1};
  for (Span line; lines_next(&lines, &line);) {
    if (take_heading(&line, "@RULE")) {
      if (outline->line) break;
      outline->line = lines.number;
      span_take_while(&line, is_blank);
      outline->name = span_take_while(&line, is_not_blank);
    } else if (outline->line && take_heading(&line, "@COLORS")) {
      if (!rule_file_has(outline->colours)) outline->colours = take_section(&lines);
    } else if (outline->line && !rule_file_has(outline->transitions)) {
      outline->is_tree = take_heading(&line, "@TREE");
      if (outline->is_tree || take_heading(&line, "@TABLE"))
        outline->transitions = take_section(&lines);
    }
  }
  if (!interrupt_check(error)) return false;
  if (outline->line) return true;
  error_format(error, ERROR_INVALID, "a rule file begins with @RULE and the rule's name");
  return locate(outline, first_line, error);
}

bool rule_file_open(RuleFile *outline, const char *path, Text *text, Error *error) {
  Text bytes = {0}, storage = {0};
  Span decoded;
  int descriptor = reader_open(path, error);
  bool ok = descriptor >= 0 && reader_fill(descriptor, &bytes, error) &&
            reader_decode(span_of(&bytes), &storage, &decoded, error) &&
            reader_clean(&decoded, &storage, error) &&
            text_append(text, decoded.at, span_length(decoded), error);
  if (descriptor >= 0) close(descriptor);
  if (!ok && error->kind != ERROR_INTERRUPTED)
    error_prefix(error, "%s: ", printable_name(path).text);
  array_free(&bytes);
  array_free(&storage);
  return ok && rule_file_outline(outline, span_of(text), path, 1, error);
}

/* Compiling */

static void digest_parts(const RuleFile *outline, uint8_t digest[RULE_DIGEST_BYTES]) {
  const Span parts[] = {outline->name, outline->transitions.rest, outline->colours.rest};
  SHA2_CTX context;
  SHA256Init(&context);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    for (Span rest = parts[i], slice; span_take_slice(&rest, &slice);)
      SHA256Update(&context, (const uint8_t *)slice.at, span_length(slice));
    SHA256Update(&context, (const uint8_t *)(outline->is_tree ? "@TREE" : "@TABLE"), 5);
  }
  SHA256Final(digest, &context);
}

/* The lines of a table without its comments, as a string. */
static bool copy_table(Lines lines, Text *table, Error *error) {
  for (Span line; section_next_line(&lines, &line);) {
    line = section_without_comment(line);
    if (span_is_empty(line)) continue;
    if (!text_append(table, line.at, span_length(line), error) ||
        !text_append(table, "\n", 1, error))
      return false;
  }
  return text_append(table, "", 1, error);
}

/* After a failure, the last of `lines` that was taken is the one at fault. */
static const RuleDefinition *compile(const RuleFile *outline, Lines *lines, RuleDefinition *draft,
                                     Error *error) {
  DecisionBuilder builder = {0};
  Text table = {0};
  uint32_t root = 0;
  const RuleDefinition *definition = NULL;
  bool ok = outline->is_tree ? tree_section_read(lines, &builder, &root, error)
                             : table_section_read(lines, &builder, &root, error) &&
                                   copy_table(outline->transitions, &table, error);
  if (ok && rule_file_has(outline->colours))
    colours_section_read(&(Lines){outline->colours.rest, 0}, builder.states, draft->colours);
  draft->table = table.items;
  if (ok && interrupt_check(error))
    definition = decision_builder_finish(&builder, root, draft, error);
  decision_builder_free(&builder);
  array_free(&table);
  return definition;
}

static bool check_has_transitions(const RuleFile *outline, const char *name, Error *error) {
  return rule_file_has(outline->transitions) ||
         (rule_name_check_has_table(name, error) &&
          error_set(error, ERROR_INVALID, "rule '%s' has neither a @TABLE nor a @TREE", name));
}

const RuleDefinition *rule_file_compile(const RuleFile *outline, Error *error) {
  RuleDefinition draft;
  if (!rule_name_start_definition(&draft, outline->name, error) ||
      !check_has_transitions(outline, draft.name, error)) {
    locate(outline, outline->line, error);
    return NULL;
  }
  digest_parts(outline, draft.digest);
  if (!interrupt_check(error)) return NULL;
  const RuleDefinition *definition = definition_with_digest(draft.digest);
  Lines lines = outline->transitions;
  if (!definition) definition = compile(outline, &lines, &draft, error);
  if (!definition) locate(outline, lines.number, error);
  return definition;
}

/* Writing */

static void write_table(Writer *writer, const char *table, const char *prefix) {
  writer_print(writer, "%s@TABLE\n", prefix);
  Span line;
  for (Lines lines = {span_of_string(table), 0}; lines_next(&lines, &line);) {
    writer_put_string(writer, prefix);
    writer_put(writer, line.at, span_length(line));
    writer_put_string(writer, "\n");
  }
}

bool rule_file_write(Writer *writer, const Rule *rule, const char *prefix, Error *error) {
  writer_print(writer, "%s@RULE ", prefix);
  writer_put_string(writer, rule->definition->name);
  writer_put_string(writer, "\n");
  if (rule->definition->table)
    write_table(writer, rule->definition->table, prefix);
  else if (!tree_section_write(writer, rule, prefix, error))
    return false;
  colours_section_write(writer, rule, prefix);
  return interrupt_check(error) && writer_check(writer, error);
}
