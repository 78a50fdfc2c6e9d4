/* Reading and spelling rules. */
#include "engine/rule/rule.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

enum { LONGEST_TEXT = 256 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Names are compared in lower case and by their letters and digits alone. */
static const struct {
  const char *name, *rule;
} names[] = {
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"gameoflife", "B3/S23"},
    {"conwaysgameoflife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"amoeba", "B357/S1358"},
    {"anneal", "B4678/S35678"},
    {"antilife", "B0123478/S01234678"},
    {"assimilation", "B345/S4567"},
    {"coagulations", "B378/S235678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"dotlife", "B3/S023"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"flock", "B3/S12"},
    {"fredkin", "B1357/S02468"},
    {"gnarl", "B1/S1"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"justfriends", "B2-a/S12"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"livefreeordie", "B2/S0"},
    {"longlife", "B345/S5"},
    {"lowlife", "B3/S13"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"pseudolife", "B357/S238"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"stains", "B3678/S235678"},
    {"tlife", "B3/S2-i34q"},
    {"vote", "B5678/S45678"},
    {"walledcities", "B45678/S2345"},
    {"briansbrain", "/2/3"},
    {"starwars", "345/2/4"},
};

typedef struct {
  const char *text; /* ends with a NUL */
  size_t at;
  Error *error;
} Cursor;

static int peek(const Cursor *cursor) { return (unsigned char)cursor->text[cursor->at]; }

static void skip_spaces(Cursor *cursor) {
  while (isspace(peek(cursor))) cursor->at++;
}

/* Passes the next character if it is one of these, in either case. */
static bool accept(Cursor *cursor, const char *characters) {
  if (peek(cursor) == '\0' || !strchr(characters, tolower(peek(cursor)))) return false;
  cursor->at++;
  return true;
}

/* Fails, pointing at the character under the cursor. */
PRINTF_LIKE(2) static bool reject(const Cursor *cursor, const char *format, ...) {
  char reason[160];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  Excerpt whole = error_excerpt(cursor->text, strlen(cursor->text));
  if (peek(cursor) == '\0')
    return error_set(cursor->error, ERROR_INVALID, "rule '%s' ends too soon: %s", whole.text,
                     reason);
  return error_set(cursor->error, ERROR_INVALID, "rule '%s' is wrong at character %zu ('%s'): %s",
                   whole.text, cursor->at + 1, error_excerpt(cursor->text + cursor->at, 1).text,
                   reason);
}

static bool refuse_kind(const Cursor *cursor, const char *kind) {
  return error_set(cursor->error, ERROR_INVALID,
                   "rule '%s' is %s; only two-state rules on the eight nearest cells are supported",
                   error_excerpt(cursor->text, strlen(cursor->text)).text, kind);
}

static bool expect_end(Cursor *cursor) {
  skip_spaces(cursor);
  if (peek(cursor) == ':') return reject(cursor, "a grid suffix has no meaning here");
  return peek(cursor) == '\0' || reject(cursor, "the rule should end here");
}

/* Counts, with or without Hensel's letters: B3/S23, 23/3, B2-a/S12, B2/S34H */

static int survival_offset(void) { return MAX_TRANSITIONS / 2; }

static bool read_letters(Cursor *cursor, int count, unsigned ring, unsigned *chosen) {
  const char *letters = transition_letters(count);
  unsigned all = *letters ? (1U << strlen(letters)) - 1 : 1, given = 0;
  bool inverted = accept(cursor, "-");
  while (isalpha(peek(cursor)) && !strchr("bshv", tolower(peek(cursor)))) {
    const char *letter = strchr(letters, tolower(peek(cursor)));
    if (ring != RING_MOORE)
      return reject(cursor, "hexagonal and von Neumann rules take no letters");
    if (!*letters) return reject(cursor, "the count %d takes no letters", count);
    if (!letter) return reject(cursor, "the letters for %d neighbours are %s", count, letters);
    given |= 1U << (letter - letters);
    cursor->at++;
  }
  *chosen = inverted || given == 0 ? all & ~given : given;
  return true;
}

/* Reads one side of the slash, as isotropic births. */
static bool read_half(Cursor *cursor, unsigned ring, TransitionSet *half) {
  const Transitions *isotropic = transitions_of(FAMILY_ISOTROPIC);
  *half = 0;
  while (isdigit(peek(cursor))) {
    int count = peek(cursor) - '0', most = bits_count(ring);
    if (count > most) return reject(cursor, "a cell has at most %d neighbours", most);
    cursor->at++;
    unsigned chosen = 0;
    if (!read_letters(cursor, count, ring, &chosen)) return false;
    *half |= (TransitionSet)chosen << isotropic->first[count];
  }
  skip_spaces(cursor);
  return true;
}

typedef enum { HALF_BIRTH, HALF_SURVIVAL, HALF_UNNAMED } Half;

static Half read_half_name(Cursor *cursor) {
  skip_spaces(cursor);
  return accept(cursor, "b") ? HALF_BIRTH : accept(cursor, "s") ? HALF_SURVIVAL : HALF_UNNAMED;
}

static bool read_halves(Cursor *cursor, unsigned ring, TransitionSet *transitions) {
  TransitionSet first = 0, second = 0;
  Half first_name = read_half_name(cursor);
  if (!read_half(cursor, ring, &first)) return false;
  bool divided = accept(cursor, "/_");
  Half second_name = read_half_name(cursor);
  if (!divided && first_name == HALF_UNNAMED && second_name == HALF_UNNAMED)
    return reject(cursor, "a rule looks like B3/S23");
  if (first_name == second_name && first_name != HALF_UNNAMED) {
    cursor->at--;
    return reject(cursor, "that half of the rule was given already");
  }
  if ((divided || second_name != HALF_UNNAMED) && !read_half(cursor, ring, &second)) return false;
  bool births_first = first_name == HALF_BIRTH || second_name == HALF_SURVIVAL;
  *transitions =
      births_first ? first | second << survival_offset() : second | first << survival_offset();
  return true;
}

/* A third part is the number of states of a Generations rule. */
static bool read_states(Cursor *cursor, int *states) {
  *states = 2;
  if (!accept(cursor, "/_")) return true;
  accept(cursor, "cg");
  if (!isdigit(peek(cursor))) return reject(cursor, "a rule has only two halves");
  for (*states = 0; isdigit(peek(cursor)) && *states <= MAX_STATES; cursor->at++)
    *states = 10 * *states + peek(cursor) - '0';
  return (*states >= 2 && *states <= MAX_STATES) || reject(cursor, "a rule has 2 to 256 states");
}

static unsigned ring_named_last(const char *text) {
  size_t length = strlen(text);
  while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
  int last = length > 0 ? tolower((unsigned char)text[length - 1]) : 0;
  return last == 'h' ? RING_HEXAGONAL : last == 'v' ? RING_VON_NEUMANN : RING_MOORE;
}

/* The table that does as `table` would if the cells outside the ring were dead. */
static Table blind_outside(const Table *table, unsigned ring) {
  Table blind = {{0}};
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    bits_set(blind.words, n, bits_get(table->words, n & (ring | AT_CENTRE)));
  return blind;
}

static bool read_counts(Cursor *cursor, Rule *rule) {
  unsigned ring = ring_named_last(cursor->text);
  TransitionSet transitions = 0;
  int states = 2;
  if (!read_halves(cursor, ring, &transitions) || !read_states(cursor, &states)) return false;
  if (ring != RING_MOORE) accept(cursor, "hv");
  if (!expect_end(cursor)) return false;
  Table table = transitions_to_table(FAMILY_ISOTROPIC, transitions);
  if (ring != RING_MOORE) table = blind_outside(&table, ring);
  rule_init(rule, &table, ring, NOTATION_COUNTS);
  rule->kind = states > 2 ? RULE_GENERATIONS : RULE_TWO_STATE;
  rule->states = (uint16_t)states;
  return true;
}

static char *spell_letters(char *out, int count, unsigned chosen) {
  const char *letters = transition_letters(count);
  int total = (int)strlen(letters), given = bits_count(chosen);
  if (given >= total) return out;
  bool inverted = total - given + 1 < given;
  if (inverted) *out++ = '-';
  for (int i = 0; i < total; i++)
    if ((chosen >> i & 1) != inverted) *out++ = letters[i];
  return out;
}

/* The isotropic transitions, or for a smaller ring all those of each count that lives. */
static TransitionSet transitions_spelt(const Rule *rule) {
  if (rule->ring == RING_MOORE) return transitions_in_table(FAMILY_ISOTROPIC, &rule->table);
  Table inside = {{0}};
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    bits_set(inside.words, n, !(n & ~(rule->ring | AT_CENTRE)) && rule_lives(rule, n));
  Table whole =
      transitions_to_table(FAMILY_LIFELIKE, transitions_in_table(FAMILY_LIFELIKE, &inside));
  return transitions_in_table(FAMILY_ISOTROPIC, &whole);
}

static char *spell_half(char *out, TransitionSet half) {
  const uint8_t *first = transitions_of(FAMILY_ISOTROPIC)->first;
  for (int count = 0; count <= 8; count++) {
    unsigned chosen = (unsigned)(half >> first[count] & bits_mask(first[count + 1] - first[count]));
    if (chosen == 0) continue;
    *out++ = (char)('0' + count);
    out = spell_letters(out, count, chosen);
  }
  return out;
}

static void spell_counts(char *out, const Rule *rule) {
  TransitionSet transitions = transitions_spelt(rule);
  if (rule->kind == RULE_GENERATIONS) {
    out = spell_half(stpcpy(spell_half(out, transitions >> survival_offset()), "/"), transitions);
    out += snprintf(out, sizeof "/65535", "/%d", rule->states);
  } else {
    out = spell_half(stpcpy(out, "B"), transitions);
    out = spell_half(stpcpy(out, "/S"), transitions >> survival_offset());
  }
  if (rule->ring != RING_MOORE) *out = rule->ring == RING_HEXAGONAL ? 'H' : 'V';
}

/* MAP: the table in base 64, over the neighbourhoods inside the ring in rising order */

static unsigned next_inside(unsigned neighbourhood, unsigned ring) {
  return (neighbourhood - (ring | AT_CENTRE)) & (ring | AT_CENTRE);
}

static size_t map_digits(unsigned ring) { return (((size_t)2 << bits_count(ring)) + 5) / 6; }

static bool read_map(Cursor *cursor, Rule *rule) {
  const char *digits = cursor->text + cursor->at;
  size_t length = strspn(digits, base64);
  cursor->at += length;
  if (accept(cursor, "=")) accept(cursor, "=");
  if (isgraph(peek(cursor)) && peek(cursor) != ':') return reject(cursor, "not a digit of base 64");
  if (!expect_end(cursor)) return false;
  unsigned ring = length == map_digits(RING_HEXAGONAL)     ? RING_HEXAGONAL
                  : length == map_digits(RING_VON_NEUMANN) ? RING_VON_NEUMANN
                                                           : RING_MOORE;
  if (length != map_digits(ring))
    return error_set(cursor->error, ERROR_INVALID, "a MAP rule has 86, 22 or 6 digits, not %zu",
                     length);
  Table table = {{0}};
  for (unsigned n = 0, i = 0; i == 0 || n != 0; n = next_inside(n, ring), i++)
    bits_set(table.words, n, (strchr(base64, digits[i / 6]) - base64) >> (5 - i % 6) & 1);
  table = blind_outside(&table, ring);
  rule_init(rule, &table, ring, NOTATION_MAP);
  return true;
}

static void spell_map(char *out, const Rule *rule) {
  uint8_t values[NEIGHBOURHOODS / 6 + 1] = {0};
  for (unsigned n = 0, i = 0; i == 0 || n != 0; n = next_inside(n, rule->ring), i++)
    values[i / 6] |= (uint8_t)(rule_lives(rule, n) << (5 - i % 6));
  out = stpcpy(out, "MAP");
  for (size_t i = 0; i < map_digits(rule->ring); i++) out[i] = base64[values[i]];
}

/* Wolfram's rules, as Golly runs them: live cells stay, and each row grows from the one above */

enum { ABOVE_SHIFT = 6 };

static bool read_wolfram(Cursor *cursor, Rule *rule) {
  unsigned number = 0;
  for (; isdigit(peek(cursor)); cursor->at++) {
    number = 10 * number + (unsigned)(peek(cursor) - '0');
    if (number > 255) return reject(cursor, "Wolfram's rules end at 255");
  }
  if (!expect_end(cursor)) return false;
  Table table = {{0}};
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    bits_set(table.words, n, n & AT_CENTRE || number >> (n >> ABOVE_SHIFT) & 1);
  rule_init(rule, &table, RING_MOORE, NOTATION_WOLFRAM);
  return true;
}

static unsigned wolfram_number(const Rule *rule) {
  unsigned number = 0;
  for (unsigned above = 0; above < 8; above++)
    number |= (unsigned)rule_lives(rule, above << ABOVE_SHIFT) << above;
  return number;
}

/* Telling the notations apart */

static const char *rule_named(const char *text) {
  if (strpbrk(text, "/:")) return NULL;
  char name[LONGEST_TEXT + 1], *end = name;
  for (; *text; text++)
    if (isalnum((unsigned char)*text)) *end++ = (char)tolower((unsigned char)*text);
  *end = '\0';
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp(name, names[i].name) == 0) return names[i].rule;
  return NULL;
}

static bool looks_like_a_name(const char *text) {
  return isalpha((unsigned char)text[0]) && !strchr(text, '/') &&
         (!strchr("bBsS", text[0]) ||
          (isalpha((unsigned char)text[1]) && text[2] != '\0' && !isdigit((unsigned char)text[2])));
}

static bool read_rule(Cursor *cursor, Rule *rule) {
  skip_spaces(cursor);
  const char *start = cursor->text + cursor->at;
  bool numbered = *start && isdigit((unsigned char)start[1]);
  if (strncasecmp(start, "MAP", 3) == 0) {
    cursor->at += 3;
    return read_map(cursor, rule);
  }
  if (numbered && accept(cursor, "w")) return read_wolfram(cursor, rule);
  if (strchr(start, ',') && !strchr(start, ':') &&
      (numbered ? accept(cursor, "r0123456789") : isdigit(*start & 127)))
    return refuse_kind(cursor, "a Larger-than-Life rule");
  if (numbered && accept(cursor, "g")) return refuse_kind(cursor, "a Generations rule");
  if (looks_like_a_name(start))
    return refuse_kind(cursor, "not a known name (it may be a multi-state rule table)");
  return read_counts(cursor, rule);
}

bool rule_parse(Rule *rule, const char *text, size_t length, Error *error) {
  if (length > LONGEST_TEXT || memchr(text, '\0', length))
    return error_set(error, ERROR_INVALID, "rule '%s' is not a text of at most %d characters",
                     error_excerpt(text, length).text, LONGEST_TEXT);
  char copy[LONGEST_TEXT + 1];
  memcpy(copy, text, length);
  copy[length] = '\0';
  const char *named = rule_named(copy);
  return read_rule(&(Cursor){named ? named : copy, 0, error}, rule);
}

bool rule_parse_with_grid(Rule *rule, Topology *grid, const char *text, size_t length,
                          Error *error) {
  const char *colon = memchr(text, ':', length);
  size_t rule_length = colon ? (size_t)(colon - text) : length;
  *grid = (Topology){0};
  return rule_parse(rule, text, rule_length, error) &&
         (rule_length + 1 >= length ||
          topology_parse(grid, colon + 1, length - rule_length - 1, error));
}

const char *rule_spell_into(const Rule *rule, char room[RULE_SPELLING_ROOM]) {
  if (rule->definition) return rule->definition->name;
  memset(room, 0, RULE_SPELLING_ROOM);
  if (rule->notation == NOTATION_MAP)
    spell_map(room, rule);
  else if (rule->notation == NOTATION_WOLFRAM)
    (void)snprintf(room, RULE_SPELLING_ROOM, "W%u", wolfram_number(rule));
  else
    spell_counts(room, rule);
  return room;
}
