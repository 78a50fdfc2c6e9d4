/* What a pattern is, once its cycle is known. */
#ifndef LIFE_ANALYSIS_IDENTIFY_H
#define LIFE_ANALYSIS_IDENTIFY_H

#include "analysis/cycle.h"
#include "formats/text.h"

typedef enum { KIND_EMPTY, KIND_STILL, KIND_OSCILLATOR, KIND_SPACESHIP, KIND_UNKNOWN } Kind;

/* All but the kind and the cycle's limit hold only if the kind is known. */
typedef struct {
  Kind kind;
  Cycle cycle;
  Count least_population, most_population;
  double heat;      /* the cells that change state in a generation, on average */
  Text apgcode;     /* empty if it has none */
  const char *name; /* or NULL */
} Identity;

/* The identity starts zeroed, and its apgcode must be freed whether or not this fails. On a Board
 * there is an apgcode only for what would repeat in the same way on a Plane. */
bool identify(const Pattern *pattern, Limits limits, Identity *identity, Error *error);

#endif
