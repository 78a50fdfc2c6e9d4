/* A problem as a formula. */
#ifndef LIFE_SEARCH_CONSTRAINTS_ENCODING_H
#define LIFE_SEARCH_CONSTRAINTS_ENCODING_H

#include "search/constraints/formula.h"
#include "search/constraints/implications.h"

/* The literal that says that a variable is alive. Solvers tend to try true first, and dead is the
 * better guess, so it is the negative one. */
static inline Literal encoding_alive(Variable variable) {
  if (variable < FIRST_VARIABLE) return variable == CELL_ALIVE ? LITERAL_TRUE : LITERAL_FALSE;
  return -(Literal)variable;
}

/* Fills a zeroed formula. It is refused at once if the budget has no room for it together with a
 * solver's copy. */
bool encode_problem(Formula *formula, const Problem *problem, const Implied *implied, Error *error);

/* Rules out the solution whose first generation has these live variables, in rising order. */
void encode_exclusion(Formula *formula, const Problem *problem, const Variables *alive);

#endif
