/* Reading patterns and files: life.load, life.parse, readPattern and core.readText. */
#include "binding/topics.h"
#include "engine/board/board.h"
#include "formats/reading/load.h"
#include "formats/reading/reader.h"

#include <unistd.h>

typedef struct {
  int descriptor;
  Text bytes, decoded;
  Info info;
} Loading;

static void release_loading(void *owned) {
  Loading *loading = owned;
  if (loading->descriptor >= 0) (void)close(loading->descriptor);
  array_free(&loading->bytes);
  array_free(&loading->decoded);
  info_free(&loading->info);
}

/* It is released when the calling function ends in any way. */
static Loading *push_loading(lua_State *L) {
  Loading *loading = memory_push_owner(L, sizeof *loading, release_loading);
  loading->descriptor = -1;
  lua_toclose(L, -1);
  return loading;
}

/* Puts the file's name before the message, and is false. */
static bool blame_file(const char *path, Error *error) {
  if (error->kind != ERROR_INTERRUPTED)
    error_prefix(error, "cannot read %s: ", printable_name(path).text);
  return false;
}

/* The file stays open between attempts, since a pipe cannot be read twice. */
static bool read_file(Loading *loading, const char *path, Error *error) {
  if (loading->descriptor < 0) loading->descriptor = reader_open(path, error);
  return (loading->descriptor >= 0 && reader_fill(loading->descriptor, &loading->bytes, error)) ||
         blame_file(path, error);
}

/* These two set a field of the info table on top. */

static void set_text(lua_State *L, const char *key, const Text *text) {
  if (text->count == 0) return;
  lua_pushlstring(L, text->items, text->count);
  lua_setfield(L, -2, key);
}

static void set_lines(lua_State *L, const char *key, const Text *text) {
  enum { BYTES_PER_STRING = 64 };
  Span line;
  Lines counted = {span_of(text), 0};
  while (lines_next(&counted, &line)) continue;
  ATTEMPT(L, budget_admits((double)counted.number * BYTES_PER_STRING, &error));
  lua_getfield(L, -1, key);
  for (Lines lines = {span_of(text), 0}; lines_next(&lines, &line);) {
    lua_pushlstring(L, line.at, span_length(line));
    lua_rawseti(L, -2, lines.number);
  }
  lua_pop(L, 1);
  check_interrupt(L);
}

/* For the pattern on top. */
static void set_info(lua_State *L, const Info *info) {
  if (info->name.count + info->author.count + info->comments.count + info->warnings.count == 0)
    return;
  handle_push_info(L, -1);
  set_text(L, "name", &info->name);
  set_text(L, "author", &info->author);
  set_lines(L, "comments", &info->comments);
  set_lines(L, "warnings", &info->warnings);
  lua_pop(L, 1);
}

static void give_warnings(lua_State *L, const Info *info) {
  Span line;
  for (Lines lines = {span_of(&info->warnings), 0}; lines_next(&lines, &line); lua_pop(L, 1)) {
    const char *message = lua_pushlstring(L, line.at, span_length(line));
    lua_warning(L, "", 1); /* in pieces, so that a file named @x gives no control message */
    lua_warning(L, message, 0);
  }
}

static void push_loaded(lua_State *L, Loader *loader, Span bytes, LoadOptions options, Info *info) {
  PUSH_PATTERN(L, loader(bytes, options, info, &error));
  set_info(L, info);
  give_warnings(L, info);
}

/* Leaves its owner below the pattern. */
static void push_file(lua_State *L, Loader *loader, int path_index, LoadOptions options) {
  options.file_name = check_path(L, path_index);
  Loading *loading = push_loading(L);
  ATTEMPT(L, read_file(loading, options.file_name, &error));
  push_loaded(L, loader, span_of(&loading->bytes), options, &loading->info);
}

/* From the second argument. The rule's text stays on the stack. */
static LoadOptions check_load_options(lua_State *L) {
  enum { OPTIONS = 2, RULE, MARKS };
  if (lua_type(L, OPTIONS) == LUA_TSTRING)
    raise_unexpected(L, OPTIONS, "options", "a table, such as { rule = \"HighLife\" }");
  unpack_options(L, OPTIONS, (const char *const[]){"rule", "marks", NULL});
  size_t length = 0;
  const char *rule = lua_isnil(L, RULE) ? NULL : check_string(L, RULE, "rule", &length);
  return (LoadOptions){.rule = span_at(rule, length),
                       .drops_marks = !lua_isnil(L, MARKS) && !check_boolean(L, MARKS, "marks")};
}

static int load(lua_State *L) {
  push_file(L, load_pattern, 1, check_load_options(L));
  return 1;
}

static int parse(lua_State *L) {
  size_t length = 0;
  const char *text = check_string(L, 1, "text", &length);
  LoadOptions options = check_load_options(L);
  push_loaded(L, load_pattern, span_at(text, length), options, &push_loading(L)->info);
  return 1;
}

/* core.parseQuietly(text): for what this program encoded itself, so that nothing is guessed. */
static int parse_quietly(lua_State *L) {
  size_t length = 0;
  const char *text = check_string(L, 1, "text", &length);
  Info *info = &push_loading(L)->info;
  PUSH_PATTERN(L, load_pattern(span_at(text, length), (LoadOptions){0}, info, &error));
  array_free(&info->warnings);
  set_info(L, info);
  return 1;
}

/* core.formatOf(text): what life.parse would take it for, or nil. */
static int format_of(lua_State *L) {
  size_t length = 0;
  const char *text = check_string(L, 1, "text", &length), *name = NULL;
  ATTEMPT(L, load_name_format(span_at(text, length), &name, &error));
  lua_pushstring(L, name);
  return 1;
}

static bool decode_file(Loading *loading, const char *path, Span *text, Error *error) {
  array_free(&loading->decoded);
  return reader_decode(span_of(&loading->bytes), &loading->decoded, text, error) ||
         blame_file(path, error);
}

/* core.readText(path): the file, unpacked if it is gzipped, as UTF-8 with LF line ends. */
static int read_text(lua_State *L) {
  const char *path = check_path(L, 1);
  Loading *loading = push_loading(L);
  Span text;
  ATTEMPT(L, read_file(loading, path, &error));
  ATTEMPT(L, decode_file(loading, path, &text, &error));
  lua_pushlstring(L, text.at, span_length(text));
  return 1;
}

static int read_pattern(lua_State *L) {
  push_file(L, load_literally, 1, (LoadOptions){0});
  return 1;
}

/* The old cells go to the new Board, which is garbage. The info describes the cells, so it moves
 * with them. */
static int read_into_board(lua_State *L) {
  check_self(L, "Board");
  push_file(L, load_literally, 2, (LoadOptions){0});
  Rule rule = check_self(L, "Board")->rule; /* so that both have as many layers */
  Pattern *loaded = to_pattern(L, -1);
  ATTEMPT(L, pattern_set_rule(loaded, &rule, &error));
  handle_push_info(L, -1);
  lua_pop(L, 1);
  handle_copy_info(L, -1, 1);
  Board *board = board_of(check_self(L, "Board"));
  if (rule_layers(&board->pattern.rule) != rule_layers(&rule))
    raise_message(L, "a finalizer changed the pattern");
  board_swap_cells(board, board_of(loaded));
  board->pattern.generation = 0;
  lua_pushvalue(L, 1);
  return 1;
}

void open_loading(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"load", load}, {"parse", parse}, {"readPattern", read_pattern}, {0}};
  static const luaL_Reg private[] = {
      {"parseQuietly", parse_quietly}, {"formatOf", format_of}, {"readText", read_text}, {0}};
  static const luaL_Reg constructors[] = {{"readPattern", read_pattern}, {0}};
  static const luaL_Reg methods[] = {{"readPattern", read_into_board}, {0}};
  topic_add_functions(L, PUBLIC, functions);
  topic_add_functions(L, CORE, private);
  topic_add_class(L, "Board", constructors);
  handle_add_methods(L, "Board", methods);
}
