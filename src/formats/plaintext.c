#include "formats/plaintext.h"

#include "base/interrupt.h"
#include "engine/board/board.h"
#include "formats/picture.h"

/* A first look at the whole picture, since what one character means depends on the others */

typedef struct {
  bool has[256];
  int64_t rows, columns, indent;
  bool is_spaced; /* every row is X and O, with one space between them, at the same indent */
} Survey;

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

static void survey_row(Survey *survey, Span line) {
  Span marks = span_trim(line);
  int64_t columns = 0, indent = marks.at - line.at;
  for (Span slice; span_take_slice(&line, &slice);) {
    for (const char *at = slice.at; at < slice.end; at++) {
      survey->has[(uint8_t)*at] = true;
      columns += !is_continuation(*at);
    }
  }
  survey->rows++;
  survey->columns = max64(survey->columns, columns);
  if (span_is_empty(marks)) return;
  survey->is_spaced = survey->is_spaced && is_spaced_row(marks) &&
                      (survey->indent == INT64_MAX || survey->indent == indent);
  survey->indent = min64(survey->indent, indent);
}

static Survey survey_picture(Lines lines, bool literally) {
  Survey survey = {.indent = INT64_MAX, .is_spaced = true};
  for (Span line; lines_next(&lines, &line);)
    if (!is_comment(line, literally)) survey_row(&survey, line);
  survey.is_spaced = survey.is_spaced && survey.has['X'];
  return survey;
}

static bool has_any(const Survey *survey, const char *characters) {
  for (; *characters; characters++)
    if (survey->has[(uint8_t)*characters]) return true;
  return false;
}

/* Reading to the letter */

static bool draw_literally(Draft *draft, Span line, int64_t row) {
  int64_t column = 0;
  for (Span slice; span_take_slice(&line, &slice);) {
    for (const char *at = slice.at; at < slice.end; column += !is_continuation(*at++))
      if (*at == 'O' && !pen_draw(&draft->pen, (Point){row, column}, 1, draft->error)) return false;
  }
  return true;
}

static const char *doubt_about(const Survey *survey) {
  if (survey->is_spaced) return "it looks like a spaced picture in which X is alive";
  if (has_any(survey, "*oX")) return "it has *, o or X, which are dead cells here";
  int letters = 0;
  for (int c = 0; c < 128; c++) letters += c != 'O' && survey->has[c] && is_alphanumeric((char)c);
  return letters > 1 ? "it has text outside its comments" : NULL;
}

bool plaintext_read_literally(Draft *draft, const char **doubt) {
  Survey survey = survey_picture(draft->lines, true);
  if (!interrupt_check(draft->error)) return false;
  if (survey.columns == 0) return draft_fail(draft, "there are no cells in it");
  *doubt = doubt_about(&survey);
  draft->pattern =
      (Pattern *)board_new(topology_plain(survey.rows, survey.columns, false), draft->error);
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

enum { MOST_STRAYS = 3 };

typedef enum { MEANS_STRAY, MEANS_DEAD, MEANS_ALIVE } Meaning;

typedef struct {
  Draft *draft;
  Survey survey;
  Meaning meanings[256];
  Span strays[MOST_STRAYS]; /* the distinct characters that are neither usual for dead nor alive */
  int stray_count, stray_letters;
} Legend;

static void define(Legend *legend, const char *characters, Meaning meaning) {
  for (; *characters; characters++) legend->meanings[(uint8_t)*characters] = meaning;
}

/* A space between dots is more likely to part the cells than to be one. */
static void choose_meanings(Legend *legend) {
  const Survey *survey = &legend->survey;
  define(legend, survey->has['.'] ? ".-_" : " -_", MEANS_DEAD);
  define(legend, "O", MEANS_DEAD);
  define(legend, survey->is_spaced ? "X" : survey->has['O'] ? "O" : "*oX", MEANS_ALIVE);
}

static bool is_same(Span a, Span b) {
  return span_length(a) == span_length(b) && memcmp(a.at, b.at, span_length(a)) == 0;
}

static bool refuse(Draft *draft, Span line) {
  return draft_fail(draft, "'%s' is not part of a pattern in any known format",
                    span_excerpt(span_trim(line)).text);
}

/* A picture has a few strays at most. With more, or with two letters, it is text. */
static bool read_stray(Legend *legend, Span stray, Span line) {
  if (is_same(stray, span_at("·", strlen("·")))) return true;
  for (int i = 0; i < legend->stray_count; i++)
    if (is_same(stray, legend->strays[i])) return true;
  const Survey *survey = &legend->survey;
  legend->stray_letters += is_alphanumeric(*stray.at);
  if (legend->stray_count == MOST_STRAYS || legend->stray_letters > (survey->rows > 1) ||
      !has_any(survey, "O*oX"))
    return refuse(legend->draft, line);
  legend->strays[legend->stray_count++] = stray;
  return draft_warn(legend->draft, "'%s' is read as a dead cell", span_excerpt(stray).text);
}

/* Blanks before a row are dead cells, except those that indent a whole picture which has others. */
static bool read_row(Legend *legend, Span line, Point corner) {
  const Survey *survey = &legend->survey;
  Span marks = span_trim(line);
  if (span_is_empty(marks)) return true;
  int64_t offset = marks.at - line.at;
  if (survey->is_spaced || survey->has['.']) offset -= survey->indent;
  for (Span slice; span_take_slice(&marks, &slice);) {
    for (; !span_is_empty(slice); offset++) {
      Span character = span_take_character(&slice);
      Meaning meaning = legend->meanings[(uint8_t)*character.at];
      Point at = {corner.row, corner.column + (survey->is_spaced ? offset / 2 : offset)};
      if (meaning == MEANS_ALIVE && !draft_draw(legend->draft, at, 1)) return false;
      if (meaning == MEANS_STRAY && !read_stray(legend, character, line)) return false;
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
  Legend legend = {.draft = draft, .survey = survey_picture(draft->lines, false)};
  choose_meanings(&legend);
  if (!read_comments(draft) || !draft_begin(draft)) return false;
  Point at = draft_place(draft, legend.survey.rows, legend.survey.columns);
  for (Span line; lines_next(&draft->lines, &line);) {
    if (is_comment(line, false)) continue;
    if (!read_row(&legend, line, at)) return false;
    at.row++;
  }
  draft->lines.number = 0;
  return has_any(&legend.survey, ".O*oX") || draft_fail(draft, "there is no pattern in it");
}

/* Writing */

bool plaintext_write(const Document *document, Writer *writer, Error *error) {
  PictureLayout layout;
  if (!picture_measure(document->pattern, &layout, error)) return false;
  char *picture = budget_alloc(layout.length + PICTURE_SLACK, error);
  bool drawn = picture && picture_draw(document->pattern, &layout, picture, error);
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
