/* How text names the states of a rule with more than two: a dot for 0, A to X for 1 to 24, and
 * after that the same capitals behind a prefix for each further 24: pA to pX, qA to qX, up to yO.
 */
#ifndef LIFE_FORMATS_STATE_LETTERS_H
#define LIFE_FORMATS_STATE_LETTERS_H

enum { STATE_CAPITALS = 24 };

typedef struct {
  char prefix; /* or NUL */
  char letter;
} StateLetters;

static inline StateLetters state_letters(int state) {
  if (state == 0) return (StateLetters){.letter = '.'};
  int round = (state - 1) / STATE_CAPITALS;
  return (StateLetters){(char)(round > 0 ? 'p' + round - 1 : '\0'),
                        (char)('A' + (state - 1) % STATE_CAPITALS)};
}

/* The state that a capital names by itself, or 0 for any other character. */
static inline int state_of_capital(char c) { return c >= 'A' && c <= 'X' ? c - 'A' + 1 : 0; }

/* What a prefix adds to that, or 0 if it is none. The first is p in RLE, and a in MCell's files. */
static inline int state_of_prefix(char c, char first) {
  enum { PREFIXES = 10 };
  return c >= first && c < first + PREFIXES ? (c - first + 1) * STATE_CAPITALS : 0;
}

#endif
