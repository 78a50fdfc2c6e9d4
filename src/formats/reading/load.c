#include "formats/reading/load.h"

#include "base/interrupt.h"
#include "formats/apgcode.h"
#include "formats/images/png.h"
#include "formats/reading/charset.h"
#include "formats/reading/dblife.h"
#include "formats/reading/draft_headings.h"
#include "formats/reading/file_rule.h"
#include "formats/reading/grid.h"
#include "formats/reading/life106.h"
#include "formats/reading/macrocell.h"
#include "formats/reading/mcell.h"
#include "formats/reading/plaintext.h"
#include "formats/reading/reader.h"
#include "formats/reading/rle.h"

/* Telling the format */

typedef struct {
  const char *description; /* NULL for a grid, the format of any other text */
  bool (*read)(Draft *);
  int64_t lines_above; /* headings, or whatever was copied along with the pattern */
} DetectedFormat;

static bool is_blank_or_comment(Span line) {
  line = span_trim(line);
  return span_is_empty(line) || is_among(*line.at, "#!");
}

/* Bare runs and apgcodes count only on the first line that is no comment. Further down, after text
 * that was copied along with the pattern, it takes an RLE header or a macrocell signature. */
static DetectedFormat detect_format(Span text) {
  if (mcell_is_signature(text)) return (DetectedFormat){"MCell", mcell_read, 0};
  bool has_life_mark = false, has_list_mark = false, is_first = true;
  Span line;
  for (Lines lines = {text, 0}; lines_next(&lines, &line);) {
    int64_t above = lines.number - 1;
    has_life_mark |= is_first && life106_is_mark(line);
    has_list_mark |= is_first && life106_is_list_mark(line);
    if (is_blank_or_comment(line)) continue;
    if (rle_is_header(line) || (is_first && rle_is_body((Span){line.at, text.end})))
      return (DetectedFormat){"RLE", rle_read, above};
    if (macrocell_is_signature(line)) return (DetectedFormat){"macrocell", macrocell_read, above};
    if (is_first && apgcode_is_code(line))
      return (DetectedFormat){"an apgcode", apgcode_read, above};
    if (is_first && has_list_mark && life106_is_point(line))
      return (DetectedFormat){"a list from Xlife", life106_read, 0};
    if (has_life_mark) break;
    if (is_first && dblife_is_text(text)) return (DetectedFormat){"dblife", dblife_read, above};
    is_first = false;
  }
  if (has_life_mark) return (DetectedFormat){"Life 1.05 or 1.06", life106_read, 0};
  return (DetectedFormat){NULL, grid_read, 0};
}

/* As detect_format, but it also knows the rule of the options, and refuses a rule file. */
static bool choose_format(Draft *draft, DetectedFormat *format) {
  Span text = draft->lines.rest;
  *format = detect_format(text);
  if (format->description) return true;
  if (span_take(&(Span){text.at, text.end}, "@RULE"))
    return draft_fail(draft,
                      "it is a rule file, not a pattern; give it to life.loadRule or --rule");
  if (!rle_is_row_of_states(text)) return true;
  FileRuleContext context = {draft->options.file_name, &draft->embedded};
  FileRule given;
  if (!file_rule_parse(&given, draft->options.rule, &context, draft->error)) return false;
  if (given.rule.states > 2) *format = (DetectedFormat){"RLE", rle_read, 0};
  definition_release(given.rule.definition);
  return true;
}

static const char picture[] = "a picture";

/* NULL for a text that looks like no pattern. */
static const char *describe(Span text) {
  static const char *const grids[] = {
      [GRID_OF_MARKS] = picture, [GRID_OF_NUMBERS] = "a grid of numbers"};
  const char *description = detect_format(text).description;
  return description ? description : grids[grid_kind_of(text)];
}

static const char not_text[] = "it is not text, or it is UTF-16 without a byte-order mark";

/* What to do with a kind of file that is often mistaken for a pattern, or NULL for any other. */
static const char *advice_for(Span bytes) {
  static const struct {
    const char *signature, *advice;
  } kinds[] = {
      {"PK\3\4", "it is a zip archive; unpack it, and load the pattern in it, with its rule files "
                 "beside it; or if it is a spreadsheet, save it as CSV"},
      {"\xd0\xcf\x11\xe0", "it is a document of Microsoft Office; save the sheet as CSV"},
      {"\x93NUMPY", "it is in numpy's own format; write it with numpy.savetxt"},
      {"GIF8", "it is a GIF; of pictures, only PNG is read"},
      {"\xff\xd8\xff", "it is a JPEG; of pictures, only PNG is read"},
  };
  if (span_take(&(Span){bytes.at, bytes.end}, "{\\rtf"))
    return "it is rich text (RTF); save it as plain text";
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (span_take_bytes(&bytes, kinds[i].signature, strlen(kinds[i].signature)))
      return span_has(bytes, '\0') ? kinds[i].advice : NULL; /* Text may begin that way too. */
  return NULL;
}

/* Reading */

static bool read_pattern(Draft *draft, Span bytes, Text *storage) {
  if (image_is_png(bytes)) return image_read_png(draft, bytes);
  const char *advice = advice_for(bytes);
  if (advice) return draft_fail(draft, "%s", advice);
  if (!reader_decode(bytes, storage, &draft->lines.rest, draft->error)) return false;
  if (span_has(draft->lines.rest, '\0')) return draft_fail(draft, not_text);
  if (!reader_clean(&draft->lines.rest, storage, draft->error)) return false;
  DetectedFormat format;
  if (!choose_format(draft, &format)) return false;
  for (Span line; draft->lines.number < format.lines_above && lines_next(&draft->lines, &line);)
    if (!draft_read_heading(draft, line)) return false;
  return format.read(draft);
}

static bool read_literally(Draft *draft, Span bytes, Text *storage) {
  if (!reader_decode(bytes, storage, &draft->lines.rest, draft->error)) return false;
  Span text = draft->lines.rest;
  const char *format = describe(text);
  if (span_has(text, '\0')
          ? !draft_warn(draft, "%s; see life.load", not_text)
          : format && format != picture &&
                !draft_warn(draft, "it looks like %s, but is read as a picture; see life.load",
                            format))
    return false;
  return plaintext_read_literally(draft);
}

static Pattern *load(bool (*read)(Draft *, Span, Text *), Span bytes, LoadOptions options,
                     Info *info, Error *error) {
  info_free(info);
  Draft draft = {.options = options, .info = info, .error = error};
  Text storage = {0};
  bool done = read(&draft, bytes, &storage) && draft_finish(&draft);
  array_free(&storage);
  /* An interrupt ends loops over lines as if the text ended there, so it overrules all else. */
  if (interrupt_check(error)) {
    if (done) return draft.pattern;
    if (!draft.embedded.is_broken) draft_locate(&draft, error);
  }
  pattern_free(draft.pattern);
  return NULL;
}

Pattern *load_pattern(Span bytes, LoadOptions options, Info *info, Error *error) {
  return load(read_pattern, bytes, options, info, error);
}

Pattern *load_literally(Span bytes, LoadOptions options, Info *info, Error *error) {
  return load(read_literally, bytes, options, info, error);
}

bool load_name_format(Span bytes, const char **name, Error *error) {
  Text storage = {0};
  Span text;
  bool done = charset_repair(bytes, &storage, &text, error) && reader_clean(&text, &storage, error);
  if (done) *name = describe(text);
  array_free(&storage);
  return done && interrupt_check(error);
}
