/* A fixed square around the origin of a plane, on which a small chaotic pattern runs
 * faster than on tiles. Nothing has to be looked up or added, and it sleeps in much smaller pieces.
 *
 * The square is cut into upright strips, with a word for each row, and the strips into blocks of
 * about one vector. A word owns its middle bits. The two at each end always repeat the cells of the
 * strips beside it, which is enough for two generations. Only blocks near a cell that differs from
 * two generations ago are stepped. The others hold both of their states already.
 *
 * In Generations those words hold the cells in state 1. The dying cells and their ages lie in more
 * layers, whose words have only their own bits. A block with a dying cell never sleeps.
 *
 * A field does not grow, and takes too long to make for one small run. So it is lent to one Plane
 * after another as a store, and a Plane moves to tiles when it no longer fits. */
#ifndef LIFE_ENGINE_FIELD_H
#define LIFE_ENGINE_FIELD_H

#include "engine/cells/cell.h"
#include "engine/plane/store.h"
#include "engine/rule/rule.h"

enum {
  FIELD_STRIPS = 24,
  FIELD_ROWS = 512,
  FIELD_MARGIN = 2,
  FIELD_STRIP_WIDTH = 32 - 2 * FIELD_MARGIN,
  FIELD_OWNED = ((1 << FIELD_STRIP_WIDTH) - 1) << FIELD_MARGIN,
  FIELD_STRIDE = FIELD_ROWS + 16, /* so that strips do not compete for the same lines of cache */
  FIELD_WORDS = FIELD_STRIPS * FIELD_STRIDE,
  FIELD_LEAST_BLOCK = 8, /* rows */
  FIELD_ROUND = 4,       /* generations for which the same blocks are stepped */
  FIELD_LONGEST_RUN = 24,
  FIELD_ENVELOPE_GENERATIONS = 2,
  FIELD_FIRST_DYING = 2, /* a state */
};

/* A bit for each block of a strip, from the top. */
typedef uint64_t BlockSet;

typedef struct {
  _Alignas(64) uint32_t cells[FIELD_WORDS];
  uint32_t between[FIELD_WORDS]; /* an odd generation: the last or the next */
  /* Bit b wakes blocks b and b + 1: a change is near the line between them. */
  BlockSet changed[FIELD_STRIPS];
  BlockSet occupied[FIELD_STRIPS]; /* the blocks that own a live cell */
  BlockSet stepped[FIELD_STRIPS];  /* ever; any other that is asleep holds only zeros */
  uint16_t counts[FIELD_STRIPS][FIELD_ROWS / FIELD_LEAST_BLOCK];
  int64_t population;
  int block_shift; /* a block has 2 to this power rows, to suit the kernel */
  int states;
  int dying_layers; /* 0 with two states */
  /* Layer 0 has the dying cells. The others have the bits of their states less FIELD_FIRST_DYING.
   */
  _Alignas(64) uint32_t dying[][FIELD_WORDS];
} Field;

static inline bool field_suits(const Rule *rule) {
  return (rule->kind == RULE_TWO_STATE || rule->kind == RULE_GENERATIONS) && !rule_has_b0(rule);
}

/* Empty, for a kernel whose vectors have this many words, and a rule that suits it and
 * has this many states. Free it with budget_free. */
Field *field_new(int lanes, int states, Error *error);

/* It cannot be copied, and is stepped by field_run. Cells must be put only where there is room. */
extern const StoreType field_store;

/* Whether cells may be put anywhere in the box. */
bool field_has_room(Box box);

/* Whether the activity is far enough from the edge for this many generations, and they make whole
 * rounds. */
bool field_can_run(const Field *field, int64_t generations);

/* The logic has no B0, and is the same ever since the field was empty. */
void field_run(Field *field, const Logic *logic, int64_t generations);

/* Replaces the list with the cells that are alive now, in their states, and those that are about to
 * be born, in state 0. They are in reading order. */
bool field_list_envelope(Field *field, const Logic *logic, Cells *cells, Error *error);

/* Finds the next changing block, from number `*rank` on, that has at most `most_cells` in and
 * around it, and so may hold a lone spaceship. Sets `rank` to its number and `place` to the bounds
 * of its cells. False if there is none. */
bool field_lone_activity(const Field *field, int32_t *rank, int most_cells, Box *place);

/* The cells of a word that it owns and that are not in state 0. */
static inline uint32_t field_live_at(const Field *field, int word) {
  return (field->cells[word] & FIELD_OWNED) | (field->dying_layers > 0 ? field->dying[0][word] : 0);
}

/* The blocks that the next round will step. */
static inline BlockSet field_awake(const Field *field, int strip) {
  return field->changed[strip] | field->changed[strip] << 1;
}

/* Records how many live cells a block owns. */
static inline void field_set_count(Field *field, int strip, int block, int count) {
  field->population += count - field->counts[strip][block];
  field->counts[strip][block] = (uint16_t)count;
  field->occupied[strip] &= ~((BlockSet)1 << block);
  field->occupied[strip] |= (BlockSet)(count > 0) << block;
}

#endif
