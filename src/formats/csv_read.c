/* The text is read twice: first to check it and find the grid's size, and then to draw.
 *
 * Empty fields mean one of two things. In a grid that has a 0, they are the unused cells of a sheet
 * around the grid, and one inside it is a missing value. In a grid with no 0, they are the dead
 * cells. */
#include "base/interrupt.h"
#include "formats/csv.h"
#include "formats/reading/draft_headings.h"
#include "formats/reading/numeral.h"

#include <inttypes.h>

/* Lines and fields */

static bool is_in_word(char c) { return !is_blank(c) && !is_among(c, ",;\""); }

/* The line follows a #. #DIV/0!, #N/A and #### are cells, as is any word before other cells. */
static bool is_spreadsheet_error(Span line) {
  Span word = span_take_while(&line, is_in_word);
  if (!span_is_empty(word) && (is_among(word.end[-1], "!?#") || span_take(&word, "N/A")))
    return true;
  return is_among(span_peek(line), ",;\t\"") && (span_has(line, '0') || span_has(line, '1'));
}

/* Excel's "sep=;" and Markdown's fences count too. A spreadsheet may have quoted a comment. */
static bool is_comment(Span line) {
  span_take(&line, "\"");
  if (span_take(&line, "#")) return !is_spreadsheet_error(line);
  return span_take(&line, "!") || span_take(&line, "sep=") || span_take(&line, "```");
}

/* A comma may be a decimal point if one of the others is there. A space stands for any blanks. */
static char separator_of(Span line) {
  if (span_has(line, ';')) return ';';
  if (span_has(span_trim(line), '\t')) return '\t';
  if (span_has(line, ',')) return ',';
  return span_has(line, '\t') && !span_has(span_trim(line), ' ') ? '\t' : ' ';
}

typedef struct {
  Span rest;
  char separator;
  bool has_ended;
  int64_t number; /* of the last field taken, from 1 */
} Fields;

static Fields fields_of(Span line, char separator) {
  return (Fields){.rest = separator == ' ' ? span_trim(line) : line, .separator = separator};
}

/* Takes a field, without its quotes and the blanks around it. It ends as lines_next does. */
static bool fields_next(Fields *fields, Span *field) {
  if (fields->has_ended || interrupt_requested()) return false;
  const char *end = fields->rest.at;
  for (bool is_quoted = false; end < fields->rest.end; is_quoted ^= *end++ == '"') {
    if (!is_quoted && (fields->separator == ' ' ? is_blank(*end) : *end == fields->separator))
      break;
    if (end - fields->rest.at > NUMERAL_LONGEST) { /* It is no number, however it goes on. */
      *field = fields->rest;
      fields->number++;
      return fields->has_ended = true;
    }
  }
  *field = span_trim((Span){fields->rest.at, end});
  if (span_length(*field) >= 2 && *field->at == '"' && field->end[-1] == '"')
    *field = span_trim((Span){field->at + 1, field->end - 1});
  fields->has_ended = end == fields->rest.end;
  fields->rest.at = end + !fields->has_ended;
  if (fields->separator == ' ') span_take_while(&fields->rest, is_blank);
  fields->number++;
  return true;
}

/* Telling a grid from other text */

/* How many fields the line has, or 0 if one of them is neither empty nor a number. */
static int64_t count_numerals(Span line) {
  Fields fields = fields_of(line, separator_of(line));
  bool has_number = false;
  for (Span field; fields_next(&fields, &field);) {
    if (span_is_empty(field)) continue;
    if (numeral_value(field) == NUMERAL_NONE) return 0;
    has_number = true;
  }
  return has_number ? fields.number : 0;
}

static bool may_be_in_picture(char c) { return !is_alphanumeric(c) || is_among(c, "OoXx"); }

/* It has a live cell of plaintext, and no other letter or digit. */
static bool is_picture_row(Span line) {
  Span start = span_at(line.at, min64((int64_t)span_length(line), NUMERAL_LONGEST));
  Span marks = span_take_while(&start, may_be_in_picture);
  for (; span_is_empty(start) && !span_is_empty(marks); marks.at++)
    if (is_letter(*marks.at) || *marks.at == '*') return true;
  return false;
}

/* The first row of several numbers tells the separator. Failing that, it takes a text of single
 * numbers alone. NUL if there is no grid, as in a picture that has its size above it. */
static char find_separator(Span text) {
  char separator = '\0';
  bool has_number = false, has_text = false;
  const char *enough = span_length(text) > TEXT_SLICE ? text.at + TEXT_SLICE : text.end;
  Span line;
  for (Lines lines = {text, 0}; lines.rest.at < enough && lines_next(&lines, &line);) {
    if (is_comment(line) || span_is_empty(span_trim(line))) continue;
    if (is_picture_row(line)) return '\0';
    if (separator) continue;
    int64_t count = count_numerals(line);
    if (count > 1) separator = separator_of(line);
    has_number |= count == 1;
    has_text |= count == 0;
  }
  return (char)(separator ? separator : has_number && !has_text ? ' ' : '\0');
}

bool csv_is_grid(Span text) { return find_separator(text) != '\0'; }

/* The first reading */

typedef struct {
  Draft *draft;
  char separator;
  Box sheet;  /* all fields, counted from 0; comments and empty lines are no rows */
  Box filled; /* those that are not empty */
  bool has_zero, has_empty_field;
  int64_t numbered_rows; /* how many, from the first, begin with their own number from 0 */
} CsvReader;

static bool is_row(const CsvReader *reader, Span line) {
  return !is_comment(line) &&
         (!span_is_empty(span_trim(line)) || (reader->separator == '\t' && span_has(line, '\t')));
}

static bool check_field(Draft *draft, Span field, int64_t column, int value) {
  if (value == NUMERAL_NONE)
    return draft_fail(draft,
                      "'%s' in column %" PRId64
                      " is not a number; a grid has only states, and no heading or labels but on "
                      "lines that begin with '# '",
                      span_excerpt(field).text, column);
  if (value == NUMERAL_OTHER)
    return draft_fail(draft,
                      "%s in column %" PRId64
                      " is not a state, which is a whole number from 0 to 255; "
                      "a list of coordinates needs the first line #Life 1.06",
                      span_excerpt(field).text, column);
  return true;
}

static bool is_row_of_digits(Span line) {
  line = span_trim(line);
  Span digits = span_take_while(&line, is_digit);
  return span_is_empty(line) && span_length(digits) > 1 &&
         (*digits.at == '0' || span_length(digits) > 3);
}

static bool measure_row(CsvReader *reader, Span line, int64_t row) {
  if (is_row_of_digits(line))
    return draft_fail(reader->draft, "the cells of '%s' need commas or spaces between them",
                      span_excerpt(line).text);
  Fields fields = fields_of(line, reader->separator);
  for (Span field; fields_next(&fields, &field);) {
    reader->has_empty_field |= span_is_empty(field);
    if (span_is_empty(field)) continue;
    int value = numeral_value(field);
    if (!check_field(reader->draft, field, fields.number, value)) return false;
    reader->has_zero |= value == 0;
    reader->numbered_rows += fields.number == 1 && value == row && reader->numbered_rows == row;
    reader->filled = box_join(reader->filled, box_at(row, fields.number - 1, 1, 1));
  }
  reader->sheet = box_join(reader->sheet, box_at(row, 0, 1, fields.number));
  return true;
}

static bool measure(CsvReader *reader) {
  Draft *draft = reader->draft;
  int64_t row = 0;
  bool is_after_gap = false;
  for (Span line; lines_next(&draft->lines, &line);) {
    if (!is_row(reader, line)) {
      if (!draft_read_heading(draft, line)) return false;
      is_after_gap |= row > 0 && !is_comment(line);
      continue;
    }
    if (is_after_gap && !draft_warn(draft, "the empty line before this row is skipped"))
      return false;
    if (!measure_row(reader, line, row++)) return false;
  }
  return interrupt_check(draft->error);
}

/* The second reading */

/* As pandas writes them, or as one types them above a sheet: 0, 1, 2 and so on, or from 1. */
static bool is_row_of_column_numbers(const CsvReader *reader, Span line) {
  Fields fields = fields_of(line, reader->separator);
  int count = 0, last = 0;
  for (Span field; fields_next(&fields, &field);) {
    if (span_is_empty(field)) continue;
    int value = numeral_value(field);
    if (count++ == 0 ? value > 1 : value != last + 1) return false;
    last = value;
  }
  return count > 2;
}

static bool check_for_labels(const CsvReader *reader, Span first_row) {
  static const char advice[] = "%s; save the grid with no header and no index";
  bool has_index = reader->numbered_rows > 2 && reader->numbered_rows > reader->filled.bottom;
  bool has_header = is_row_of_column_numbers(reader, first_row);
  if (!has_index && !has_header) return true;
  const char *sign = has_header ? "this row seems to number the columns"
                                : "the first column seems to number the rows";
  return reader->draft->states == 2 ? draft_fail(reader->draft, advice, sign)
                                    : draft_warn(reader->draft, advice, sign);
}

static bool refuse_state(const CsvReader *reader, int value, int64_t column) {
  Draft *draft = reader->draft;
  return draft_fail(
      draft, "column %" PRId64 " has %d, but the rule %s has no such state; %s%s", column, value,
      span_excerpt(span_of_string(rule_spell(&draft->pattern->rule))).text,
      "a grid of more states needs the option rule",
      box_columns(reader->filled) == 2 ? ", and a list of coordinates the first line #Life 1.06"
                                       : "");
}

static bool refuse_gap(Draft *draft, int64_t column) {
  return draft_fail(
      draft,
      "column %" PRId64
      " is empty here, though other dead cells are 0; every row needs a number in each column",
      column);
}

/* `start` is where the cell in the sheet's first column would go. */
static bool draw_row(const CsvReader *reader, Span line, Point start) {
  Draft *draft = reader->draft;
  Fields fields = fields_of(line, reader->separator);
  for (Span field; fields_next(&fields, &field);) {
    int64_t column = fields.number - 1;
    if (span_is_empty(field)) {
      if (reader->has_zero && column >= reader->filled.left && column <= reader->filled.right)
        return refuse_gap(draft, fields.number);
      continue;
    }
    int value = numeral_value(field);
    if (value >= draft->states) return refuse_state(reader, value, fields.number);
    if (!draft_draw_state(draft, (Point){start.row, start.column + column}, 1, value)) return false;
  }
  bool may_be_short = !reader->has_zero && reader->has_empty_field;
  return may_be_short || fields.number > reader->filled.right ||
         draft_fail(draft,
                    "this row ends after column %" PRId64 ", but another after column %" PRId64,
                    fields.number, reader->filled.right + 1);
}

static bool draw(const CsvReader *reader) {
  Draft *draft = reader->draft;
  Box grid = reader->has_zero ? reader->filled : reader->sheet;
  if (!draft_begin_board(draft, box_rows(grid), box_columns(grid))) return false;
  Point corner = draft_place(draft, box_rows(grid), box_columns(grid));
  int64_t row = -1;
  for (Span line; row < grid.bottom && lines_next(&draft->lines, &line);) {
    if (!is_row(reader, line) || ++row < grid.top) continue;
    if (row == grid.top && !check_for_labels(reader, line)) return false;
    if (!draw_row(reader, line, (Point){corner.row + row - grid.top, corner.column - grid.left}))
      return false;
  }
  return true;
}

bool csv_read(Draft *draft) {
  Lines start = draft->lines;
  CsvReader reader = {.draft = draft,
                      .separator = find_separator(start.rest),
                      .sheet = BOX_EMPTY,
                      .filled = BOX_EMPTY};
  if (!measure(&reader)) return false;
  draft->lines = start;
  return draw(&reader);
}
