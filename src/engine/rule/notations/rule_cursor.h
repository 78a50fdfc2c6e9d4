/* A place in the text of a rule, for the readers of its notations. */
#ifndef LIFE_ENGINE_RULE_NOTATIONS_RULE_CURSOR_H
#define LIFE_ENGINE_RULE_NOTATIONS_RULE_CURSOR_H

#include "base/error.h"

typedef struct {
  const char *text; /* ends with a NUL */
  size_t at;
  Error *error;
} RuleCursor;

static inline int cursor_peek(const RuleCursor *cursor) {
  return (unsigned char)cursor->text[cursor->at];
}

void cursor_skip_spaces(RuleCursor *cursor);

/* Passes the next character if it is one of these, in either case. */
bool cursor_accept(RuleCursor *cursor, const char *characters);

/* Fails, pointing at the character under the cursor. */
bool cursor_reject(const RuleCursor *cursor, const char *format, ...) PRINTF_LIKE(2);

/* Fails unless only spaces are left. */
bool cursor_expect_end(RuleCursor *cursor);

/* Reads a number of states. */
bool cursor_read_states(RuleCursor *cursor, int *states);

/* Reads how a Generations rule ends, such as /4, /C4 or G4, if that is next. */
bool cursor_read_states_suffix(RuleCursor *cursor, int *states);

#endif
