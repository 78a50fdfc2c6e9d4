/* Neighbourhoods, and the classes of them that a family of rules tells apart.
 *
 * A neighbourhood is a cell and the eight around it as nine bits, in reading order from the top
 * bit down, as in MAP rules. A transition is a class of neighbourhoods that every rule of a family
 * treats alike, such as "B3" or "S2a". Births are numbered first, by count and then by letter, so
 * transition 0 is B0. */
#ifndef LIFE_ENGINE_RULE_TRANSITION_H
#define LIFE_ENGINE_RULE_TRANSITION_H

#include <stdbool.h>
#include <stdint.h>

enum {
  AT_SE = 1,
  AT_S = 2,
  AT_SW = 4,
  AT_E = 8,
  AT_CENTRE = 16,
  AT_W = 32,
  AT_NE = 64,
  AT_N = 128,
  AT_NW = 256
};
enum { NEIGHBOURHOODS = 512, MAX_TRANSITIONS = 102 };

/* The bit of the cell at an offset of -1, 0 or 1 from the centre. */
static inline unsigned neighbourhood_bit(int d_row, int d_column) {
  return 1U << (4 - 3 * d_row - d_column);
}

/* The neighbourhood, turned about its centre by an Orientation. */
unsigned neighbourhood_turned(unsigned neighbourhood, unsigned orientation);

/* A set of neighbourhoods, as a string of bits. */
typedef struct {
  uint64_t words[NEIGHBOURHOODS / 64];
} Table;

typedef enum { FAMILY_LIFELIKE, FAMILY_ISOTROPIC } Family;

/* Among the Life-like transitions: S0, and the set that is B3/S23. */
enum { FIRST_SURVIVAL = 9, TRANSITIONS_LIFE = 1 << 3 | (1 << 2 | 1 << 3) << FIRST_SURVIVAL };

typedef struct {
  int count;                      /* half are births, half survivals */
  uint8_t first[10];              /* the first birth with n neighbours; [9] is count / 2 */
  uint8_t of[NEIGHBOURHOODS];     /* each neighbourhood's transition */
  Table members[MAX_TRANSITIONS]; /* each transition's neighbourhoods */
} Transitions;

const Transitions *transitions_of(Family family);

/* Hensel's letters for a neighbour count, in the order of the transitions; "" for 0 and 8. */
const char *transition_letters(int count);

/* Bit t stands for transition t. */
__extension__ typedef unsigned __int128 TransitionSet;

static inline TransitionSet transition_bit(int transition) {
  return (TransitionSet)1 << transition;
}

/* All the neighbourhoods of these transitions. */
Table transitions_to_table(Family family, TransitionSet set);

/* The transitions that have a neighbourhood in the table. */
TransitionSet transitions_in_table(Family family, const Table *table);

/* Whether the table is made of whole transitions. */
bool transitions_describe(Family family, const Table *table);

#endif
