#include "binding/arguments.h"

#include "base/interrupt.h"
#include "binding/memory.h"
#include "formats/rules/lookup.h"

#include <ctype.h>
#include <stdlib.h>

void raise_message(lua_State *L, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  luaL_where(L, 1);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  lua_concat(L, 2);
  lua_error(L);
  abort(); /* lua_error does not return, but is not declared so */
}

void check_interrupt(lua_State *L) {
  Error error;
  if (!interrupt_check(&error)) raise_message(L, "%s", error.message);
}

static const char *describe(lua_State *L, int index) {
  size_t length = 0;
  switch (lua_type(L, index)) {
  case LUA_TNONE: return "nothing";
  case LUA_TNIL:
  case LUA_TBOOLEAN:
  case LUA_TNUMBER: return luaL_tolstring(L, index, NULL);
  case LUA_TSTRING: {
    const char *text = lua_tolstring(L, index, &length);
    return lua_pushfstring(L, "'%s'", error_excerpt(text, length).text);
  }
  default: {
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    return lua_pushfstring(L, "a %s", named ? lua_tostring(L, -1) : luaL_typename(L, index));
  }
  }
}

void raise_unexpected(lua_State *L, int index, const char *name, const char *wanted) {
  raise_message(L, "%s must be %s, got %s", name, wanted, describe(L, lua_absindex(L, index)));
}

/* Raises with a description that is pushed first, which would shift a missing or relative index. */
static _Noreturn void raise_wanting(lua_State *L, int index, const char *name, const char *format,
                                    ...) {
  const char *got = describe(L, lua_absindex(L, index));
  va_list arguments;
  va_start(arguments, format);
  const char *wanted = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  raise_message(L, "%s must be %s, got %s", name, wanted, got);
}

lua_Integer check_integer(lua_State *L, int index, const char *name, lua_Integer least,
                          lua_Integer most) {
  int is_integer = 0;
  lua_Integer value = lua_tointegerx(L, index, &is_integer);
  if (!is_integer || value < least || value > most || lua_type(L, index) != LUA_TNUMBER)
    raise_wanting(L, index, name, "an integer from %I to %I", least, most);
  return value;
}

Point check_point(lua_State *L, int index, const char *row_name, const char *column_name) {
  int64_t row = check_integer(L, index, row_name, -COORDINATE_MAX, COORDINATE_MAX);
  return (Point){row, check_integer(L, index + 1, column_name, -COORDINATE_MAX, COORDINATE_MAX)};
}

Box check_window(lua_State *L, int index) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) != 4)
    raise_unexpected(L, index, "window", "a list {top, left, rows, columns}");
  int first = lua_gettop(L) + 1;
  for (int i = 1; i <= 4; i++) lua_rawgeti(L, index, i);
  Point corner = check_point(L, first, "the window's top", "the window's left");
  int64_t rows =
      check_integer(L, first + 2, "the window's rows", 1, COORDINATE_MAX - corner.row + 1);
  int64_t columns =
      check_integer(L, first + 3, "the window's columns", 1, COORDINATE_MAX - corner.column + 1);
  lua_pop(L, 4);
  return box_at(corner.row, corner.column, rows, columns);
}

double check_number(lua_State *L, int index, const char *name, double least, double most) {
  double value = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !(value >= least && value <= most))
    raise_wanting(L, index, name, "a number from %f to %f", least, most);
  return value;
}

bool check_boolean(lua_State *L, int index, const char *name) {
  if (!lua_isboolean(L, index)) raise_unexpected(L, index, name, "true or false");
  return lua_toboolean(L, index);
}

const char *check_string(lua_State *L, int index, const char *name, size_t *length) {
  if (lua_type(L, index) != LUA_TSTRING) raise_unexpected(L, index, name, "a string");
  return lua_tolstring(L, index, length);
}

const char *check_path(lua_State *L, int index) {
  size_t length = 0;
  const char *path = check_string(L, index, "path", &length);
  if (strlen(path) != length) raise_unexpected(L, index, "path", "free of NUL characters");
  return path;
}

enum { LONGEST_WORD = 40 };

/* The fewest insertions, deletions and changes of a letter, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
  size_t costs[LONGEST_WORD + 1], length = strlen(b);
  if (length > LONGEST_WORD) return SIZE_MAX;
  for (size_t j = 0; j <= length; j++) costs[j] = j;
  for (; *a; a++) {
    size_t diagonal = costs[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t changed = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
      size_t shifted = 1 + (costs[j] < costs[j - 1] ? costs[j] : costs[j - 1]);
      diagonal = costs[j];
      costs[j] = changed < shifted ? changed : shifted;
    }
  }
  return costs[length];
}

const char *nearest_word(const char *word, const char *const candidates[]) {
  const char *nearest = NULL;
  size_t least = strlen(word) > LONGEST_WORD ? 0 : 2 + strlen(word) / 4;
  for (; *candidates && least > 0; candidates++) {
    size_t distance = edit_distance(word, *candidates);
    if (distance < least) least = distance, nearest = *candidates;
  }
  return nearest;
}

/* The position of the value among the words, or -1. */
static int position_among(lua_State *L, int index, const char *const words[]) {
  if (lua_type(L, index) != LUA_TSTRING) return -1;
  size_t length = 0;
  const char *word = lua_tolstring(L, index, &length);
  for (int i = 0; words[i]; i++)
    if (strcmp(word, words[i]) == 0 && strlen(word) == length) return i;
  return -1;
}

static _Noreturn void raise_unknown(lua_State *L, int index, const char *name,
                                    const char *const words[]) {
  const char *meant =
      lua_type(L, index) == LUA_TSTRING ? nearest_word(lua_tostring(L, index), words) : NULL;
  const char *got = describe(L, lua_absindex(L, index));
  luaL_Buffer list;
  luaL_buffinit(L, &list);
  for (int i = 0; words[i]; i++) {
    luaL_addstring(&list, i == 0 ? "" : ", ");
    luaL_addstring(&list, words[i]);
  }
  luaL_pushresult(&list);
  if (meant) raise_message(L, "unknown %s %s; did you mean '%s'?", name, got, meant);
  raise_message(L, "unknown %s %s; the choices are %s", name, got, lua_tostring(L, -1));
}

int check_choice(lua_State *L, int index, const char *name, const char *const choices[]) {
  int position = position_among(L, index, choices);
  if (position < 0) raise_unknown(L, index, name, choices);
  return position;
}

void unpack_options(lua_State *L, int index, const char *const keys[]) {
  lua_settop(L, index);
  int count = 0;
  while (keys[count]) count++;
  luaL_checkstack(L, count + LUA_MINSTACK, "options");
  lua_settop(L, index + count);
  if (lua_isnil(L, index)) return;
  if (!lua_istable(L, index)) raise_unexpected(L, index, "options", "a table");
  for (lua_pushnil(L); lua_next(L, index);)
    lua_replace(L, index + 1 + check_choice(L, -2, "option", keys));
}

const char *const orientation_names[ORIENTATIONS + 1] = {"identity",  "rotate90",     "rotate180",
                                                         "rotate270", "flipRows",     "flipColumns",
                                                         "transpose", "antitranspose"};
const Orientation named_orientations[ORIENTATIONS] = {
    0, ROTATE_90, ROTATE_180, ROTATE_270, FLIP_ROWS, FLIP_COLUMNS, TRANSPOSE, ANTITRANSPOSE};

Orientation check_orientation(lua_State *L, int index) {
  return named_orientations[check_choice(L, index, "transformation", orientation_names)];
}

void check_part(lua_State *L, int index, int64_t *part, int64_t *parts) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) != 2)
    raise_unexpected(L, index, "part", "a pair {i, n}");
  lua_rawgeti(L, index, 1);
  lua_rawgeti(L, index, 2);
  *parts = check_integer(L, -1, "the number of parts", 1, INT32_MAX);
  *part = check_integer(L, -2, "the part", 1, *parts) - 1;
}

const char *push_seed(lua_State *L, int index, size_t *length) {
  int is_integer = 0;
  lua_Integer number = lua_tointegerx(L, index, &is_integer);
  if (lua_type(L, index) == LUA_TSTRING)
    lua_pushvalue(L, index);
  else if (is_integer)
    lua_pushfstring(L, "%I", number);
  else
    raise_unexpected(L, index, "seed", "an integer or a string");
  return lua_tolstring(L, -1, length);
}

Random check_random(lua_State *L, int index) {
  int top = lua_gettop(L);
  if (lua_isnoneornil(L, index)) {
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, "math");
    lua_getfield(L, -1, "random");
    lua_pushinteger(L, 0);
    lua_call(L, 1, 1);
    index = -1;
  }
  size_t length = 0;
  const char *seed = push_seed(L, index, &length);
  Random random = random_seeded(seed, length);
  lua_settop(L, top);
  return random;
}

uint32_t check_colour(lua_State *L, int index, const char *name, const char *wanted) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  if ((length != 4 && length != 7) || text[0] != '#' ||
      strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
    raise_unexpected(L, index, name, wanted);
  unsigned long value = strtoul(text + 1, NULL, 16);
  if (length == 4) value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
  return (uint32_t)value | COLOUR_GIVEN;
}

static void release_definition(void *held) { definition_release(*(const RuleDefinition **)held); }

static const char has_warned = 0; /* Its address is a key in the registry. */

void silence_rule_warnings(lua_State *L) {
  lua_pushboolean(L, true);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &has_warned);
}

/* Whoever names such a rule expects its diagram, and is told once. */
static void warn_of_odd_wolfram_rule(lua_State *L, const Rule *rule) {
  if (rule->notation != NOTATION_WOLFRAM || !rule_has_b0(rule)) return;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &has_warned) == LUA_TNIL) {
    silence_rule_warnings(L);
    lua_warning(L,
                "a W rule with an odd number fills the background at once; to draw its diagram, "
                "see \"The diagram of an elementary rule\" in docs/cookbook.md",
                0);
  }
  lua_pop(L, 1);
}

Rule check_rule_and_grid(lua_State *L, int index, Topology *grid) {
  size_t length = 0;
  const char *text = check_string(L, index, "rule", &length);
  const RuleDefinition **held = memory_push_owner(L, sizeof(void *), release_definition);
  Rule rule;
  ATTEMPT(L, rule_find(&rule, grid, span_at(text, length), NULL, &error));
  *held = rule.definition;
  lua_replace(L, index);
  warn_of_odd_wolfram_rule(L, &rule);
  return rule;
}

Rule check_rule(lua_State *L, int index) { return check_rule_and_grid(L, index, NULL); }
