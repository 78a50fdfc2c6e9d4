#include "engine/rule/transition.h"

#include "engine/geometry.h"

#include <pthread.h>

static const char *const letters[] = {"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};

/* One neighbourhood for each letter. Those of 5 to 8 neighbours are the complements of 3 to 0. */
static const uint16_t examples[5][13] = {
    {0},
    {AT_NE, AT_N},
    {AT_N | AT_NE, AT_NE | AT_SE, AT_N | AT_E, AT_N | AT_S, AT_N | AT_SE, AT_NE | AT_SW},
    {AT_N | AT_NE | AT_E, AT_NE | AT_SE | AT_SW, AT_N | AT_E | AT_S, AT_NW | AT_N | AT_NE,
     AT_N | AT_NE | AT_W, AT_N | AT_E | AT_SW, AT_N | AT_NE | AT_SE, AT_N | AT_NE | AT_SW,
     AT_N | AT_NE | AT_S, AT_N | AT_SE | AT_SW},
    {AT_N | AT_NE | AT_E | AT_SE, AT_NE | AT_SE | AT_SW | AT_NW, AT_N | AT_E | AT_S | AT_W,
     AT_N | AT_NE | AT_SE | AT_S, AT_N | AT_NE | AT_S | AT_W, AT_N | AT_NE | AT_SE | AT_W,
     AT_NW | AT_N | AT_NE | AT_SE, AT_N | AT_NE | AT_E | AT_SW, AT_N | AT_NE | AT_E | AT_S,
     AT_NW | AT_N | AT_NE | AT_S, AT_N | AT_NE | AT_SW | AT_W, AT_N | AT_NE | AT_SE | AT_SW,
     AT_N | AT_NE | AT_S | AT_SW},
};

/* Constant once built. */
static Transitions families[2];
static pthread_once_t built = PTHREAD_ONCE_INIT;

const char *transition_letters(int count) { return letters[count <= 4 ? count : 8 - count]; }

unsigned neighbourhood_turned(unsigned neighbourhood, Orientation orientation) {
  unsigned result = 0;
  for (int row = -1; row <= 1; row++) {
    for (int column = -1; column <= 1; column++) {
      Point to = point_turned((Point){row, column}, orientation);
      if (neighbourhood & neighbourhood_bit(row, column))
        result |= neighbourhood_bit((int)to.row, (int)to.column);
    }
  }
  return result;
}

/* Puts a ring of neighbours, in every orientation, into a birth and the matching survival. */
static void add_transition(Transitions *family, int birth, unsigned ring) {
  for (Orientation orientation = 0; orientation < ORIENTATIONS; orientation++) {
    for (int alive = 0; alive <= 1; alive++) {
      unsigned neighbourhood = neighbourhood_turned(ring, orientation) | (alive ? AT_CENTRE : 0);
      int transition = birth + alive * family->count / 2;
      family->of[neighbourhood] = (uint8_t)transition;
      bits_set(family->members[transition].words, neighbourhood, true);
    }
  }
}

static void build(void) {
  Transitions *lifelike = &families[FAMILY_LIFELIKE], *isotropic = &families[FAMILY_ISOTROPIC];
  lifelike->count = 18;
  isotropic->count = MAX_TRANSITIONS;
  for (int count = 0, birth = 0; count <= 8; count++) {
    int kinds = (int)max64(1, (int64_t)strlen(transition_letters(count)));
    for (int i = 0; i < kinds; i++) {
      unsigned ring = count <= 4 ? examples[count][i] : examples[8 - count][i] ^ 511U ^ AT_CENTRE;
      add_transition(lifelike, count, ring);
      add_transition(isotropic, birth++, ring);
    }
    lifelike->first[count + 1] = (uint8_t)(count + 1);
    isotropic->first[count + 1] = (uint8_t)birth;
  }
}

const Transitions *transitions_of(Family family) {
  pthread_once(&built, build);
  return &families[family];
}

Table transitions_to_table(Family family, TransitionSet set) {
  const Transitions *transitions = transitions_of(family);
  Table table = {{0}};
  for (int t = 0; set != 0; t++, set >>= 1) {
    if (!(set & 1)) continue;
    for (int i = 0; i < NEIGHBOURHOODS / 64; i++)
      table.words[i] |= transitions->members[t].words[i];
  }
  return table;
}

TransitionSet transitions_in_table(Family family, const Table *table) {
  const Transitions *transitions = transitions_of(family);
  TransitionSet set = 0;
  for (int t = transitions->count - 1; t >= 0; t--) {
    uint64_t shared = 0;
    for (int i = 0; i < NEIGHBOURHOODS / 64; i++)
      shared |= table->words[i] & transitions->members[t].words[i];
    set = set << 1 | (shared != 0);
  }
  return set;
}

bool transitions_describe(Family family, const Table *table) {
  Table whole = transitions_to_table(family, transitions_in_table(family, table));
  return memcmp(&whole, table, sizeof whole) == 0;
}
