/* Deciding whether a Plane has settled into objects that will never meet again. */
#ifndef LIFE_ANALYSIS_CENSUS_ASH_H
#define LIFE_ANALYSIS_CENSUS_ASH_H

#include "analysis/census/species.h"
#include "base/sets.h"

typedef struct {
  size_t species; /* or SPECIES_NONE */
  Point first;    /* its first cell, from which those of its group are counted */
} Cluster;

/* A pattern cut into clusters. It keeps its memory from one sifting to the next; zeroed, it is
 * empty. Species numbers hold until the bestiary is trimmed. */
typedef struct {
  Bestiary bestiary;
  ARRAY(Cluster) clusters;
  Grouping groups; /* the live cells of each cluster */
  Cells envelope, live;
  Sets sets;
} Ash;

typedef enum {
  ASH_SETTLED,
  ASH_WILL_MEET, /* all clusters are periodic, but a spaceship may yet hit something */
  ASH_UNCLEAR,   /* it is still active, or the span was too short to tell */
} Verdict;

typedef struct {
  int64_t span;           /* cells that come close in this many generations are one cluster */
  int64_t longest_period; /* that a cluster is given to return */
  bool thorough;          /* go on after the first cluster that does not */
} Sieve;

/* The bestiary's rule is the pattern's. The clusters are complete unless the verdict is ASH_UNCLEAR
 * and the sieve is not thorough. */
bool ash_sift(Ash *ash, const Pattern *plane, Sieve sieve, Verdict *verdict, Error *error);

/* The least common multiple of the clusters' periods, or INT64_MAX if it is more. */
int64_t ash_period(const Ash *ash);

void ash_free(Ash *ash);

#endif
