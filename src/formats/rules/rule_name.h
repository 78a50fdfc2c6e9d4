/* The names of rules that have a definition. */
#ifndef LIFE_FORMATS_RULES_RULE_NAME_H
#define LIFE_FORMATS_RULES_RULE_NAME_H

#include "engine/rule/rule.h"
#include "formats/text.h"

/* Zeroes the definition and gives it the name, if that can stand in a pattern file's header and in
 * a file's name, and is no path. */
bool rule_name_start_definition(RuleDefinition *draft, Span name, Error *error);

/* Fails with advice if Golly has this rule as a program, and so has no table for it. */
bool rule_name_check_has_table(const char *name, Error *error);

#endif
