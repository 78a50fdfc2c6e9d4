#include "formats/reading/rle.h"

#include "formats/reading/draft_headings.h"
#include "formats/state_letters.h"

#include <inttypes.h>

/* Recognizing */

/* What forums and Markdown put before pasted code, sometimes on the same line. */
static Span without_wrapper(Span line) {
  static const char *const wrappers[] = {"Code:", "Select all", "[code]", "<pre>", "```", "`"};
  for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++) span_take(&line, wrappers[i]);
  return span_trim(line);
}

bool rle_is_header(Span line) {
  line = without_wrapper(line);
  if (span_take(&line, "rule")) return span_take(&line, "=");
  return (span_take(&line, "x") || span_take(&line, "y")) && span_take(&line, "=") &&
         is_among(span_peek(span_trim(line)), "-0123456789");
}

/* Text of digits, b, o and $ alone is rarely anything but RLE. With other letters it could be
 * prose, so it must then have a $, the closing ! and no spaces. */
bool rle_is_body(Span text) {
  enum { ENOUGH = 4096 };
  bool has_row_end = false, has_count = false, has_other_letter = false, has_space = false;
  char last = '\n';
  size_t length = 0;
  for (text = span_trim(text); length < span_length(text) && length < ENOUGH; length++) {
    char c = text.at[length];
    if (c == '!' || (c == '#' && last == '\n')) break;
    if (!is_alphanumeric(c) && !is_blank(c) && c != '.' && c != '$') return false;
    has_row_end |= c == '$';
    has_count |= is_digit(last) && (c == 'b' || c == 'o');
    has_other_letter |= is_letter(c) && c != 'b' && c != 'o';
    has_space |= is_blank(last) && last != '\n' && !is_blank(c);
    last = c;
  }
  bool is_closed = length < span_length(text);
  if (has_other_letter) return has_row_end && is_closed && !has_space;
  bool has_tag = memchr(text.at, 'o', length) || memchr(text.at, 'b', length);
  bool ends_in_tag = is_closed && text.at[length] == '!' && (last == 'b' || last == 'o');
  return has_count || (has_row_end && has_tag) || ends_in_tag;
}

bool rle_is_row_of_states(Span text) {
  text = span_trim(text);
  if (span_length(text) < 2 || *--text.end != '!') return false;
  for (const char *at = text.at; at < text.end; at++) {
    bool is_prefix = state_of_prefix(*at, 'p') && state_of_capital(at[1]);
    if (!is_prefix && !state_of_capital(*at) && !is_digit(*at) && !is_among(*at, ".bo"))
      return false;
  }
  return !is_digit(text.end[-1]);
}

/* The header */

typedef struct {
  Draft *draft;
  int64_t rows, columns; /* as the header claims, or 0 */
  Point corner, at;
  int64_t count; /* of the run whose letter is still to come */
  int prefix;    /* what the letter before it adds to its state */
  bool has_count, has_runs, has_ended;
} RleReader;

/* Takes "key =", and the comma or semicolon before it. */
static bool take_key(Span *line, Span *key) {
  Span rest = *line;
  if (!span_take(&rest, ",")) span_take(&rest, ";");
  span_take_while(&rest, is_blank);
  *key = span_take_while(&rest, is_letter);
  if (span_is_empty(*key) || !span_take(&rest, "=")) return false;
  *line = rest;
  return true;
}

/* A value may hold commas and spaces, so it lasts until the next key. Where runs follow on the same
 * line, it lasts until a space. A rule's name may hold a semicolon, so one with no space after it
 * is a separator only if one stood before this value's key too. */
static Span take_value(Span *line, bool before_runs, bool after_semicolon) {
  span_take_while(line, is_blank);
  Span value = {line->at, line->at}, key;
  while (!span_is_empty(*line)) {
    char c = *line->at;
    bool is_inside_word = span_length(*line) > 1 && !is_blank(line->at[1]);
    if (is_blank(c) || c == ',' || (c == ';' && (after_semicolon || !is_inside_word))) {
      if (take_key(&(Span){line->at, line->end}, &key) || (before_runs && is_blank(c))) break;
      line->at++;
      if (!before_runs) span_take_while(line, is_blank);
    } else {
      value.end = ++line->at;
    }
  }
  return value;
}

static bool take_size(Draft *draft, Span *line, int64_t *size) {
  return span_take_integer(line, size) ||
         draft_fail(draft, "x and y must be integers below 2^63, not '%s'",
                    span_excerpt(span_trim(*line)).text);
}

/* Leaves in the line what is not part of the header. */
static bool take_header(RleReader *reader, Span *line) {
  Draft *draft = reader->draft;
  bool before_runs = span_has(*line, '$') || span_has(*line, '!'), done = true;
  char separator = span_peek(*line);
  for (Span key; done && take_key(line, &key); separator = span_peek(*line)) {
    if (span_is_word(key, "x") || span_is_word(key, "y")) {
      done = take_size(draft, line, span_is_word(key, "x") ? &reader->columns : &reader->rows);
    } else {
      Span value = take_value(line, before_runs, separator == ';');
      if (span_is_word(key, "rule"))
        done = draft_set_rule(draft, value);
      else if (!span_is_word(key, "color") && !span_is_word(key, "h") && !span_is_word(key, "v"))
        done = draft_warn(draft, "'%s' in the header is ignored", span_excerpt(key).text);
    }
  }
  span_take(line, ",");
  *line = span_trim(*line);
  return done;
}

/* Gives the first line of runs, or an empty one. A header may have been wrapped over lines. */
static bool read_header(RleReader *reader, Span *line) {
  while (lines_next(&reader->draft->lines, line)) {
    *line = without_wrapper(*line);
    if (!take_header(reader, line)) return false;
    if (span_peek(*line) == '#') {
      if (!draft_read_heading(reader->draft, *line)) return false;
    } else if (!span_is_empty(*line)) {
      return true;
    }
  }
  *line = span_at("", 0);
  return true;
}

/* The runs */

static bool fail_too_far(Draft *draft) {
  return draft_fail(draft, "a run leads outside the Plane, which ends at ±2^62");
}

/* For any letter but b and o, in a rule of two states. */
static bool check_letter(Draft *draft, char letter) {
  return is_among(letter, "Axyz") ||
         draft_warn(draft, "'%c' is read as a live cell, as is every letter but 'b'", letter);
}

static bool check_prefix(RleReader *reader, char next) {
  return !reader->prefix || state_of_capital(next) ||
         draft_fail(reader->draft, "a state's first letter is followed by '%c', not by A to X",
                    next);
}

/* For any letter but b, in a rule of more states. */
static bool draw_state(RleReader *reader, Point start, int64_t count, char letter) {
  int state = letter == 'o' ? 1 : reader->prefix + state_of_capital(letter);
  reader->prefix = 0;
  if (state == 0) return draft_fail(reader->draft, "'%c' is no state of the rule", letter);
  return draft_draw_state(reader->draft, start, count, state);
}

static inline bool read_run(RleReader *reader, char tag) {
  int64_t count = reader->has_count ? reader->count : 1;
  Draft *draft = reader->draft;
  Point start = reader->at;
  reader->count = 0;
  reader->has_count = false;
  reader->has_runs = true;
  if (count == 0) return draft_fail(draft, "a run has the length 0");
  if (tag == '$') {
    reader->at.column = reader->corner.column;
    return !__builtin_add_overflow(start.row, count, &reader->at.row) || fail_too_far(draft);
  }
  if (__builtin_add_overflow(start.column, count, &reader->at.column)) return fail_too_far(draft);
  if (tag == 'b' || tag == '.') return true;
  if (draft->states > 2) return draw_state(reader, start, count, tag);
  return (tag == 'o' || check_letter(draft, tag)) && draft_draw(draft, start, count);
}

/* Takes runs up to the first character that is no part of one. */
static bool take_runs(RleReader *reader, Span *text) {
  const char *at = text->at;
  const bool has_states = reader->draft->states > 2;
  for (; at < text->end; at++) {
    char c = *at;
    if (is_digit(c)) {
      if (has_states && !check_prefix(reader, c)) return false;
      reader->has_count = true;
      if (__builtin_mul_overflow(reader->count, 10, &reader->count) ||
          __builtin_add_overflow(reader->count, c - '0', &reader->count))
        return fail_too_far(reader->draft);
    } else if (is_letter(c) || c == '$' || c == '.') {
      if (has_states && !check_prefix(reader, c)) return false;
      if (has_states && state_of_prefix(c, 'p'))
        reader->prefix = state_of_prefix(c, 'p');
      else if (!read_run(reader, c))
        return false;
    } else if (!is_blank(c)) {
      break;
    }
  }
  text->at = at;
  return true;
}

static bool read_text_after_end(Draft *draft, Span line) {
  do {
    if (embedded_rule_has_line(&draft->embedded, draft->lines.number)) continue;
    if (rle_is_header(line) || ((span_has(line, '$') || span_has(line, '!')) && rle_is_body(line)))
      return draft_note_second_pattern(draft);
    if (!draft_read_comment(draft, line)) return false;
  } while (lines_next(&draft->lines, &line));
  return true;
}

/* The text begins with something other than a run, and goes to the end of its line. */
static bool read_other(RleReader *reader, Span text) {
  Draft *draft = reader->draft;
  if (*text.at == '#') return draft_read_comment(draft, text);
  if (*text.at != '!')
    return draft_fail(draft, "unexpected '%s' in RLE",
                      span_excerpt(span_take_character(&text)).text);
  if (!check_prefix(reader, '!')) return false;
  if (reader->has_count && !draft_warn(draft, "the count before '!' is ignored")) return false;
  reader->has_ended = true;
  return read_text_after_end(draft, (Span){text.at + 1, text.end});
}

static bool read_line(RleReader *reader, Span line) {
  for (Span slice; span_take_slice(&line, &slice);) {
    if (!take_runs(reader, &slice)) return false;
    if (!span_is_empty(slice)) return read_other(reader, (Span){slice.at, line.end});
  }
  return true;
}

/* Golly lets the ! be left out, so only the header can tell that the rest is missing too. */
static bool check_missing_end(const RleReader *reader) {
  Draft *draft = reader->draft;
  uint64_t row = (uint64_t)reader->at.row - (uint64_t)reader->corner.row;
  uint64_t rows = row + (reader->at.column != reader->corner.column);
  if (reader->prefix) return draft_fail(draft, "the RLE is cut short: it ends in a state");
  if (reader->has_count || !reader->has_runs)
    return draft_fail(draft, "the RLE is cut short: it ends %s",
                      reader->has_count ? "in a count" : "before its first run");
  if (reader->rows > 0 && rows < (uint64_t)reader->rows)
    return draft_fail(
        draft, "the RLE is cut short: it ends without '!' after %" PRIu64 " of %" PRId64 " rows",
        rows, reader->rows);
  return draft_warn(draft, "the RLE ends without '!', so it may be cut short");
}

/* Releases up to 1.1 saved every Board like this. */
static bool has_header_of_board(const RleReader *reader) {
  Box grid = reader->draft->extent;
  return pattern_topology(reader->draft->pattern) && !reader->draft->has_position &&
         reader->rows == box_rows(grid) && reader->columns == box_columns(grid);
}

bool rle_read(Draft *draft) {
  RleReader reader = {.draft = draft};
  Span line;
  draft->embedded = (EmbeddedRule){.lines = draft->lines, .mark = ""};
  if (!read_header(&reader, &line) || !draft_begin(draft)) return false;
  if (has_header_of_board(&reader)) draft->cells = CELLS_LIKELY_TRUE;
  reader.at = reader.corner = draft_place(draft, reader.rows, reader.columns);
  do {
    if (!read_line(&reader, line)) return false;
  } while (!reader.has_ended && lines_next(&draft->lines, &line));
  return reader.has_ended || check_missing_end(&reader);
}
