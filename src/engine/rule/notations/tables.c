/* The notations that list an outcome for each neighbourhood: MAP and Wolfram's. */
#include "engine/rule/notations/notations.h"

#include <ctype.h>
#include <stdio.h>

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* MAP: the table in base 64, over the neighbourhoods inside the ring in rising order */

static unsigned next_inside(unsigned neighbourhood, unsigned ring) {
  return (neighbourhood - (ring | AT_CENTRE)) & (ring | AT_CENTRE);
}

/* The table that does as `table` would if the cells outside the ring were dead. */
static Table blind_outside(const Table *table, unsigned ring) {
  Table blind = {{0}};
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    bits_set(blind.words, n, bits_get(table->words, n & (ring | AT_CENTRE)));
  return blind;
}

static size_t map_digits(unsigned ring) { return (((size_t)2 << bits_count(ring)) + 5) / 6; }

static unsigned ring_of_digits(size_t digits) {
  static const unsigned rings[] = {RING_MOORE, RING_HEXAGONAL, RING_VON_NEUMANN};
  for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
    if (digits == map_digits(rings[i])) return rings[i];
  return 0;
}

/* A slash is a digit too, so only the length tells whether the last one begins the states. */
static size_t count_digits(const char *digits) {
  size_t length = strspn(digits, base64);
  const char *slash = strrchr(digits, '/');
  size_t shorter = slash ? (size_t)(slash - digits) : length;
  return !ring_of_digits(length) && shorter < length && ring_of_digits(shorter) ? shorter : length;
}

bool notation_read_map(RuleCursor *cursor, Rule *rule, int *states) {
  const char *digits = cursor->text + cursor->at;
  size_t length = count_digits(digits);
  cursor->at += length;
  if (cursor_accept(cursor, "=")) cursor_accept(cursor, "=");
  if (!cursor_read_states_suffix(cursor, states)) return false;
  if (isgraph(cursor_peek(cursor)) && cursor_peek(cursor) != ':')
    return cursor_reject(cursor, "not a digit of base 64");
  if (!cursor_expect_end(cursor)) return false;
  unsigned ring = ring_of_digits(length);
  if (!ring)
    return error_set(cursor->error, ERROR_INVALID, "a MAP rule has 86, 22 or 6 digits, not %zu",
                     length);
  Table table = {{0}};
  for (unsigned n = 0, i = 0; i == 0 || n != 0; n = next_inside(n, ring), i++)
    bits_set(table.words, n, (strchr(base64, digits[i / 6]) - base64) >> (5 - i % 6) & 1);
  table = blind_outside(&table, ring);
  rule_init(rule, &table, ring, NOTATION_MAP);
  return true;
}

void notation_spell_map(char *out, const Rule *rule) {
  uint8_t values[NEIGHBOURHOODS / 6 + 1] = {0};
  for (unsigned n = 0, i = 0; i == 0 || n != 0; n = next_inside(n, rule->ring), i++)
    values[i / 6] |= (uint8_t)(rule_lives(rule, n) << (5 - i % 6));
  out = stpcpy(out, "MAP");
  for (size_t i = 0; i < map_digits(rule->ring); i++) out[i] = base64[values[i]];
}

/* Wolfram's rules, as Golly runs them: live cells stay, and each row grows from the one above */

enum { ABOVE_SHIFT = 6 };

bool notation_read_wolfram(RuleCursor *cursor, Rule *rule, int *states) {
  unsigned number = 0;
  for (; isdigit(cursor_peek(cursor)); cursor->at++) {
    number = 10 * number + (unsigned)(cursor_peek(cursor) - '0');
    if (number > 255) return cursor_reject(cursor, "Wolfram's rules end at 255");
  }
  if (!cursor_read_states_suffix(cursor, states) || !cursor_expect_end(cursor)) return false;
  Table table = {{0}};
  for (unsigned n = 0; n < NEIGHBOURHOODS; n++)
    bits_set(table.words, n, n & AT_CENTRE || number >> (n >> ABOVE_SHIFT) & 1);
  rule_init(rule, &table, RING_MOORE, NOTATION_WOLFRAM);
  return true;
}

void notation_spell_wolfram(char *out, const Rule *rule) {
  unsigned number = 0;
  for (unsigned above = 0; above < 8; above++)
    number |= (unsigned)rule_lives(rule, above << ABOVE_SHIFT) << above;
  (void)snprintf(out, sizeof "W255", "W%u", number & 255);
}
