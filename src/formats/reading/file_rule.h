/* A rule as files spell it, such as "B36/S23History:T30,20". */
#ifndef LIFE_FORMATS_READING_FILE_RULE_H
#define LIFE_FORMATS_READING_FILE_RULE_H

#include "engine/pattern.h"
#include "formats/text.h"

typedef struct {
  Rule rule;
  Topology grid;   /* zeroed for the whole plane */
  bool is_history; /* as LifeHistory, whose further states mark cells and where they have been */
} FileRule;

/* An empty text is B3/S23. */
bool file_rule_parse(FileRule *parsed, Span text, Error *error);

/* Whether both texts are valid and have the same transitions, whatever their grids. */
bool file_rule_same(Span first, Span second);

#endif
