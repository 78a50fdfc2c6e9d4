#include "engine/rule/notations/rule_cursor.h"

#include "engine/rule/rule.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void cursor_skip_spaces(RuleCursor *cursor) {
  while (isspace(cursor_peek(cursor))) cursor->at++;
}

bool cursor_accept(RuleCursor *cursor, const char *characters) {
  if (cursor_peek(cursor) == '\0' || !strchr(characters, tolower(cursor_peek(cursor))))
    return false;
  cursor->at++;
  return true;
}

bool cursor_reject(const RuleCursor *cursor, const char *format, ...) {
  char reason[160];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  Excerpt whole = error_excerpt(cursor->text, strlen(cursor->text));
  if (cursor_peek(cursor) == '\0')
    return error_set(cursor->error, ERROR_INVALID, "rule '%s' ends too soon: %s", whole.text,
                     reason);
  return error_set(cursor->error, ERROR_INVALID, "rule '%s' is wrong at character %zu ('%s'): %s",
                   whole.text, cursor->at + 1, error_excerpt(cursor->text + cursor->at, 1).text,
                   reason);
}

bool cursor_expect_end(RuleCursor *cursor) {
  cursor_skip_spaces(cursor);
  if (cursor_peek(cursor) == ':') return cursor_reject(cursor, "a grid suffix has no meaning here");
  return cursor_peek(cursor) == '\0' || cursor_reject(cursor, "the rule should end here");
}

bool cursor_read_states(RuleCursor *cursor, int *states) {
  if (!isdigit(cursor_peek(cursor)))
    return cursor_reject(cursor, "the number of states belongs here");
  size_t start = cursor->at;
  for (*states = 0; isdigit(cursor_peek(cursor)) && *states <= MAX_STATES; cursor->at++)
    *states = 10 * *states + cursor_peek(cursor) - '0';
  if (*states >= 2 && *states <= MAX_STATES) return true;
  cursor->at = start;
  return cursor_reject(cursor, "a rule has 2 to %d states", MAX_STATES);
}

bool cursor_read_states_suffix(RuleCursor *cursor, int *states) {
  bool is_divided = cursor_accept(cursor, "/_");
  cursor_skip_spaces(cursor);
  bool is_named = cursor_accept(cursor, "cg");
  return (!is_divided && !is_named) || cursor_read_states(cursor, states);
}
