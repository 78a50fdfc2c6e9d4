/* A catalyst search as its parts see it: checked, and in the forms that they work on. */
#ifndef LIFE_SEARCH_CATALYSTS_PROBLEM_H
#define LIFE_SEARCH_CATALYSTS_PROBLEM_H

#include "search/catalysts/bitmap.h"
#include "search/catalysts/catalyst_search.h"

typedef struct {
  CatalystTerms terms;
  Pattern *plane; /* the active pattern */
  Cells cells;    /* of it */
  Bitmap start;   /* likewise */
  Logic logic;    /* what the Plane's cells follow */
  CatalystTable table;
  Pattern *targets[ORIENTATIONS]; /* NULL where there is none */
} CatalystProblem;

/* The last generation in which a quiet stretch can begin. */
static inline int64_t catalyst_problem_deadline(const CatalystProblem *problem) {
  return problem->terms.generations - problem->terms.stable + 1;
}

/* Fills a zeroed problem, which must be freed even after a failure. */
bool catalyst_problem_init(CatalystProblem *problem, const CatalystQuery *query, Error *error);

/* A Plane with the catalysts, and with the active pattern if it is asked for. */
Pattern *catalyst_problem_plane(const CatalystProblem *problem, bool with_active,
                                const Place *places, int count, Error *error);

void catalyst_problem_free(CatalystProblem *problem);

#endif
