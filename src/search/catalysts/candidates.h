/* Where the next catalyst may go. */
#ifndef LIFE_SEARCH_CATALYSTS_CANDIDATES_H
#define LIFE_SEARCH_CATALYSTS_CANDIDATES_H

#include "search/catalysts/place_set.h"
#include "search/catalysts/timeline.h"

typedef struct {
  Place place;
  int64_t generation; /* the last that it is known to leave as it is */
  bool needs_help;    /* it is near the pattern, but changes nothing in time unless others do too */
} Candidate;

/* Some placed catalysts, and a list of places of which every find that has those catalysts, and no
 * excluded place, has at least one. */
typedef struct {
  Timeline timeline;
  ARRAY(Candidate) candidates; /* in order of generation, with those that need help last */
  /* Every place that changes a generation up to this one is excluded or a candidate. */
  int64_t covered;
  ARRAY(Box) cone; /* working room */
} Branching;

/* Runs the timeline and lists the candidates. `chosen` is the parent's candidate that was placed
 * last, and all before it are excluded; both are NULL at the root. Adds to `excluded` the places
 * that cannot go with that catalyst, and after a failure perhaps others. */
bool branching_open(Branching *branching, const Branching *parent, const Candidate *chosen,
                    const CatalystProblem *problem, PlaceSet *excluded, Error *error);

void branching_free(Branching *branching);

#endif
