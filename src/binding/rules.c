/* Functions that define, load and describe rules. */
#include "binding/lua_rule.h"
#include "binding/topics.h"
#include "formats/rules/lookup.h"
#include "formats/rules/rule_file.h"

static int canonical_rule(lua_State *L) {
  Topology grid;
  Rule rule = check_rule_and_grid(L, 1, &grid);
  lua_pushstring(L, rule_spell(&rule));
  if (grid.surface) lua_pushfstring(L, "%s:%s", lua_tostring(L, -1), topology_spell(&grid).text);
  return 1;
}

static int rule_info(lua_State *L) {
  static const char *const grids[] = {
      [GRID_SQUARE] = "square", [GRID_HEXAGONAL] = "hexagonal", [GRID_TRIANGULAR] = "triangular"};
  Rule rule = check_rule_and_grid(L, 1, &(Topology){0});
  lua_newtable(L);
  set_integer_field(L, "states", rule.states);
  set_integer_field(L, "radius", rule.radius);
  set_string_field(L, "grid", grids[rule_grid(&rule)]);
  return 1;
}

static int give_name(lua_State *L, const Rule *rule) {
  lua_pushstring(L, rule_spell(rule));
  ATTEMPT(L, rule_register(rule, &error));
  return 1;
}

static int define_rule(lua_State *L) {
  Rule rule;
  ATTEMPT(L, lua_rule_compile(L, &rule, &error));
  return give_name(L, &rule);
}

static int load_rule(lua_State *L) {
  const char *path = check_path(L, 1);
  Rule rule;
  ATTEMPT(L, rule_file_load(&rule, path, &error));
  return give_name(L, &rule);
}

void open_rules(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"rule", canonical_rule},
      {"ruleInfo", rule_info},
      {"defineRule", define_rule},
      {"loadRule", load_rule},
      {0},
  };
  rule_set_bundled_finder(lua_rule_find_bundled);
  topic_add_functions(L, PUBLIC, functions);
}
