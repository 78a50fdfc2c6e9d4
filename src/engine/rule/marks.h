/* Marked rules: History, Super and Investigator. Each adds states to a base rule of two states
 * without B0, whose table and ring the Rule keeps. "Near" means among the base rule's neighbours.
 * marks.c says what each state does. */
#ifndef LIFE_ENGINE_RULE_MARKS_H
#define LIFE_ENGINE_RULE_MARKS_H

#include "engine/rule/rule.h"

/* Bit s stands for state s. */
typedef uint32_t StateSet;

#define STATE(s) (1 << (s))

static inline bool state_set_has(StateSet set, int state) { return set >> state & 1; }

enum { HISTORY_STATES = 7, SUPER_STATES = 26, INVESTIGATOR_STATES = 21, MARKED_LAYERS = 5 };

/* History is the first seven states of Super. */
enum {
  HISTORY_WALL = 6,
  SUPER_ALIVE = 0x2aaaaaa,                          /* the odd states */
  SUPER_TRACKLESS = SUPER_ALIVE & ~(STATE(13) - 1), /* They die without leaving a mark. */
  SUPER_ERASED_BY_WALL = STATE(7) | STATE(8) | (STATE(SUPER_STATES) - STATE(13)),
};

enum {
  INVESTIGATOR_ALIVE = STATE(1) | STATE(2) | STATE(4) | STATE(6) | STATE(8) | STATE(10) |
                       STATE(12) | STATE(15) | STATE(16),
  INVESTIGATOR_ALIVE_FOR_BIRTH = INVESTIGATOR_ALIVE | STATE(17) | STATE(19),
  INVESTIGATOR_ALIVE_FOR_SURVIVAL = INVESTIGATOR_ALIVE | STATE(18) | STATE(20),
  INVESTIGATOR_KILLERS = STATE(2) | STATE(3) | STATE(6) | STATE(7) | STATE(14) | STATE(16),
  INVESTIGATOR_EGGS = STATE(8) | STATE(9) | STATE(12) | STATE(13) | STATE(14),
  INVESTIGATOR_CATALYSTS = STATE(15) | STATE(16), /* Near them, a birth needs a 1 nearby. */
  INVESTIGATOR_RISING =
      STATE(6) | STATE(10) | STATE(12) | STATE(19), /* Each swaps with the next. */
};

typedef struct {
  const char *suffix; /* which follows the base rule in the spelling */
  RuleKind kind;
  int states;
  StateSet alive;       /* the states that are alive in the two-state reading */
  StateSet interfering; /* Without these states, the live cells follow the base rule. */
} Marking;

enum { MARKINGS = 3 };
extern const Marking markings[MARKINGS];

/* NULL unless the rule is marked. */
const Marking *marking_of(const Rule *rule);

/* The base rule of a marked rule, and any other rule itself. */
Rule marks_base_rule(const Rule *rule);

/* As rule_next_state, for a marked rule. */
int marks_next_state(const Rule *rule, const uint8_t cells[9]);

#endif
