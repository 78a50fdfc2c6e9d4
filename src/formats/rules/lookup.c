#include "formats/rules/lookup.h"

#include "engine/rule/decision/of_function.h"
#include "formats/rules/rule_folders.h"
#include "formats/rules/rule_name.h"

/* The definition of a name, which the caller holds, or NULL with what was searched in vain. */
static bool search_name(FolderSearch *search, const char *name, const char *pattern_file,
                        Error *error) {
  Span folder = pattern_file ? rule_folder_of(pattern_file) : span_at("", 0);
  MeaningKind kind = MEANING_FOUND;
  const RuleDefinition *known = definition_meant_by(name, &kind);
  *search = (FolderSearch){.found = known};
  if (known && (!pattern_file || kind == MEANING_STATED)) return true;
  bool ok = rule_folders_search(search, name, folder, known != NULL, error);
  if (ok && !search->found) {
    search->found = known;
    return true;
  }
  definition_release(known);
  if (!ok || definition_give_meaning(name, search->found, MEANING_FOUND, error)) return ok;
  definition_release(search->found);
  return false;
}

/* Sets `rule` to the notation or built-in rule with the definition's name, if there is one. */
static bool is_built_in(Rule *rule, const RuleDefinition *definition) {
  return rule_parse(rule, definition->name, strlen(definition->name), &(Error){0});
}

static bool does_the_same(const RuleDefinition *definition, const Rule *built_in, bool *matches,
                          Error *error) {
  Rule defined;
  rule_init_defined(&defined, definition);
  return definition_matches_notation(&defined, built_in, matches, error);
}

bool rule_define(const RuleDefinition *definition, Error *error) {
  Rule built_in;
  bool matches = false;
  if (!is_built_in(&built_in, definition))
    return definition_give_meaning(definition->name, definition, MEANING_STATED, error);
  return does_the_same(definition, &built_in, &matches, error) &&
         (matches ||
          error_set(error, ERROR_INVALID, "'%s' already means the rule %s, and cannot be redefined",
                    definition->name, rule_spell(&built_in)));
}

/* A name is taken by a rule file that has not been read yet too, even by a broken one. */
static bool name_if_free(const RuleDefinition *definition, Error *error) {
  FolderSearch search;
  Error failure;
  if (!search_name(&search, definition->name, NULL, &failure)) {
    *error = failure;
    return failure.kind == ERROR_INVALID || failure.kind == ERROR_SYSTEM;
  }
  definition_release(search.found);
  return definition_give_meaning(definition->name, definition, MEANING_FOUND, error);
}

bool rule_adopt(Rule *rule, const RuleDefinition *definition, Error *error) {
  bool matches = false;
  if (is_built_in(rule, definition) ? !does_the_same(definition, rule, &matches, error)
                                    : !name_if_free(definition, error))
    return false;
  if (matches) return true;
  definition_hold(definition);
  rule_init_defined(rule, definition);
  return true;
}

/* Whether a text that names nothing was more likely meant as a notation, such as B39 or W300. */
static bool resembles_notation(const char *name) {
  if (strncmp(name, "MAP", 3) == 0 || is_digit(name[0])) return true;
  return is_among(name[0], "bBsSgGrRwW") && is_digit(name[1]);
}

/* `error` says why the name is no notation. */
static bool refuse_unknown(const char *wanted, const FolderSearch *search, Error *error) {
  if (!rule_name_check_has_table(wanted, error)) return false;
  Excerpt name = span_excerpt(span_of_string(wanted));
  if (*search->old_file.text)
    return error_set(error, ERROR_INVALID,
                     "unknown rule '%s': %s is in Golly's old form; save it as %s.rule, below the "
                     "lines @RULE %s and @TABLE (or @TREE)",
                     name.text, search->old_file.text, name.text, name.text);
  const char *extension = strrchr(wanted, '.');
  if (extension && strcmp(extension, ".rule") == 0)
    return error_set(error, ERROR_INVALID,
                     "unknown rule '%s': leave out .rule, or give the path to life.loadRule",
                     name.text);
  Error cause = *error;
  if (strchr(wanted, '~'))
    error_format(&cause, ERROR_INVALID,
                 "unknown rule '%s': a numbered name ends with the last pattern that has its rule",
                 name.text);
  else if (!resembles_notation(wanted))
    error_format(&cause, ERROR_INVALID, "unknown rule '%s': it is not built in, defined or bundled",
                 name.text);
  return error_set(error, ERROR_INVALID, "%s; there is no %s.rule in %s (LIFE_RULES adds folders)",
                   cause.message, name.text, search->places);
}

static bool is_not_digit(char c) { return !is_digit(c); }

/* `error` says why the text is no notation, which does not help if it is words or a path. */
static bool refuse_impossible_name(Span text, Error *error) {
  Span rest = text;
  span_take_while(&rest, is_not_digit);
  if (span_is_empty(text) || !span_is_empty(rest)) return false;
  return error_set(
      error, ERROR_INVALID,
      "unknown rule '%s': it is not built in, and other names have no spaces or slashes; "
      "life.loadRule reads a file by its path",
      span_excerpt(text).text);
}

/* Catagolue puts an x before the name of a rule file. */
static bool is_catagolue_name(const char *name) {
  return name[0] == 'x' && is_alphanumeric(name[1]);
}

static bool find_without_grid(Rule *rule, Span text, const char *pattern_file, Error *error) {
  Error as_notation;
  if (rule_parse(rule, text.at, span_length(text), &as_notation)) return true;
  RuleDefinition wanted;
  if (as_notation.kind != ERROR_INVALID ||
      !rule_name_start_definition(&wanted, span_trim(text), &(Error){0})) {
    *error = as_notation;
    return refuse_impossible_name(span_trim(text), error);
  }
  FolderSearch search;
  if (!search_name(&search, wanted.name, pattern_file, error)) return false;
  if (!search.found && is_catagolue_name(wanted.name)) {
    FolderSearch plain;
    if (rule_parse(rule, wanted.name + 1, strlen(wanted.name + 1), &(Error){0})) return true;
    if (!search_name(&plain, wanted.name + 1, pattern_file, error)) return false;
    search.found = plain.found;
  }
  if (search.found) {
    rule_init_defined(rule, search.found);
    return true;
  }
  *error = as_notation;
  return refuse_unknown(wanted.name, &search, error);
}

bool rule_find(Rule *rule, Topology *grid, Span text, const char *pattern_file, Error *error) {
  const char *colon = memchr(text.at, ':', span_length(text));
  Span suffix = {colon ? colon + 1 : text.end, text.end};
  if (grid) *grid = (Topology){0};
  if (colon && !grid)
    return error_set(error, ERROR_INVALID, "rule '%s': a grid suffix has no meaning here",
                     span_excerpt(text).text);
  if (!find_without_grid(rule, (Span){text.at, colon ? colon : text.end}, pattern_file, error))
    return false;
  if (span_is_empty(suffix) || topology_parse(grid, suffix.at, span_length(suffix), error))
    return true;
  definition_release(rule->definition);
  return false;
}
