/* Deciding, jump by jump, whether to run streams apart.
 *
 * That takes two or three times as long where it does not help. So it is tried only when HashLife
 * has stopped gaining, the cells look like two streams, and the trial is a small share of what the
 * run would still need. It ends as soon as a jump makes more nodes than HashLife alone would. */
#ifndef LIFE_ENGINE_HASHLIFE_STREAM_CHOICE_H
#define LIFE_ENGINE_HASHLIFE_STREAM_CHOICE_H

#include "engine/hashlife/jump.h"

/* Zeroed, it knows nothing. The costs are for each generation of the last jump without streams. */
typedef struct {
  Drift drift; /* while streams are run apart */
  double seconds, nodes;
  int exponent;
  int stuck_jumps; /* jumps in a row that were longer than the last, but hardly cheaper */
  double wait;     /* the seconds to run without streams before they are considered again */
} StreamChoice;

/* As hashlife_jump, with `left` generations still to run. */
Jump stream_choice_jump(StreamChoice *choice, Tree *tree, RulePair rules, int64_t generation,
                        int exponent, int64_t left, double deadline, Error *error);

#endif
