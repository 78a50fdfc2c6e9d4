/* What is done with a solution, whichever way found it.
 *
 * A solution is the list of the live variables of its first generation, in rising order and
 * beginning with CELL_ALIVE. */
#ifndef LIFE_SEARCH_CONSTRAINTS_SOLUTION_H
#define LIFE_SEARCH_CONSTRAINTS_SOLUTION_H

#include "search/constraints/problem.h"

/* Replaces the list with the solution that has these values. It has room for all variables. */
void solution_of_values(Variables *solution, const Problem *problem, const uint8_t *values);

/* The solution as a Plane, after the engine has run it forward and every generation has met the
 * problem. Fills `values`, by variable, with what it saw. */
Pattern *solution_confirm(const Problem *problem, const Variables *solution, uint8_t *values,
                          Error *error);

/* Whether a Plane is a solution once it is centred in the box. If so, fills `values`. */
bool solution_fit(const Problem *problem, const Pattern *plane, uint8_t *values, bool *fits,
                  Error *error);

typedef bool SolutionVisitor(void *context, const Variables *solution, Error *error);

/* For a problem of repeats: visits each phase, orientation and position of the pattern with these
 * values that is also a solution, in any part. Those are the ones with its apgcode. Some may come
 * more than once. */
bool solution_visit_copies(const Problem *problem, const uint8_t *values, SolutionVisitor *visitor,
                           void *context, Error *error);

#endif
