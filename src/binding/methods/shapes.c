/* Methods that copy, combine and compare patterns. */
#include "analysis/hash.h"
#include "binding/topics.h"
#include "engine/board/board.h"

static int clone_pattern(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  PUSH_DERIVED(L, pattern_clone(pattern, &error));
  return 1;
}

static int paste(lua_State *L) {
  enum { MODE_AND = BLEND_ERASE + 1 };
  static const char *const modes[] = {
      [BLEND_OR] = "or", [BLEND_XOR] = "xor", [BLEND_ERASE] = "erase", [MODE_AND] = "and", NULL};
  Pattern *pattern = check_self(L, NULL);
  const Pattern *other = check_pattern(L, 2, "the pattern to paste");
  Point at = check_point(L, 3, "row", "column");
  int mode = lua_isnoneornil(L, 5) ? BLEND_OR : check_choice(L, 5, "mode", modes);
  ATTEMPT(L, mode == MODE_AND ? pattern_intersect(pattern, other, at, &error)
                              : pattern_paste(pattern, other, at, (Blend)mode, &error));
  if (pattern_has_cache(pattern)) memory_track_cache(L, 1);
  lua_settop(L, 1);
  return 1;
}

static int cropped(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  Point corner = check_point(L, 2, "top", "left");
  int64_t longest = pattern_topology(pattern) ? TOPOLOGY_MAX_SIDE : INT64_MAX;
  int64_t rows = check_integer(L, 4, "rows", 1, min64(longest, COORDINATE_MAX - corner.row + 1));
  int64_t columns =
      check_integer(L, 5, "columns", 1, min64(longest, COORDINATE_MAX - corner.column + 1));
  PUSH_DERIVED(L,
               pattern_cropped(pattern, box_at(corner.row, corner.column, rows, columns), &error));
  return 1;
}

static int transformed(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  Orientation orientation = check_orientation(L, 2);
  PUSH_DERIVED(L, pattern_turned(pattern, orientation, &error));
  return 1;
}

static StateMap check_state_map(lua_State *L, int index, const Rule *rule) {
  StateMap map;
  for (int state = 0; state < MAX_STATES; state++) map.states[state] = (uint8_t)state;
  if (!lua_istable(L, index)) raise_unexpected(L, index, "the map of states", "a table");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    lua_Integer state = check_integer(L, -2, "a live state in the map", 1, MAX_STATES - 1);
    if (state < rule->states)
      map.states[state] = (uint8_t)check_integer(L, -1, "a new state", 0, rule->states - 1);
  }
  return map;
}

static int with_states(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  StateMap map = check_state_map(L, 2, &pattern->rule);
  PUSH_DERIVED(L, pattern_with_states(pattern, &map, &error));
  return 1;
}

static int to_board(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  int64_t margin = optional_integer(L, 2, "margin", 0, TOPOLOGY_MAX_SIDE / 2, 0);
  PUSH_DERIVED(L, board_around(pattern, margin, &error));
  return 1;
}

static int hash(lua_State *L) {
  static const char *const keys[] = {"anyOrientation", NULL};
  const Pattern *pattern = check_self(L, NULL);
  unpack_options(L, 2, keys);
  bool any_orientation = optional_flag(L, 3, keys[0]);
  uint64_t value = 0;
  ATTEMPT(L, hash_pattern(pattern, any_orientation, &value, &error));
  lua_pushinteger(L, (lua_Integer)value);
  return 1;
}

static int equal(lua_State *L) {
  const Pattern *a = to_pattern(L, 1), *b = to_pattern(L, 2);
  bool same = false;
  if (a && b) ATTEMPT(L, pattern_equal(a, b, &same, &error));
  lua_pushboolean(L, same);
  return 1;
}

void open_shapes(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"clone", clone_pattern},
      {"paste", paste},
      {"cropped", cropped},
      {"transformed", transformed},
      {"withStates", with_states},
      {"toBoard", to_board},
      {"hash", hash},
      {"__eq", equal},
      {0},
  };
  handle_add_methods(L, NULL, methods);
}
