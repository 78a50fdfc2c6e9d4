#include "formats/plaintext.h"

#include "base/interrupt.h"
#include "engine/board/board.h"
#include "formats/reading/draft_headings.h"
#include "formats/writing/text_picture.h"

/* A first look at the whole picture, since what one character means depends on the others */

typedef struct {
  bool has[256];
  int64_t rows, columns, indent;
  bool is_spaced; /* every row is X and O, with one space between them, at the same indent */
} Overview;

static bool is_row_mark(char c) { return is_among(c, "#O. "); }

/* A # begins a comment too, unless the line could be a row in which it is a cell. */
static bool is_comment(Span line, bool literally) {
  if (literally) return span_peek(line) == '!';
  if (span_take(&line, "!")) return true;
  if (!span_take(&line, "#")) return false;
  line = span_trim(line);
  Span marks = span_take_while(&line, is_row_mark);
  return span_is_empty(marks) || !span_is_empty(line);
}

static bool is_spaced_row(Span row) {
  for (size_t i = 0; i < span_length(row); i++)
    if (i % 2 ? row.at[i] != ' ' : row.at[i] != 'X' && row.at[i] != 'O') return false;
  return true;
}

static void add_to_overview(Overview *overview, Span line) {
  Span marks = span_trim(line);
  int64_t columns = 0, indent = marks.at - line.at;
  for (Span slice; span_take_slice(&line, &slice);) {
    for (const char *at = slice.at; at < slice.end; at++) {
      overview->has[(uint8_t)*at] = true;
      columns += !is_continuation(*at);
    }
  }
  overview->rows++;
  overview->columns = max64(overview->columns, columns);
  if (span_is_empty(marks)) return;
  overview->is_spaced = overview->is_spaced && is_spaced_row(marks) &&
                        (overview->indent == INT64_MAX || overview->indent == indent);
  overview->indent = min64(overview->indent, indent);
}

static Overview overview_of(Lines lines, bool literally) {
  Overview overview = {.indent = INT64_MAX, .is_spaced = true};
  for (Span line; lines_next(&lines, &line);)
    if (!is_comment(line, literally)) add_to_overview(&overview, line);
  overview.is_spaced = overview.is_spaced && overview.has['X'];
  return overview;
}

static bool has_any(const Overview *overview, const char *characters) {
  for (; *characters; characters++)
    if (overview->has[(uint8_t)*characters]) return true;
  return false;
}

/* Reading literally */

static bool draw_literally(Draft *draft, Span line, int64_t row) {
  int64_t column = 0;
  for (Span slice; span_take_slice(&line, &slice);) {
    for (const char *at = slice.at; at < slice.end; column += !is_continuation(*at++))
      if (*at == 'O' && !pen_draw(&draft->pen, (Point){row, column}, 1, draft->error)) return false;
  }
  return true;
}

static const char *why_not_literal(const Overview *overview) {
  if (overview->is_spaced) return "it looks like a spaced picture in which X is alive";
  if (has_any(overview, "*oXx")) return "it has *, o, X or x, which are dead cells here";
  int letters = 0;
  for (int c = 0; c < 128; c++) letters += c != 'O' && overview->has[c] && is_alphanumeric((char)c);
  return letters > 1 ? "it has text outside its comments" : NULL;
}

bool plaintext_read_literally(Draft *draft, const char **warning) {
  Overview overview = overview_of(draft->lines, true);
  if (!interrupt_check(draft->error)) return false;
  if (overview.columns == 0) return draft_fail(draft, "there are no cells in it");
  *warning = why_not_literal(&overview);
  draft->pattern =
      (Pattern *)board_new(topology_plain(overview.rows, overview.columns, false), draft->error);
  if (!draft->pattern) return false;
  draft->pen = pen_start(draft->pattern);
  int64_t row = 0;
  for (Span line; lines_next(&draft->lines, &line);) {
    if (!(is_comment(line, true) ? draft_read_comment(draft, line)
                                 : draw_literally(draft, line, row++)))
      return false;
  }
  return true;
}

/* Reading what was meant */

enum { MOST_UNKNOWNS = 3 };

typedef enum { MEANS_UNKNOWN, MEANS_DEAD, MEANS_ALIVE } Meaning;

typedef struct {
  Draft *draft;
  Overview overview;
  Meaning meanings[256];
  Span unknowns[MOST_UNKNOWNS]; /* the distinct characters that are neither usual for dead nor alive
                                 */
  int unknown_count, unknown_letters;
} PictureReader;

static void define(PictureReader *reader, const char *characters, Meaning meaning) {
  for (; *characters; characters++) reader->meanings[(uint8_t)*characters] = meaning;
}

static const char *live_characters(const Overview *overview) {
  if (overview->is_spaced) return "X";
  if (overview->has['O']) return "O";
  return has_any(overview, "*oX") ? "*oX" : "x";
}

/* A space between dots is more likely to part the cells than to be one. */
static void choose_meanings(PictureReader *reader) {
  const Overview *overview = &reader->overview;
  define(reader, overview->has['.'] ? ".-_" : " -_", MEANS_DEAD);
  define(reader, "O", MEANS_DEAD);
  define(reader, live_characters(overview), MEANS_ALIVE);
}

static bool is_same(Span a, Span b) {
  return span_length(a) == span_length(b) && memcmp(a.at, b.at, span_length(a)) == 0;
}

static bool refuse(Draft *draft, Span line) {
  return draft_fail(draft, "'%s' is not part of a pattern in any known format",
                    span_excerpt(span_trim(line)).text);
}

/* A picture has a few unknown characters at most. With more, or with two letters, it is text. */
static bool read_unknown(PictureReader *reader, Span unknown, Span line) {
  if (is_same(unknown, span_of_string("·"))) return true;
  for (int i = 0; i < reader->unknown_count; i++)
    if (is_same(unknown, reader->unknowns[i])) return true;
  const Overview *overview = &reader->overview;
  reader->unknown_letters += is_alphanumeric(*unknown.at);
  if (reader->unknown_count == MOST_UNKNOWNS || reader->unknown_letters > (overview->rows > 1) ||
      !has_any(overview, "O*oXx"))
    return refuse(reader->draft, line);
  reader->unknowns[reader->unknown_count++] = unknown;
  if (is_among(*unknown.at, "\t,;"))
    return draft_warn(
        reader->draft,
        "%s is read as a dead cell; if this is a spreadsheet, write its cells as 1 and 0",
        *unknown.at == '\t'  ? "a tab"
        : *unknown.at == ',' ? "','"
                             : "';'");
  return draft_warn(reader->draft, "'%s' is read as a dead cell", span_excerpt(unknown).text);
}

/* Blanks before a row are dead cells. But where dots or O are the dead cells, the blanks that all
 * rows begin with only indent the picture. */
static bool read_row(PictureReader *reader, Span line, Point corner) {
  const Overview *overview = &reader->overview;
  Span marks = span_trim(line);
  if (span_is_empty(marks)) return true;
  int64_t offset = marks.at - line.at;
  if (overview->is_spaced || overview->has['.']) offset -= overview->indent;
  for (Span slice; span_take_slice(&marks, &slice);) {
    for (; !span_is_empty(slice); offset++) {
      Span character = span_take_character(&slice);
      Meaning meaning = reader->meanings[(uint8_t)*character.at];
      Point at = {corner.row, corner.column + (overview->is_spaced ? offset / 2 : offset)};
      if (meaning == MEANS_ALIVE && !draft_draw(reader->draft, at, 1)) return false;
      if (meaning == MEANS_UNKNOWN && !read_unknown(reader, character, line)) return false;
    }
  }
  return true;
}

static bool read_comments(Draft *draft) {
  Lines start = draft->lines;
  for (Span line; lines_next(&draft->lines, &line);)
    if (is_comment(line, false) && !draft_read_heading(draft, line)) return false;
  draft->lines = start;
  return true;
}

bool plaintext_read(Draft *draft) {
  PictureReader reader = {.draft = draft, .overview = overview_of(draft->lines, false)};
  choose_meanings(&reader);
  if (!read_comments(draft) || !draft_begin(draft)) return false;
  Point at = draft_place(draft, reader.overview.rows, reader.overview.columns);
  for (Span line; lines_next(&draft->lines, &line);) {
    if (is_comment(line, false)) continue;
    if (!read_row(&reader, line, at)) return false;
    at.row++;
  }
  draft->lines.number = 0;
  return has_any(&reader.overview, ".O*oXx") || draft_fail(draft, "there is no pattern in it");
}

/* Writing */

bool plaintext_write(const Document *document, Writer *writer, Error *error) {
  TextPictureLayout layout;
  if (!text_picture_measure(document->pattern, &layout, error)) return false;
  char *picture = budget_alloc(layout.length + TEXT_PICTURE_SLACK, error);
  bool drawn = picture && text_picture_draw(document->pattern, &layout, picture, error);
  if (drawn) {
    info_write(document->info, (InfoLabels){"!Name: ", "!Author: ", "!"}, writer);
    Span rest = span_at(picture, layout.length);
    for (Span slice; span_take_slice(&rest, &slice);)
      writer_put(writer, slice.at, span_length(slice));
    writer_put_string(writer, layout.length > 0 ? "\n" : ".\n"); /* no cells would be no pattern */
  }
  budget_free(picture);
  return drawn;
}
