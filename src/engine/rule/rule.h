/* Two-state rules on the eight nearest cells. A Rule is a plain value. */
#ifndef LIFE_ENGINE_RULE_RULE_H
#define LIFE_ENGINE_RULE_RULE_H

#include "base/bits.h"
#include "base/error.h"
#include "engine/rule/logic.h"
#include "engine/topology.h"

/* Which neighbours count. */
enum {
  RING_MOORE = 511 ^ AT_CENTRE,
  RING_HEXAGONAL = RING_MOORE ^ AT_NE ^ AT_SW,
  RING_VON_NEUMANN = AT_N | AT_E | AT_S | AT_W,
};

/* As in Golly, a rule is spelt in the notation that it was given in. */
typedef enum { NOTATION_COUNTS, NOTATION_MAP, NOTATION_WOLFRAM } Notation;

typedef struct {
  Table table; /* the neighbourhoods whose centre lives next */
  Logic logic;
  uint8_t notation;
  uint16_t ring;
} Rule;

void rule_init(Rule *rule, const Table *table, unsigned ring, Notation notation);

/* B3/S23. */
const Rule *rule_life(void);

static inline bool rule_lives(const Rule *rule, unsigned neighbourhood) {
  return bits_get(rule->table.words, neighbourhood);
}

static inline bool rule_has_b0(const Rule *rule) { return rule_lives(rule, 0); }

/* Whether they do the same, however they are spelt. */
static inline bool rule_same(const Rule *a, const Rule *b) {
  return memcmp(&a->table, &b->table, sizeof a->table) == 0;
}

/* Whether turning a pattern this way commutes with stepping it. */
bool rule_has_symmetry(const Rule *rule, Orientation orientation);

/* Reads any notation or name, without a grid suffix. On failure `rule` is left as it was. */
bool rule_parse(Rule *rule, const char *text, size_t length, Error *error);

/* As rule_parse, but a colon and a grid suffix may follow. Without one, the surface is 0. */
bool rule_parse_with_grid(Rule *rule, Topology *grid, const char *text, size_t length,
                          Error *error);

typedef struct {
  char text[128];
} RuleText;

/* The canonical spelling, which is Golly's. */
RuleText rule_spell(const Rule *rule);

#endif
