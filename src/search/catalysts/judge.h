/* The definition of a find, followed to the letter. Every find passes through it, so the rest of
 * the search has only to lose none. */
#ifndef LIFE_SEARCH_CATALYSTS_JUDGE_H
#define LIFE_SEARCH_CATALYSTS_JUDGE_H

#include "search/catalysts/problem.h"

/* Working room. Zeroed, it is ready. */
typedef struct {
  Bitmap all, without[MAX_CATALYSTS], spare;
  Points matches;
} Judge;

/* Gives the end of the quiet stretch, or 0 if these places are no find. They lie in the window. */
bool judge_places(Judge *judge, const CatalystProblem *problem, const Place *places,
                  int64_t *generation, Error *error);

void judge_free(Judge *judge);

#endif
