/* The sections of a rule file. Each reader takes the lines up to the next section, and after a
 * failure the last line taken is the one at fault. */
#ifndef LIFE_FORMATS_RULES_SECTIONS_H
#define LIFE_FORMATS_RULES_SECTIONS_H

#include "engine/rule/decision/builder.h"
#include "formats/writing/writer.h"

/* As lines_next, but trims the line, skips empty ones, and stops before one that begins with @. */
bool section_next_line(Lines *lines, Span *line);

/* The line up to its first #, trimmed. */
Span section_without_comment(Span line);

/* Takes the rest of a line as the value of a setting. */
bool section_read_number(Span text, const char *setting, int64_t least, int64_t most,
                         int64_t *value, Error *error);

/* The neighbourhood that a text names, or NULL. */
const NeighbourList *section_neighbours_named(Span text);

/* Both start the builder, which the caller frees. */
bool table_section_read(Lines *lines, DecisionBuilder *builder, uint32_t *root, Error *error);
bool tree_section_read(Lines *lines, DecisionBuilder *builder, uint32_t *root, Error *error);

bool tree_section_write(Writer *writer, const Rule *rule, const char *prefix, Error *error);

/* As in Golly, a line that gives no colour of one of the states is ignored. */
void colours_section_read(Lines *lines, int states, uint32_t colours[MAX_STATES]);
void colours_section_write(Writer *writer, const Rule *rule, const char *prefix);

#endif
