#include "search/constraints/implications.h"

uint32_t knowledge_at_first(const RuleUse *use) {
  uint32_t knowledge = use->parity * KNOWLEDGE_STATES;
  for (int place = 0; place < PLACES; place++)
    if (use->places[place] < FIRST_VARIABLE) knowledge += knowledge_of(place, use->places[place]);
  return knowledge;
}

enum { ALL_PLACES = (1 << PLACES) - 1 };

/* Fills in the knowledge that goes on from `knowledge` in the places below `count`, with the values
 * that each place can still take. `alive` has the live places so far. */
static void list_possible(Implied *table, const Rule *rule, int count, uint32_t knowledge,
                          unsigned alive) {
  if (count == 0) {
    bool holds = rule_lives(rule, alive % NEIGHBOURHOODS) == alive >> OUTCOME;
    table[knowledge] = holds ? alive << PLACES | (alive ^ ALL_PLACES) : 0;
    return;
  }
  int place = count - 1;
  uint32_t step = knowledge_of(place, CELL_DEAD);
  list_possible(table, rule, place, knowledge + step, alive);
  list_possible(table, rule, place, knowledge + 2 * step, alive | 1U << place);
  for (uint32_t i = knowledge; i < knowledge + step; i++)
    table[i] = table[i + step] | table[i + 2 * step];
}

/* Turns the same entries from what is possible into what is implied for the unknown places. */
static void conclude(Implied *table, int count, uint32_t knowledge, unsigned unknown) {
  if (count == 0) {
    unsigned dead = table[knowledge] & ALL_PLACES, alive = table[knowledge] >> PLACES;
    table[knowledge] =
        dead | alive ? (unknown & ~dead) << PLACES | (unknown & ~alive) : IMPLIED_CONFLICT;
    return;
  }
  int place = count - 1;
  conclude(table, place, knowledge, unknown | 1U << place);
  conclude(table, place, knowledge + knowledge_of(place, CELL_DEAD), unknown);
  conclude(table, place, knowledge + knowledge_of(place, CELL_ALIVE), unknown);
}

Implied *implications_new(const Rule *rule, Error *error) {
  Rule room[2];
  RulePair rules = rule_on_plane(rule, room);
  size_t tables = rule_strobes(rule) ? 2 : 1;
  Implied *implied = budget_alloc(tables * KNOWLEDGE_STATES * sizeof *implied, error);
  for (size_t parity = 0; implied && parity < tables; parity++) {
    Implied *table = implied + parity * KNOWLEDGE_STATES;
    list_possible(table, rule_pair_at(rules, (int64_t)parity), PLACES, 0, 0);
    conclude(table, PLACES, 0, 0);
  }
  return implied;
}
