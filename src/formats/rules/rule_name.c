#include "formats/rules/rule_name.h"

enum { LONGEST_NAME = 250 }; /* which leaves room for ".rule" in a file's name */

static bool is_in_name(char c) { return c > ' ' && c <= '~' && !is_among(c, "/\\:,"); }

static bool is_valid(Span name) {
  if (span_is_empty(name) || span_length(name) > LONGEST_NAME || *name.at == '.') return false;
  span_take_while(&name, is_in_name);
  return span_is_empty(name);
}

bool rule_name_start_definition(RuleDefinition *draft, Span name, Error *error) {
  if (!is_valid(name))
    return error_set(error, ERROR_INVALID,
                     "'%s' cannot name a rule: a name is 1 to %d characters of ASCII, without "
                     "spaces, slashes, colons, commas or a leading dot",
                     span_excerpt(name).text, LONGEST_NAME);
  memset(draft, 0, sizeof *draft);
  memcpy(draft->name, name.at, span_length(name));
  return true;
}

bool rule_name_check_has_table(const char *name, Error *error) {
  static const char *const programs[] = {"JvN29",  "JvN-29",   "Nobili32",
                                         "JvN-32", "Hutton32", "modJvN-32"};
  for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
    if (strcmp(name, programs[i]) == 0)
      return error_set(
          error, ERROR_INVALID,
          "rule '%s' is built into Golly, which has no table for it; put a %s.rule that has a "
          "@TABLE or a @TREE beside the pattern or in a folder of LIFE_RULES",
          name, name);
  return true;
}
