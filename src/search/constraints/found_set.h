/* The solutions that a search has met. It sees to it that none is given twice, though several ways
 * may find it, and that a failure loses none. */
#ifndef LIFE_SEARCH_CONSTRAINTS_FOUND_SET_H
#define LIFE_SEARCH_CONSTRAINTS_FOUND_SET_H

#include "base/string_table.h"
#include "search/constraints/formula.h"
#include "search/constraints/problem.h"

typedef struct {
  const Problem *problem;
  bool distinct; /* whether one solution stands for all with its apgcode */
  StringTable known;
  enum { HOLDS_NONE, HOLDS_UNSEEN, HOLDS_NEW, HOLDS_COPY } holds;
  bool is_from_solver;
  Variables solution, least_copy; /* of the one that it holds */
  uint8_t *values; /* its values, and room for those of the one that is run forward */
} FoundSet;

/* It is zeroed but for `distinct`, and must be freed whether or not this fails. */
bool found_set_prepare(FoundSet *set, const Problem *problem, Error *error);
void found_set_free(FoundSet *set);

/* Takes the solution with these values. It must hold none. */
void found_set_hold(FoundSet *set, const uint8_t *values, bool is_from_solver);

/* Lets go of the solution that it holds, if any. If that is new, runs it forward and sets `found`
 * to its Plane. After a failure it still holds it. */
bool found_set_give(FoundSet *set, Pattern **found, Error *error);

/* Whether it knows all solutions so far. Past some thousands it keeps only what `distinct` needs
 * and what a solver finds, so from then on the backtracker must go on alone. */
bool found_set_is_complete(const FoundSet *set);

/* Rules out the known solutions from number `excluded` on, and advances that. It must hold none. */
bool found_set_exclude(FoundSet *set, Formula *formula, size_t *excluded, Error *error);

#endif
