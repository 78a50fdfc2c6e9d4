/* Finding a rule by its notation or its name. Thread-safe: all Lua states share the names.
 *
 * Notations and built-in names come first. Any other name is looked for among the registered rules;
 * as NAME.rule in the pattern file's folder, in those of LIFE_RULES, in $XDG_DATA_HOME/life/rules
 * and in Golly's; and last among the bundled rules. */
#ifndef LIFE_FORMATS_RULES_LOOKUP_H
#define LIFE_FORMATS_RULES_LOOKUP_H

#include "engine/rule/rule.h"
#include "formats/text.h"

/* A colon and a grid suffix may follow unless `grid` is NULL; without one its surface is 0.
 * `folder` is the pattern file's, or NULL. `is_unknown`, unless it is NULL, tells whether the
 * failure was that no rule has this name, rather than a broken file, a wrong grid or the like. */
bool rule_find(Rule *rule, Topology *grid, Span text, const char *folder, bool *is_unknown,
               Error *error);

/* Makes a rule that has a definition known by its name, in place of an earlier one. A notation or
 * a built-in name keeps its meaning: that is an error unless the rule does the same. */
bool rule_register(const Rule *rule, Error *error);

/* Gives the bundled rule of this name. If there is none, it succeeds and leaves NULL. */
typedef bool BundledRuleFinder(const char *name, const RuleDefinition **found, Error *error);

/* The bundled rules are written in Lua, so the binding supplies them. */
void rule_set_bundled_finder(BundledRuleFinder *finder);

#endif
