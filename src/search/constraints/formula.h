/* Clauses for a SAT solver. A literal is a variable's number from 1, or its negative. */
#ifndef LIFE_SEARCH_CONSTRAINTS_FORMULA_H
#define LIFE_SEARCH_CONSTRAINTS_FORMULA_H

#include "base/array.h"

#include <stdint.h>

typedef int32_t Literal;

/* Variable 1 is true in every formula. */
enum { LITERAL_TRUE = 1, LITERAL_FALSE = -1 };

/* Clauses are added without a check for each: the first failure is kept, and stops the rest. */
typedef struct {
  ARRAY(Literal) literals; /* each clause ends with 0 */
  size_t clauses, clause_start;
  Literal variables;
  bool is_satisfied; /* of the clause that is being added */
  bool has_failed;
  Error failure;
} Formula;

/* Makes `count` new variables, and returns the first. */
static inline Literal formula_new_variables(Formula *formula, int64_t count) {
  formula->variables += (Literal)count;
  return formula->variables - (Literal)count + 1;
}

/* Adds a literal to the current clause, or ends that with 0. The constants are worked out. */
void formula_add(Formula *formula, Literal literal);

/* Adds a clause of three literals, of which some may be LITERAL_FALSE. */
void formula_add_clause(Formula *formula, Literal a, Literal b, Literal c);

/* Whether all clauses were added. If not, the formula can only be freed. */
bool formula_check(const Formula *formula, Error *error);

/* Whether these truth values, by variable, satisfy all clauses. */
bool formula_holds(const Formula *formula, const uint8_t *truths);

/* Solvers that are given the same formula in different variants go different ways. This is the
 * literal as a variant spells it; variant 0 changes nothing. */
Literal formula_respell(const Formula *formula, int variant, Literal literal);

/* Writes a variant as DIMACS. */
bool formula_write(const Formula *formula, int variant, int descriptor, Error *error);

/* Leaves it zeroed. */
void formula_free(Formula *formula);

#endif
