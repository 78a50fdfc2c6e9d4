#include "engine/hashlife/stream_choice.h"

#include "base/clock.h"

#include <math.h>

/* A longer jump is stuck if it still makes this share of the new nodes for each generation. */
#define STUCK_RATIO 0.8

/* A trial of streams takes at least so many seconds, so that looking for them is a small part of
 * it, and at most this share of the generations that are left. The next waits so many times as
 * long. */
#define SHORTEST_TRIAL 0.02
#define TRIAL_SHARE (1.0 / 8)
#define WAIT_PER_TRIAL 8.0

/* The first jump with streams has no results to build on, so it may make so many times the nodes.
 */
#define FIRST_JUMP_ALLOWANCE 2.0

/* Any may take so many times the seconds. Times are noisy, so this only ends a hopeless jump. */
#define TIME_ALLOWANCE 4.0

/* Streams that pass make ever new arrangements of the same few leaves. */
enum { STUCK_JUMPS = 2, NODES_PER_LEAF = 50 };

static void note_plain_jump(StreamChoice *choice, int exponent, double seconds, double nodes) {
  if (exponent > choice->exponent)
    choice->stuck_jumps =
        choice->nodes > 0 && nodes > STUCK_RATIO * choice->nodes ? choice->stuck_jumps + 1 : 0;
  choice->exponent = exponent;
  choice->seconds = ldexp(seconds, -exponent);
  choice->nodes = nodes;
  choice->wait -= seconds;
}

static void consider_streams(StreamChoice *choice, const Tree *tree, const Rule *rule,
                             double generations, int64_t left) {
  double trial = choice->seconds * generations;
  if (choice->stuck_jumps < STUCK_JUMPS || choice->wait > 0 || trial < SHORTEST_TRIAL ||
      generations > TRIAL_SHARE * (double)left)
    return;
  choice->drift = drift_of_streams(tree, rule);
  choice->wait = WAIT_PER_TRIAL * (drift_exists(choice->drift) ? trial : SHORTEST_TRIAL);
}

Jump stream_choice_jump(StreamChoice *choice, Tree *tree, RulePair rules, int64_t generation,
                        int exponent, int64_t left, double deadline, Error *error) {
  if (!streams_can_run(rules, exponent))
    return hashlife_jump(tree, rules, generation, exponent, (Drift){0}, deadline, error);
  double generations = ldexp(1, exponent),
         allowance = drift_exists(choice->drift) ? 1 : FIRST_JUMP_ALLOWANCE;
  if (!drift_exists(choice->drift)) consider_streams(choice, tree, rules.even, generations, left);
  bool has_streams = drift_exists(choice->drift);
  double start = clock_seconds(), nodes = (double)tree->forest->nodes.count;
  double leaves = (double)tree->forest->leaves.count;
  if (has_streams)
    deadline = fmin(deadline,
                    start + fmax(TIME_ALLOWANCE * choice->seconds * generations, SHORTEST_TRIAL));
  Jump outcome = hashlife_jump(tree, rules, generation, exponent, choice->drift, deadline, error);
  double seconds = clock_seconds() - start;
  nodes = ((double)tree->forest->nodes.count - nodes) / generations;
  if (outcome != JUMP_DONE || (has_streams && nodes > allowance * choice->nodes)) {
    choice->drift = (Drift){0};
    choice->stuck_jumps = 0;
  } else if (!has_streams) {
    note_plain_jump(choice, exponent, seconds, nodes);
    if (((double)tree->forest->leaves.count - leaves) * NODES_PER_LEAF > nodes * generations)
      choice->stuck_jumps = 0;
  }
  return outcome;
}
