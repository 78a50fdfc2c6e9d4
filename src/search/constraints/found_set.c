#include "search/constraints/found_set.h"

#include "search/constraints/encoding.h"
#include "search/constraints/solution.h"

#include <assert.h>

enum { MOST_KNOWN = 1 << 13 };

bool found_set_prepare(FoundSet *set, const Problem *problem, Error *error) {
  set->problem = problem;
  return (set->values = budget_alloc(2 * (size_t)problem->variables, error)) &&
         array_reserve(&set->solution, problem->variables, error) &&
         array_reserve(&set->least_copy, problem->variables, error);
}

void found_set_free(FoundSet *set) {
  string_table_free(&set->known);
  array_free(&set->solution);
  array_free(&set->least_copy);
  budget_free(set->values);
}

bool found_set_is_complete(const FoundSet *set) { return set->known.ends.count < MOST_KNOWN; }

static bool is_known(const FoundSet *set, const Variables *solution) {
  return string_table_find(&set->known, solution->items, solution->count * sizeof(Variable)) !=
         STRING_ABSENT;
}

static bool remember(FoundSet *set, const Variables *solution, Error *error) {
  size_t number;
  return string_table_add(&set->known, solution->items, solution->count * sizeof(Variable), &number,
                          error);
}

/* Any order would do. This one prefers the phase with the fewest cells. */
static int compare_solutions(const Variables *a, const Variables *b) {
  if (a->count != b->count) return a->count < b->count ? -1 : 1;
  return memcmp(a->items, b->items, a->count * sizeof(Variable));
}

static bool keep_least(void *context, const Variables *copy, Error *error) {
  (void)error;
  Variables *least = context;
  if (least->count == 0 || compare_solutions(copy, least) < 0) {
    memcpy(least->items, copy->items, copy->count * sizeof(Variable));
    least->count = copy->count;
  }
  return true;
}

/* Spares the solver the copies, as long as they are few. */
static bool remember_copy(void *context, const Variables *copy, Error *error) {
  FoundSet *set = context;
  return set->known.ends.count >= MOST_KNOWN / 2 || remember(set, copy, error);
}

/* The least copy stands for all. The whole search gives it as soon as it meets any of them; a part
 * gives it only if it lies in that part. */
static bool judge(FoundSet *set, Error *error) {
  bool is_new = !is_known(set, &set->solution);
  if (is_new && set->distinct) {
    set->least_copy.count = 0;
    if (!solution_visit_copies(set->problem, set->values, keep_least, &set->least_copy, error))
      return false;
    is_new = set->problem->parts > 1 ? compare_solutions(&set->solution, &set->least_copy) == 0
                                     : !is_known(set, &set->least_copy);
  }
  set->holds = is_new ? HOLDS_NEW : HOLDS_COPY;
  return true;
}

static bool remember_held(FoundSet *set, Error *error) {
  if (set->distinct && set->problem->parts == 1) {
    if (set->holds == HOLDS_COPY && !set->is_from_solver) return true;
    if (set->holds == HOLDS_NEW && !remember(set, &set->least_copy, error)) return false;
    return !set->is_from_solver ||
           (remember(set, &set->solution, error) &&
            solution_visit_copies(set->problem, set->values, remember_copy, set, error));
  }
  return !(set->is_from_solver || found_set_is_complete(set)) ||
         remember(set, &set->solution, error);
}

bool found_set_give(FoundSet *set, Pattern **found, Error *error) {
  if (set->holds == HOLDS_NONE) return true;
  if (set->holds == HOLDS_UNSEEN && !judge(set, error)) return false;
  if (!remember_held(set, error)) return false;
  if (set->holds == HOLDS_NEW) {
    const Variables *given = set->distinct ? &set->least_copy : &set->solution;
    *found = solution_confirm(set->problem, given, set->values + set->problem->variables, error);
    if (!*found) return false;
  }
  set->holds = HOLDS_NONE;
  return true;
}

void found_set_hold(FoundSet *set, const uint8_t *values, bool is_from_solver) {
  assert(set->holds == HOLDS_NONE);
  memcpy(set->values, values, set->problem->variables);
  solution_of_values(&set->solution, set->problem, set->values);
  set->holds = HOLDS_UNSEEN;
  set->is_from_solver = is_from_solver;
}

bool found_set_exclude(FoundSet *set, Formula *formula, size_t *excluded, Error *error) {
  assert(set->holds == HOLDS_NONE);
  for (; *excluded < set->known.ends.count; ++*excluded) {
    size_t length;
    const char *bytes = string_table_get(&set->known, *excluded, &length);
    memcpy(set->solution.items, bytes, length);
    set->solution.count = length / sizeof(Variable);
    encode_exclusion(formula, set->problem, &set->solution);
    if (!formula_check(formula, error)) return false;
  }
  return true;
}
