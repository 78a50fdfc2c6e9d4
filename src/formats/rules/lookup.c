#include "formats/rules/lookup.h"

#include "base/intern.h"
#include "engine/rule/decision/of_function.h"
#include "formats/rules/rule_file.h"
#include "formats/rules/rule_name.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Rules in memory */

typedef struct {
  const RuleDefinition *definition;
} KnownRule;

typedef ARRAY(KnownRule) KnownRules;

static KnownRules registered, bundled;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BundledRuleFinder *_Atomic bundled_finder;

void rule_set_bundled_finder(BundledRuleFinder *finder) { atomic_store(&bundled_finder, finder); }

static KnownRule *entry_named(const KnownRules *rules, const char *name) {
  for (size_t i = 0; i < rules->count; i++)
    if (strcmp(rules->items[i].definition->name, name) == 0) return &rules->items[i];
  return NULL;
}

static const RuleDefinition *recall(const KnownRules *rules, const char *name) {
  pthread_mutex_lock(&lock);
  const KnownRule *entry = entry_named(rules, name);
  const RuleDefinition *definition = entry ? entry->definition : NULL;
  pthread_mutex_unlock(&lock);
  return definition;
}

static bool remember(KnownRules *rules, const RuleDefinition *definition, Error *error) {
  pthread_mutex_lock(&lock);
  KnownRule *entry = entry_named(rules, definition->name);
  if (entry) entry->definition = definition;
  bool ok = entry || array_push(rules, (KnownRule){definition}, error);
  pthread_mutex_unlock(&lock);
  return ok;
}

bool rule_register(const Rule *rule, Error *error) {
  const char *name = rule->definition->name;
  Rule built_in;
  bool matches = false;
  if (!rule_parse(&built_in, name, strlen(name), &(Error){0}))
    return remember(&registered, rule->definition, error);
  return definition_matches_notation(rule, &built_in, &matches, error) &&
         (matches ||
          error_set(error, ERROR_INVALID, "'%s' already means the rule %s, and cannot be redefined",
                    name, rule_spell(&built_in)));
}

/* The search. Each step does nothing once the rule has been found. */

typedef struct {
  const char *name;
  const RuleDefinition *found;
  char places[700]; /* the folders that were tried, for the message */
} RuleLookup;

/* A file gives the rule its own name, whatever its @RULE line says. */
static const RuleDefinition *renamed(const RuleDefinition *definition, const char *name,
                                     Error *error) {
  if (strcmp(definition->name, name) == 0) return definition;
  RuleDefinition copy;
  memcpy(&copy, definition, sizeof copy);
  memset(copy.name, 0, sizeof copy.name);
  memcpy(copy.name, name, strlen(name) + 1);
  return intern(&copy, sizeof copy, error);
}

static bool try_folder(RuleLookup *search, Span base, const char *below, Error *error) {
  char folder[PATH_MAX], path[2 * PATH_MAX];
  if (search->found || span_is_empty(base) || span_length(base) >= sizeof folder) return true;
  (void)snprintf(folder, sizeof folder, "%.*s%s", (int)span_length(base), base.at, below);
  (void)snprintf(path, sizeof path, "%s/%s.rule", folder, search->name);
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
    size_t length = strlen(search->places);
    (void)snprintf(search->places + length, sizeof search->places - length, "%s%s",
                   length ? ", " : "", printable_name(folder).text);
    return true;
  }
  Rule rule;
  return rule_file_load(&rule, path, error) &&
         (search->found = renamed(rule.definition, search->name, error));
}

static bool try_listed_folders(RuleLookup *search, Span list, Error *error) {
  while (!span_is_empty(list)) {
    const char *colon = memchr(list.at, ':', span_length(list));
    if (!try_folder(search, (Span){list.at, colon ? colon : list.end}, "", error)) return false;
    list.at = colon ? colon + 1 : list.end;
  }
  return true;
}

static bool try_folders(RuleLookup *search, const char *folder, Error *error) {
  static const char golly[] = "/usr/local/share/golly/Rules:/usr/share/golly/Rules";
  Span home = span_of_string(getenv("HOME")), data = span_of_string(getenv("XDG_DATA_HOME"));
  bool has_data = !span_is_empty(data);
  return try_folder(search, span_of_string(folder && !*folder ? "." : folder), "", error) &&
         try_listed_folders(search, span_of_string(getenv("LIFE_RULES")), error) &&
         try_folder(search, has_data ? data : home,
                    has_data ? "/life/rules" : "/.local/share/life/rules", error) &&
         try_folder(search, home, "/.golly/Rules", error) &&
         try_listed_folders(search, span_of_string(golly), error);
}

static bool try_bundled(RuleLookup *search, Error *error) {
  if (!search->found) search->found = recall(&bundled, search->name);
  BundledRuleFinder *finder = atomic_load(&bundled_finder);
  if (search->found || !finder) return true;
  return finder(search->name, &search->found, error) &&
         (!search->found || remember(&bundled, search->found, error));
}

/* Whether a text that names nothing was more likely meant as a notation, such as B39 or W300. */
static bool resembles_notation(const char *name) {
  if (strncmp(name, "MAP", 3) == 0 || is_digit(name[0])) return true;
  return is_among(name[0], "bBsSgGrRwW") && is_digit(name[1]);
}

/* `error` says why the name is no notation. */
static bool refuse_unknown(const RuleLookup *search, Error *error) {
  if (!rule_name_check_has_table(search->name, error)) return false;
  Excerpt name = span_excerpt(span_of_string(search->name));
  Error cause = *error;
  if (!resembles_notation(search->name))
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

static bool find_without_grid(Rule *rule, Span text, const char *folder, bool *is_unknown,
                              Error *error) {
  Error as_notation;
  if (rule_parse(rule, text.at, span_length(text), &as_notation)) return true;
  RuleDefinition wanted;
  if (as_notation.kind != ERROR_INVALID ||
      !rule_name_start_definition(&wanted, span_trim(text), &(Error){0})) {
    *error = as_notation;
    return refuse_impossible_name(span_trim(text), error);
  }
  RuleLookup search = {.name = wanted.name, .found = recall(&registered, wanted.name)};
  if (!try_folders(&search, folder, error) || !try_bundled(&search, error)) return false;
  if (search.found) {
    rule_init_defined(rule, search.found);
    return true;
  }
  if (is_unknown) *is_unknown = true;
  *error = as_notation;
  return refuse_unknown(&search, error);
}

bool rule_find(Rule *rule, Topology *grid, Span text, const char *folder, bool *is_unknown,
               Error *error) {
  const char *colon = memchr(text.at, ':', span_length(text));
  Span suffix = {colon ? colon + 1 : text.end, text.end};
  if (is_unknown) *is_unknown = false;
  if (grid) *grid = (Topology){0};
  if (colon && !grid)
    return error_set(error, ERROR_INVALID, "rule '%s': a grid suffix has no meaning here",
                     span_excerpt(text).text);
  return find_without_grid(rule, (Span){text.at, colon ? colon : text.end}, folder, is_unknown,
                           error) &&
         (span_is_empty(suffix) || topology_parse(grid, suffix.at, span_length(suffix), error));
}
