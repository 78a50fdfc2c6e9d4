#include "formats/draft.h"

#include "engine/board/board.h"
#include "engine/plane.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* Messages */

void draft_locate(const Draft *draft, Error *error) {
  int64_t line = draft->lines.number;
  if (draft->file_name && line > 0)
    error_prefix(error, "%.400s:%" PRId64 ": ", draft->file_name, line);
  else if (draft->file_name)
    error_prefix(error, "%.400s: ", draft->file_name);
  else if (line > 0)
    error_prefix(error, "line %" PRId64 ": ", line);
}

static bool is_first_warning(Draft *draft, const char *format) {
  for (int i = 0; i < DRAFT_WARNING_KINDS; i++) {
    if (draft->warned[i] == format) return false;
    if (draft->warned[i]) continue;
    draft->warned[i] = format;
    break;
  }
  return true;
}

bool draft_warn(Draft *draft, const char *format, ...) {
  if (!is_first_warning(draft, format)) return true;
  Error warning = {0};
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(warning.message, sizeof warning.message, format, arguments);
  va_end(arguments);
  draft_locate(draft, &warning);
  for (char *c = warning.message; *c; c++)
    if ((uint8_t)*c < ' ') *c = '?';
  return info_add_line(&draft->info->warnings, span_at(warning.message, strlen(warning.message)),
                       draft->error);
}

/* Comments */

/* Takes a mark such as #C and returns its letter, or NUL if there is none. A # before a word, as in
 * #Created, is a mark with no letter. */
static char take_mark(Span *line) {
  if (!span_take(line, "#")) return '\0';
  char letter = span_peek(*line);
  if (!is_among(letter, "CcDNORrGP")) return '\0';
  Span rest = {line->at + 1, line->end};
  bool is_rule = is_among(letter, "Rr") && span_has(rest, '/') && !span_has(rest, ' ');
  if (is_letter(span_peek(rest)) && !is_rule) return '\0';
  *line = rest;
  return letter;
}

/* The name or the author if the line gives it, or NULL. Only the first of each counts. */
static Text *take_label(Info *info, char letter, Span *line) {
  if (info->name.count == 0 && (letter == 'N' || span_take(line, "Name:"))) return &info->name;
  if (info->author.count == 0 && (letter == 'O' || span_take(line, "Author:")))
    return &info->author;
  return NULL;
}

bool draft_read_comment(Draft *draft, Span line) {
  line = span_trim(line);
  if (span_is_empty(line)) return true;
  Span text = line;
  char letter = take_mark(&text);
  if (text.at == line.at) span_take(&text, "!");
  if (is_among(letter, "RrGP")) text = line;
  if (letter == 'N' && span_is_empty(text)) return true; /* Life 1.05 for "the normal rule" */
  Text *field = is_among(letter, "Cc") ? NULL : take_label(draft->info, letter, &text);
  if (field) {
    text = span_trim(text);
    return text_append(field, text.at, span_length(text), draft->error);
  }
  if (span_peek(text) == ' ') text.at++;
  return info_add_line(&draft->info->comments, text, draft->error);
}

/* Headings */

static bool take_generation(Draft *draft, Span *text) {
  Span whole = span_trim(*text);
  if (!span_take_integer(text, &draft->generation) ||
      !(span_is_empty(*text) || is_blank(*text->at)))
    return draft_fail(draft, "the generation must be an integer below 2^63, not '%s'",
                      span_excerpt(whole).text);
  if (draft->generation >= 0) return true;
  draft->generation = 0;
  return draft_warn(draft, "a negative generation is read as 0");
}

static bool read_extension(Draft *draft, Span text) {
  for (text = span_trim(text); !span_is_empty(text); text = span_trim(text)) {
    if (span_take(&text, "Pos=")) {
      draft->has_position = span_take_point(&text, &draft->position);
      if (!draft->has_position)
        return draft_fail(draft, "Pos must be two integers within ±2^62, not '%s'",
                          span_excerpt(text).text);
    } else if (span_take(&text, "Gen=")) {
      if (!take_generation(draft, &text)) return false;
    } else {
      Span word = span_take_while(&text, is_not_blank);
      if (!draft_warn(draft, "'%s' in #CXRLE is ignored", span_excerpt(word).text)) return false;
    }
  }
  return true;
}

bool draft_read_heading(Draft *draft, Span line) {
  Span text = span_trim(line);
  if (span_take(&text, "#CXRLE")) return read_extension(draft, text);
  char letter = take_mark(&text);
  Span rest = text;
  Point corner;
  if (is_among(letter, "PR") && span_take_point(&rest, &corner) && span_is_empty(rest)) {
    if (!draft->has_position) draft->position = corner;
    return true;
  }
  if (is_among(letter, "Rr")) return draft_set_rule(draft, text);
  if (letter == 'G' && is_among(span_peek(span_trim(text)), "-0123456789"))
    return take_generation(draft, &text);
  return draft_read_comment(draft, line);
}

/* The rule */

typedef struct {
  Rule rule;
  Topology grid;
  bool is_history;
} FileRule;

/* Golly's LifeHistory, and any other rule followed by History, mark where cells have been. */
static bool parse_rule(Span text, FileRule *parsed, Error *error) {
  *parsed = (FileRule){.rule = *rule_life()};
  if (span_is_empty(text)) return true;
  const char *colon = memchr(text.at, ':', span_length(text));
  Span name = span_trim((Span){text.at, colon ? colon : text.end});
  Span grid = span_trim((Span){colon ? colon + 1 : text.end, text.end});
  size_t suffix_length = strlen("History");
  if (span_length(name) > suffix_length)
    parsed->is_history = span_take(&(Span){name.end - suffix_length, name.end}, "History");
  if (parsed->is_history) name.end -= suffix_length;
  return rule_parse(&parsed->rule, name.at, span_length(name), error) &&
         (span_is_empty(grid) || topology_parse(&parsed->grid, grid.at, span_length(grid), error));
}

static bool mean_the_same(Span first, Span second) {
  FileRule a, b;
  Error ignored;
  return parse_rule(first, &a, &ignored) && parse_rule(second, &b, &ignored) &&
         rule_same(&a.rule, &b.rule);
}

bool draft_set_rule(Draft *draft, Span text) {
  Span earlier = draft->rule_text;
  text = span_trim(text);
  if (span_is_empty(text)) return true;
  draft->rule_text = text;
  draft->rule_line = draft->lines.number;
  if (span_is_empty(earlier) || mean_the_same(earlier, text)) return true;
  return draft_warn(draft, "this rule replaces '%s' from further up", span_excerpt(earlier).text);
}

/* Cells */

static bool make_pattern(Draft *draft) {
  FileRule parsed;
  if (!parse_rule(draft->rule_text, &parsed, draft->error)) return false;
  draft->is_history = parsed.is_history;
  draft->pattern = parsed.grid.surface ? (Pattern *)board_new(parsed.grid, draft->error)
                                       : (Pattern *)plane_new(draft->error);
  return draft->pattern && pattern_set_rule(draft->pattern, &parsed.rule, draft->error);
}

bool draft_begin(Draft *draft) {
  if (!make_pattern(draft)) {
    draft->lines.number = draft->rule_line;
    return false;
  }
  const Topology *grid = pattern_topology(draft->pattern);
  Point corner = grid ? grid_corner(grid) : (Point){0, 0};
  draft->pattern->generation = draft->generation;
  draft->pen = pen_start(draft->pattern);
  draft->extent = box_moved(pattern_extent(draft->pattern), corner);
  draft->shift = (Point){-corner.row, -corner.column};
  return true;
}

Point draft_place(const Draft *draft, int64_t rows, int64_t columns) {
  if (draft->has_position || !pattern_topology(draft->pattern)) return draft->position;
  Box grid = draft->extent;
  bool fits = rows > 0 && columns > 0 && rows <= box_rows(grid) && columns <= box_columns(grid);
  return fits ? (Point){-(rows / 2), -(columns / 2)} : (Point){grid.top, grid.left};
}

bool draft_read_state(Draft *draft, int64_t state, bool *alive) {
  enum { BOUNDARY = 6 };
  if (state < 0 || state > (draft->is_history ? BOUNDARY : 1))
    return draft_fail(draft, "the rule has no state %" PRId64, state);
  *alive = state % 2 == 1;
  if (state != BOUNDARY) return true;
  return draft_warn(draft, "cells in state 6, which kill their neighbours, are read as dead; the "
                           "pattern may evolve differently");
}

bool draft_note_outside(Draft *draft) {
  const Topology *grid = pattern_topology(draft->pattern);
  if (!grid) return draft_fail(draft, "a cell lies outside the Plane, which ends at ±2^62");
  return draft_warn(
      draft, "live cells outside the grid of %" PRId64 " columns and %" PRId64 " rows are dropped",
      grid->columns.size, grid->rows.size);
}

bool draft_draw_clipped(Draft *draft, Point start, int64_t length) {
  if (!draft_note_outside(draft)) return false;
  int64_t last = 0;
  if (__builtin_add_overflow(start.column, length - 1, &last)) last = INT64_MAX;
  Box run = box_meet((Box){start.row, start.column, start.row, last}, draft->extent);
  return box_is_empty(run) ||
         pen_draw(&draft->pen, point_moved((Point){run.top, run.left}, draft->shift),
                  box_columns(run), draft->error);
}

bool draft_note_second_pattern(Draft *draft) {
  return draft_warn(draft, "another pattern begins here, and only the first is read");
}
