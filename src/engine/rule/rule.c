#include "engine/rule/rule.h"

#include <pthread.h>

void rule_init(Rule *rule, const Table *table, unsigned ring, Notation notation) {
  rule->table = *table;
  rule->ring = (uint16_t)ring;
  rule->notation = (uint8_t)notation;
  logic_compile(&rule->logic, table);
}

static void init_transitions(Rule *rule, Family family, TransitionSet transitions) {
  Table table = transitions_to_table(family, transitions);
  rule_init(rule, &table, RING_MOORE, NOTATION_COUNTS);
}

bool rule_has_symmetry(const Rule *rule, Orientation orientation) {
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    if (rule_lives(rule, n) != rule_lives(rule, neighbourhood_turned(n, orientation))) return false;
  return true;
}

/* Constant once built. */
static Rule life;
static pthread_once_t built = PTHREAD_ONCE_INIT;

static void build_life(void) { init_transitions(&life, FAMILY_LIFELIKE, TRANSITIONS_LIFE); }

const Rule *rule_life(void) {
  pthread_once(&built, build_life);
  return &life;
}
