/* The first rounds each make a draft and shrink it, and the others go on from the best so far.
 *
 * Shrinking is a random walk. A step takes one gate, works out in which neighbourhoods it matters
 * to the output at all, and rebuilds it from other signals so that it is the same in those. Gates
 * that only it needed then fall away. A step that makes the circuit larger is sometimes taken, less
 * and less often as the round goes on. */
#include "engine/compiler/synthesis.h"

#include "engine/compiler/first_draft.h"
#include "engine/compiler/gate_search.h"

enum {
  STEPS_FOR_DRAFT = 400,
  STEPS_PER_ROUND = 1500,
  ROUNDS_PER_DRAFT = 8,     /* once each stock has had one */
  GROWTH_IN_THOUSAND = 250, /* the chance of a step that adds a gate, at the start of a round */
  MOST_GROWTH = 10,         /* in gates, over the best of the round */
  TRIES_WITH_TWO_GATES = 3,
};

typedef struct {
  Truth truths[MOST_SIGNALS];
  GateSearch search;
  Random *random;
  Netlist netlist;
  Signals usable; /* those that do not depend on the gate in hand */
} GateWalk;

/* Flips the gate's signal, and sees where the output changes. Lists the usable signals too. */
static Goal goal_of_gate(GateWalk *walk, int signal) {
  const Netlist *netlist = &walk->netlist;
  Truth flipped[MOST_SIGNALS];
  const Truth *now[MOST_SIGNALS];
  walk->usable.count = 0;
  for (int i = 0; i < netlist->count; i++) {
    Gate gate = netlist->gates[i];
    bool depends = i > signal && (now[gate.first] == &flipped[gate.first] ||
                                  now[gate.second] == &flipped[gate.second]);
    if (depends) flipped[i] = truth_of_gate(gate.kind, *now[gate.first], *now[gate.second]);
    if (i == signal) flipped[i] = truth_not(walk->truths[i]);
    now[i] = depends || i == signal ? &flipped[i] : &walk->truths[i];
    if (!depends && i != signal) walk->usable.signals[walk->usable.count++] = i;
  }
  Truth matters = truth_xor(flipped[netlist->output], walk->truths[netlist->output]);
  return (Goal){truth_and(matters, walk->truths[signal]),
                truth_without(matters, walk->truths[signal])};
}

static int any_input(GateWalk *walk, int signal) {
  Gate gate = walk->netlist.gates[signal];
  return random_below(walk->random, 2) ? gate.first : gate.second;
}

/* For an exclusive or, a signal from just below the gate is the likeliest to help. */
static Gate draw_outer_gate(GateWalk *walk, int signal) {
  static const int kinds[] = {GATE_AND, GATE_OR, GATE_BUT, GATE_XOR, GATE_XOR};
  int kind = kinds[random_below(walk->random, sizeof kinds / sizeof *kinds)];
  const Signals *inputs = &walk->search.first_inputs[kind];
  if (kind != GATE_XOR && inputs->count > 0)
    return (Gate){kind, inputs->signals[random_below(walk->random, inputs->count)], 0};
  if (random_below(walk->random, 4) == 0)
    return (Gate){GATE_XOR, walk->usable.signals[random_below(walk->random, walk->usable.count)],
                  0};
  int input = any_input(walk, signal);
  return (Gate){
      GATE_XOR,
      input >= FIRST_GATE && random_below(walk->random, 4) > 0 ? any_input(walk, input) : input, 0};
}

static bool rebuild_as_two(GateWalk *walk, int signal, const Goal *goal, Netlist *changed) {
  Gate outer[TRIES_WITH_TWO_GATES], inner;
  for (int i = 0; i < TRIES_WITH_TWO_GATES; i++) outer[i] = draw_outer_gate(walk, signal);
  for (int i = 0; i < TRIES_WITH_TWO_GATES && changed->count < MOST_SIGNALS - 1; i++) {
    Goal rest = gate_search_remainder(goal, outer[i].kind, &walk->truths[outer[i].first]);
    if (!gate_search_run(&walk->search, &rest, &inner) || inner.kind == GATE_WIRE) continue;
    outer[i].second = changed->count;
    changed->gates[changed->count++] = inner;
    changed->gates[signal] = outer[i];
    return true;
  }
  return false;
}

/* Gives a pruned netlist that does the same with one gate rebuilt, if it finds a way. */
static bool propose_step(GateWalk *walk, Netlist *proposed) {
  int signal = FIRST_GATE + random_below(walk->random, walk->netlist.count - FIRST_GATE);
  Goal goal = goal_of_gate(walk, signal);
  Netlist changed;
  Gate gate;
  netlist_copy(&changed, &walk->netlist);
  walk->search.shunned = changed.gates[signal];
  if (gate_search_run(&walk->search, &goal, &gate) &&
      (gate.kind == GATE_WIRE || random_below(walk->random, 4) > 0))
    changed.gates[signal] = gate;
  else if (!rebuild_as_two(walk, signal, &goal, &changed))
    return false;
  netlist_prune(proposed, &changed);
  return true;
}

static void shrink(Netlist *best, int steps, Random *random) {
  GateWalk walk;
  Netlist proposed;
  walk.random = walk.search.random = random;
  walk.search.truths = walk.truths;
  walk.search.usable = &walk.usable;
  netlist_copy(&walk.netlist, best);
  netlist_list_cells(walk.truths);
  netlist_simulate(best, walk.truths);
  for (int left = steps; left > 0 && walk.netlist.count > FIRST_GATE; left--) {
    if (!propose_step(&walk, &proposed)) continue;
    bool may_grow = proposed.count <= best->count + MOST_GROWTH &&
                    random_below(random, 1000) < GROWTH_IN_THOUSAND * left / steps;
    if (proposed.count > walk.netlist.count && !may_grow) continue;
    netlist_copy(&walk.netlist, &proposed);
    netlist_simulate(&proposed, walk.truths);
    if (proposed.count <= best->count) netlist_copy(best, &proposed);
  }
}

void synthesis_round(Synthesis *synthesis) {
  int round = synthesis->rounds++;
  Netlist *best = &synthesis->best, netlist;
  memset(netlist.gates, 0, FIRST_GATE * sizeof(Gate));
  if (round < DRAFT_STOCKS || round % ROUNDS_PER_DRAFT == 0 || best->count == 0) {
    int stock = (round < DRAFT_STOCKS ? round : round / ROUNDS_PER_DRAFT) % DRAFT_STOCKS;
    if (!first_draft_make(&netlist, &synthesis->table, stock, &synthesis->random)) return;
    shrink(&netlist, round < DRAFT_STOCKS ? STEPS_FOR_DRAFT : STEPS_PER_ROUND, &synthesis->random);
  } else {
    netlist_copy(&netlist, best);
    shrink(&netlist, STEPS_PER_ROUND, &synthesis->random);
  }
  if ((best->count == 0 || netlist.count <= best->count) &&
      netlist_gives(&netlist, &synthesis->table))
    netlist_copy(best, &netlist);
}
