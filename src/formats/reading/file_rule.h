/* A rule as files spell it, such as "B36/S23History:T30,20". */
#ifndef LIFE_FORMATS_READING_FILE_RULE_H
#define LIFE_FORMATS_READING_FILE_RULE_H

#include "engine/pattern.h"
#include "formats/text.h"

enum { SUPER_STATES = 26 };

typedef struct {
  Rule rule;         /* for History and Super, the rule of two states that they add marks to */
  Topology grid;     /* zeroed for the whole plane */
  int marked_states; /* HISTORY_STATES or SUPER_STATES for those, and otherwise 0 */
} FileRule;

typedef struct {
  bool keeps_marks; /* A History rule is then a rule like any other. */
} FileRuleContext;

/* An empty text is B3/S23. */
bool file_rule_parse(FileRule *parsed, Span text, const FileRuleContext *context, Error *error);

/* Whether both texts are valid and have the same transitions, whatever their grids. */
bool file_rule_same(Span first, Span second);

#endif
