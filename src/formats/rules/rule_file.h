/* Golly's .rule files: a @RULE line with the name, a @TABLE or a @TREE, and perhaps @COLORS. */
#ifndef LIFE_FORMATS_RULES_RULE_FILE_H
#define LIFE_FORMATS_RULES_RULE_FILE_H

#include "engine/rule/rule.h"
#include "formats/writing/writer.h"

/* Reads a text that begins with @RULE, and has LF line ends. The rule has a definition, which holds
 * its name; it does not become known by that name. An error begins with `file`, unless that is
 * NULL, and the number of the line, where the text begins on `first_line`. */
bool rule_file_read(Rule *rule, Span text, const char *file, int64_t first_line, Error *error);

/* Reads a file, as rule_file_read does. A text that was read before is not compiled again. */
bool rule_file_load(Rule *rule, const char *path, Error *error);

/* Writes a rule that has a definition as @RULE, @TREE and @COLORS, with `prefix` before each line.
 * Golly reads it, and rule_file_read gives the same definition. */
bool rule_file_write(Writer *writer, const Rule *rule, const char *prefix, Error *error);

#endif
