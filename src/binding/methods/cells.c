/* Methods that read and write cells. */
#include "binding/topics.h"
#include "engine/neighbours.h"
#include "engine/scan.h"
#include "engine/states.h"
#include "formats/writing/text_picture.h"

static Point check_cell(lua_State *L, const Pattern *pattern) {
  Box extent = pattern_extent(pattern);
  int64_t row = check_integer(L, 2, "row", extent.top, extent.bottom);
  return (Point){row, check_integer(L, 3, "column", extent.left, extent.right)};
}

static int set_cell(lua_State *L, int state) {
  Pattern *pattern = check_self(L, NULL);
  Point cell = check_cell(L, pattern);
  ATTEMPT(L, pattern_set(pattern, cell, state, &error));
  lua_settop(L, 1);
  return 1;
}

static int set_alive(lua_State *L) { return set_cell(L, 1); }
static int set_dead(lua_State *L) { return set_cell(L, 0); }

static int set_state(lua_State *L) {
  return set_cell(L, (int)check_integer(L, 4, "state", 0, check_self(L, NULL)->rule.states - 1));
}

static int get_state(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  lua_pushinteger(L, pattern_state(pattern, check_cell(L, pattern)));
  return 1;
}

static int is_alive(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  lua_pushboolean(L, pattern_get(pattern, check_cell(L, pattern)));
  return 1;
}

static int count_neighbors(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  lua_pushinteger(L, pattern_count_neighbours(pattern, check_cell(L, pattern)));
  return 1;
}

static int will_live(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  lua_pushboolean(L, pattern_next_state(pattern, check_cell(L, pattern)) != 0);
  return 1;
}

static int count_alive(lua_State *L) {
  push_count(L, pattern_population(check_self(L, NULL)));
  return 1;
}

static int count_states(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  int states = pattern->rule.states;
  Count counts[MAX_STATES];
  ATTEMPT(L, states_count(pattern, counts, &error));
  lua_newtable(L);
  for (int state = 1; state < states; state++) {
    if (counts[state] == 0) continue;
    push_count(L, counts[state]);
    lua_rawseti(L, -2, state);
  }
  return 1;
}

static int get_bounds(lua_State *L) {
  Box bounds = pattern_bounds(check_self(L, NULL));
  if (box_is_empty(bounds)) {
    luaL_pushfail(L);
    return 1;
  }
  lua_pushinteger(L, bounds.top);
  lua_pushinteger(L, bounds.left);
  lua_pushinteger(L, box_rows(bounds));
  lua_pushinteger(L, box_columns(bounds));
  return 4;
}

static int clear(lua_State *L) {
  pattern_clear(check_self(L, NULL));
  lua_settop(L, 1);
  return 1;
}

typedef struct {
  Scan scan;
  Run run;
  uint64_t version;
} CellIteration;

static void end_iteration(void *content) {
  CellIteration *iteration = content;
  scan_free(&iteration->scan);
  iteration->scan.pattern = NULL;
}

/* Upvalues: the pattern, and the owner of a CellIteration. */
static int next_cell(lua_State *L) {
  const Pattern *pattern = check_pattern(L, lua_upvalueindex(1), "the pattern");
  CellIteration *iteration = memory_owned(L, lua_upvalueindex(2));
  if (!iteration->scan.pattern) return 0;
  if (pattern->version != iteration->version)
    raise_message(L, "the pattern changed during cells(); iterate over a clone instead");
  Run *run = &iteration->run;
  if (run->length == 0) ATTEMPT(L, scan_next(&iteration->scan, run, &error));
  if (run->length == 0) {
    end_iteration(iteration);
    return 0;
  }
  lua_pushinteger(L, run->row);
  lua_pushinteger(L, run->column++);
  lua_pushinteger(L, run->state);
  run->length--;
  return 3;
}

static int cells(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  lua_settop(L, 1);
  memory_notice(L);
  CellIteration *iteration = memory_push_owner(L, sizeof *iteration, end_iteration);
  *iteration = (CellIteration){.scan = scan_start(pattern), .version = pattern->version};
  lua_pushcclosure(L, next_cell, 2);
  return 1;
}

static int to_string(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  uint64_t version = pattern->version;
  TextPictureLayout layout;
  ATTEMPT(L, text_picture_measure(pattern, &layout, &error));
  luaL_Buffer buffer;
  char *text = luaL_buffinitsize(L, &buffer, layout.length + TEXT_PICTURE_SLACK);
  if (check_self(L, NULL)->version != version) raise_message(L, "a finalizer changed the pattern");
  ATTEMPT(L, text_picture_draw(pattern, &layout, text, &error));
  luaL_pushresultsize(&buffer, layout.length);
  return 1;
}

static int get_info(lua_State *L) {
  check_self(L, NULL);
  handle_push_info(L, 1);
  return 1;
}

/* core.patternType(value): "Board", "Plane" or nil. */
static int pattern_type(lua_State *L) {
  const Pattern *pattern = to_pattern(L, 1);
  lua_pushstring(L, pattern ? pattern->type->name : NULL);
  return 1;
}

void open_cells(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"setAlive", set_alive},
      {"setDead", set_dead},
      {"isAlive", is_alive},
      {"countNeighbors", count_neighbors},
      {"willLive", will_live},
      {"countAlive", count_alive},
      {"getBounds", get_bounds},
      {"clear", clear},
      {"cells", cells},
      {"tostring", to_string},
      {"toString", to_string},
      {"__tostring", to_string},
      {"getInfo", get_info},
      {"getState", get_state},
      {"setState", set_state},
      {"countStates", count_states},
      {0},
  };
  static const luaL_Reg private[] = {{"patternType", pattern_type}, {0}};
  handle_add_methods(L, NULL, methods);
  topic_add_functions(L, CORE, private);
}
