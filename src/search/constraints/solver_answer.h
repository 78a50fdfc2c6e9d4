/* Reads what a SAT solver prints, in the format of the SAT competitions: comments that begin with
 * "c", one line "s SATISFIABLE" or "s UNSATISFIABLE", and for the first, lines that begin with "v"
 * and list the true literals up to a 0. */
#ifndef LIFE_SEARCH_CONSTRAINTS_SOLVER_ANSWER_H
#define LIFE_SEARCH_CONSTRAINTS_SOLVER_ANSWER_H

#include "search/constraints/formula.h"

typedef enum { ANSWER_NONE, ANSWER_SATISFIABLE, ANSWER_UNSATISFIABLE } Answer;

/* Set the first two fields, and zero the rest. */
typedef struct {
  Literal variables;
  uint8_t *truths; /* zeroed, by variable; those that are listed as true become 1 */
  Answer answer;
  bool has_all_values;
  char kind;     /* the first character of this line, or 0 before it */
  char word[64]; /* the line so far, or in a line of values the literal so far */
  size_t length;
} AnswerReader;

/* Takes the next bytes, and fails at the first that do not belong in an answer. A message goes on
 * from the solver's name. */
bool answer_read(AnswerReader *reader, const char *bytes, size_t length, Error *error);

/* Fails unless the answer is complete. */
bool answer_finish(AnswerReader *reader, Error *error);

#endif
