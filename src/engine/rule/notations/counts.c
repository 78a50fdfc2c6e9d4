/* Rules that are given by counts of neighbours, of which letters pick some arrangements. */
#include "engine/rule/notations/notations.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>

enum { MOST_LETTERS = 13 };

/* For each count, a bit for each of its letters. A count without letters has bit 0. */
typedef struct {
  unsigned of[9];
} Arrangements;

static const char *letters_of(unsigned ring, int count) {
  if (ring == RING_MOORE) return transition_letters(count);
  return ring == RING_HEXAGONAL && count >= 2 && count <= 4 ? "omp" : "";
}

/* Ortho, meta or para, as 0, 1 or 2: how far apart the two odd cells out are around the ring. Of
 * three, they are all adjacent, or two are, or none. */
static int hexagonal_letter(unsigned neighbours) {
  static const unsigned around[] = {AT_N, AT_E, AT_SE, AT_S, AT_W, AT_NW};
  if (bits_count(neighbours) > 3) neighbours ^= RING_HEXAGONAL;
  int count = bits_count(neighbours), adjacent = 0, opposite = 0;
  for (int i = 0; i < 6; i++) {
    adjacent += neighbours & around[i] && neighbours & around[(i + 1) % 6];
    opposite += neighbours & around[i] && neighbours & around[(i + 3) % 6];
  }
  return count == 3 ? 2 - adjacent : count < 2 || adjacent ? 0 : opposite ? 2 : 1;
}

/* The place, among the letters of their count, of the letter for these live cells of the ring. */
static int letter_of(unsigned ring, unsigned neighbours) {
  if (ring != RING_MOORE) return ring == RING_HEXAGONAL ? hexagonal_letter(neighbours) : 0;
  const Transitions *isotropic = transitions_of(FAMILY_ISOTROPIC);
  return isotropic->of[neighbours] - isotropic->first[bits_count(neighbours)];
}

/* Surveys read and spell rules by the million, so each ring's letters are worked out once. */
typedef struct {
  Table births[9][MOST_LETTERS];      /* by count and letter, the neighbourhoods of a dead cell */
  uint16_t examples[9][MOST_LETTERS]; /* one of them */
} RingLetters;

static const unsigned rings[] = {RING_MOORE, RING_HEXAGONAL, RING_VON_NEUMANN};
static RingLetters ring_letters[3];
static pthread_once_t built = PTHREAD_ONCE_INIT;

static void build_ring_letters(void) {
  for (int i = 0; i < 3; i++) {
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
      if (n & AT_CENTRE) continue;
      int count = bits_count(n & rings[i]), letter = letter_of(rings[i], n & rings[i]);
      bits_set(ring_letters[i].births[count][letter].words, n, true);
      ring_letters[i].examples[count][letter] = (uint16_t)(n & rings[i]);
    }
  }
}

static const RingLetters *letters_in(unsigned ring) {
  pthread_once(&built, build_ring_letters);
  return &ring_letters[ring == rings[0] ? 0 : ring == rings[1] ? 1 : 2];
}

/* Reading */

/* `centre` is 0 for births, and AT_CENTRE for survivals, which lie that far on in the same word. */
static void add_half(Table *table, unsigned ring, const Arrangements *half, unsigned centre) {
  const RingLetters *letters = letters_in(ring);
  for (int count = 0; count <= 8; count++)
    for (unsigned left = half->of[count]; left != 0; left &= left - 1)
      for (int i = 0; i < NEIGHBOURHOODS / 64; i++)
        table->words[i] |= letters->births[count][bits_first(left)].words[i] << centre;
}

static bool read_letters(RuleCursor *cursor, int count, unsigned ring, unsigned *chosen) {
  const char *letters = letters_of(ring, count);
  unsigned all = *letters ? (1U << strlen(letters)) - 1 : 1, given = 0;
  bool inverted = cursor_accept(cursor, "-");
  while (isalpha(cursor_peek(cursor)) && !strchr("bsghv", tolower(cursor_peek(cursor)))) {
    const char *letter = strchr(letters, tolower(cursor_peek(cursor)));
    if (ring == RING_VON_NEUMANN) return cursor_reject(cursor, "von Neumann rules take no letters");
    if (!*letters) return cursor_reject(cursor, "the count %d takes no letters", count);
    if (!letter)
      return cursor_reject(cursor, "the letters for %d neighbours are %s", count, letters);
    given |= 1U << (letter - letters);
    cursor->at++;
  }
  *chosen |= inverted || given == 0 ? all & ~given : given;
  return true;
}

/* Reads one side of the slash. */
static bool read_half(RuleCursor *cursor, unsigned ring, Arrangements *half) {
  while (isdigit(cursor_peek(cursor))) {
    int count = cursor_peek(cursor) - '0', most = bits_count(ring);
    if (count > most) return cursor_reject(cursor, "a cell has at most %d neighbours", most);
    cursor->at++;
    if (!read_letters(cursor, count, ring, &half->of[count])) return false;
  }
  cursor_skip_spaces(cursor);
  return true;
}

typedef enum { HALF_BIRTH, HALF_SURVIVAL, HALF_UNNAMED } Half;

static Half read_half_name(RuleCursor *cursor) {
  cursor_skip_spaces(cursor);
  return cursor_accept(cursor, "b")   ? HALF_BIRTH
         : cursor_accept(cursor, "s") ? HALF_SURVIVAL
                                      : HALF_UNNAMED;
}

static bool read_halves(RuleCursor *cursor, unsigned ring, Arrangements halves[2]) {
  Arrangements first = {{0}}, second = {{0}};
  Half first_name = read_half_name(cursor);
  if (!read_half(cursor, ring, &first)) return false;
  bool divided = cursor_accept(cursor, "/_");
  Half second_name = read_half_name(cursor);
  if (!divided && first_name == HALF_UNNAMED && second_name == HALF_UNNAMED)
    return cursor_reject(cursor, "a rule looks like B3/S23");
  if (first_name == second_name && first_name != HALF_UNNAMED) {
    cursor->at--;
    return cursor_reject(cursor, "that half of the rule was given already");
  }
  if ((divided || second_name != HALF_UNNAMED) && !read_half(cursor, ring, &second)) return false;
  bool births_first = first_name == HALF_BIRTH || second_name == HALF_SURVIVAL;
  halves[HALF_BIRTH] = births_first ? first : second;
  halves[HALF_SURVIVAL] = births_first ? second : first;
  return true;
}

/* The letter of the ring comes late, but says how the rest is read. */
static unsigned ring_named_in(const char *text) {
  const char *letter = strpbrk(text, "hHvV");
  return !letter ? RING_MOORE : tolower(*letter) == 'h' ? RING_HEXAGONAL : RING_VON_NEUMANN;
}

bool notation_read_counts(RuleCursor *cursor, Rule *rule, int *states) {
  unsigned ring = ring_named_in(cursor->text);
  bool states_lead = cursor_accept(cursor, "g");
  if (states_lead && !cursor_read_states(cursor, states)) return false;
  if (states_lead) cursor_accept(cursor, "/_");
  Arrangements halves[2] = {0};
  if (!read_halves(cursor, ring, halves)) return false;
  bool ring_given = cursor_accept(cursor, "hv");
  if (!states_lead && !cursor_read_states_suffix(cursor, states)) return false;
  if (!ring_given) cursor_accept(cursor, "hv");
  if (!cursor_expect_end(cursor)) return false;
  Table table = {{0}};
  add_half(&table, ring, &halves[HALF_BIRTH], 0);
  add_half(&table, ring, &halves[HALF_SURVIVAL], AT_CENTRE);
  rule_init(rule, &table, ring, NOTATION_COUNTS);
  return true;
}

/* Spelling */

static char *spell_letters(char *out, const char *letters, unsigned chosen) {
  int total = (int)strlen(letters), given = bits_count(chosen);
  if (given >= total) return out;
  bool inverted = total - given + 1 < given;
  if (inverted) *out++ = '-';
  for (int i = 0; i < total; i++)
    if ((chosen >> i & 1) != inverted) *out++ = letters[i];
  return out;
}

/* `centre` is 0 for the births, and AT_CENTRE for the survivals. */
static char *spell_half(char *out, const Rule *rule, unsigned centre) {
  const RingLetters *ring = letters_in(rule->ring);
  for (int count = 0; count <= bits_count(rule->ring); count++) {
    const char *letters = letters_of(rule->ring, count);
    unsigned chosen = 0;
    for (int i = 0; i == 0 || (*letters && letters[i]); i++)
      chosen |= (unsigned)rule_lives(rule, ring->examples[count][i] | centre) << i;
    if (chosen == 0) continue;
    *out++ = (char)('0' + count);
    out = spell_letters(out, letters, chosen);
  }
  return out;
}

void notation_spell_counts(char *out, const Rule *rule) {
  if (rule->kind == RULE_GENERATIONS) {
    out = spell_half(stpcpy(spell_half(out, rule, AT_CENTRE), "/"), rule, 0);
    out += snprintf(out, sizeof "/65535", "/%d", rule->states);
  } else {
    out = spell_half(stpcpy(out, "B"), rule, 0);
    out = spell_half(stpcpy(out, "/S"), rule, AT_CENTRE);
  }
  if (rule->ring != RING_MOORE) *out = rule->ring == RING_HEXAGONAL ? 'H' : 'V';
}
