#include "formats/reading/grid_row.h"

#include "base/interrupt.h"
#include "formats/reading/numeral.h"

#include <limits.h>

GridRow grid_row_of(Span line, char separator) {
  if (separator == ' ' || (separator == '|' && span_take(&line, "|"))) line = span_trim(line);
  return (GridRow){.rest = line, .separator = separator};
}

/* Word's own character set has the ellipsis at 0x85. */
static bool is_ellipsis(Span character) {
  return span_length(character) > 1 &&
         (span_is_word(character, "…") || span_is_word(character, "\xc2\x85"));
}

static bool take_character(GridRow *row, Span *cell) {
  if (row->dots == 0) {
    if (span_is_empty(row->rest)) return false;
    *cell = span_take_character(&row->rest);
    if (!is_ellipsis(*cell)) return true;
    row->dots = 3;
  }
  *cell = span_at(".", 1);
  row->dots--;
  return true;
}

static Span unquoted(Span field) {
  if (span_length(field) < 2 || !is_among(*field.at, "\"'") || field.end[-1] != *field.at)
    return field;
  return span_trim((Span){field.at + 1, field.end - 1});
}

static Span take_field(GridRow *row) {
  const char *start = row->rest.at, *end = start;
  for (bool is_quoted = false; end < row->rest.end; end++) {
    bool separates = row->separator == ' ' ? is_blank(*end) : *end == row->separator;
    if (separates && !is_quoted) break;
    if (*end == '"') is_quoted = !is_quoted;
    if (end - start > NUMERAL_LONGEST) row->rest.end = end + 1; /* It is no cell in any case. */
  }
  row->has_ended = end == row->rest.end;
  row->rest.at = row->has_ended ? end : end + 1;
  if (row->separator == ' ') span_take_while(&row->rest, is_blank);
  return unquoted(span_trim((Span){start, end}));
}

/* Nearly every field of a large sheet is one digit, which needs none of the care above. */
static bool take_lone_digit(GridRow *row, Span *cell) {
  const char *at = row->rest.at;
  if (span_length(row->rest) < 3 || !is_digit(at[0]) || at[1] != row->separator || is_blank(at[2]))
    return false;
  *cell = span_at(at, 1);
  row->rest.at += 2;
  return true;
}

bool grid_row_next(GridRow *row, Span *cell) {
  if (row->has_ended || interrupt_requested()) return false;
  if (!row->separator) {
    if (!take_character(row, cell)) return false;
  } else if (!take_lone_digit(row, cell)) {
    *cell = take_field(row);
  }
  row->taken++;
  return true;
}

int64_t grid_row_take_repeats(GridRow *row, Span cell) {
  if (span_length(cell) != 1) return 0;
  Span bytes = grid_row_bytes(row);
  const char *at = bytes.at;
  while (at < bytes.end && *at == *cell.at) at++;
  grid_row_skip(row, at - bytes.at);
  return at - bytes.at;
}

static bool is_ascii(Span text) {
  uint8_t bits = 0;
  for (const char *at = text.at; at < text.end; at++) bits |= (uint8_t)*at;
  return bits <= SCHAR_MAX;
}

int64_t grid_row_count(Span line, char separator) {
  GridRow row = grid_row_of(line, separator);
  Span bytes = grid_row_bytes(&row), cell;
  if (!separator && is_ascii(bytes)) grid_row_skip(&row, (int64_t)span_length(bytes));
  while (grid_row_next(&row, &cell)) continue;
  return row.taken;
}

Span grid_row_unwrapped(Span line) {
  Span inner = span_trim(line);
  if (!is_among(span_peek(inner), "[{]}")) return line;
  while (is_among(span_peek(inner), "[{ ")) inner.at++;
  while (!span_is_empty(inner) && is_among(inner.end[-1], "]},; ")) inner.end--;
  return span_has(inner, '[') ? line : inner;
}

int64_t grid_row_take_label(Span *line) {
  Span rest = *line;
  int64_t label = -1;
  bool is_quoted = span_take(&rest, "\"");
  if (!span_take_integer(&rest, &label) || (is_quoted && !span_take(&rest, "\""))) return -1;
  if (label < 0 || !is_among(span_peek(rest), ",;\t|: ")) return -1;
  line->at = rest.at + 1;
  return label;
}

unsigned grid_mark(Span cell) {
  static const uint16_t marks[128] = {
      ['O'] = MARK_O,       ['*'] = MARK_STAR,           ['o'] = MARK_SMALL_O, ['X'] = MARK_X,
      ['x'] = MARK_SMALL_X, ['0'] = MARK_ZERO,           [' '] = MARK_BLANK,   ['-'] = MARK_DEAD,
      ['_'] = MARK_DEAD,    ['.'] = MARK_DEAD | MARK_DOT};
  if (span_length(cell) == 1) return marks[*cell.at & 127];
  return span_is_word(cell, "·") || span_is_word(cell, "–") ? MARK_DEAD : 0;
}

/* A comma may be a decimal point if another separator is there. Digits that are no state as one
 * number are a cell each. */
static char separator_of(Span line, int states) {
  Span bare = span_trim(line);
  if (span_length(bare) > 1 && span_has_only(bare, "0123456789")) {
    int value = numeral_value(bare);
    bool is_one_state = *bare.at != '0' && value >= 0 && value < states;
    return is_one_state ? ' ' : '\0';
  }
  for (const char *separator = ";\t,|"; *separator; separator++)
    if (span_has(bare, *separator)) return *separator;
  return span_has(line, '\t') && !span_has(bare, ' ') ? '\t' : ' ';
}

/* How often 0 or 1 is a word. */
static int64_t count_bits(Span line) {
  if (!span_has(line, '0') && !span_has(line, '1')) return 0;
  int64_t count = 0;
  while (!span_is_empty(line)) {
    Span word = span_take_while(&line, is_alphanumeric);
    if (span_length(word) == 1 && is_among(*word.at, "01")) count++;
    if (!span_is_empty(line)) line.at++;
  }
  return count;
}

GridNumbers grid_numbers_of(Span line, int states) {
  line.end = line.at + min64((int64_t)span_length(line), TEXT_SLICE);
  GridNumbers numbers = {.separator = separator_of(line, states), .counts_up = true};
  GridRow row = grid_row_of(numbers.separator ? line : span_trim(line), numbers.separator);
  for (Span cell; grid_row_next(&row, &cell);) {
    if (span_is_empty(cell)) continue;
    int value = numeral_value(cell);
    if (numbers.cells == 0) {
      numbers.has_corner = row.taken == 2;
      numbers.counts_up = value == 0 || value == 1;
    } else {
      numbers.counts_up &= value == numbers.largest + 1;
    }
    numbers.cells++;
    if (value >= 0 && value < states) numbers.states++;
    if (value == NUMERAL_NONE) numbers.words++;
    if (value == 0) numbers.has_zero = true;
    if (value > numbers.largest) numbers.largest = value;
  }
  if (numbers.words > 0) numbers.bits = count_bits(line);
  return numbers;
}
