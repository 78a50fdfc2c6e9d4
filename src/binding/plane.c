/* life.Plane, and the methods that make Planes or that only they have. */
#include "engine/plane.h"

#include "binding/topics.h"

static Engine check_engine(lua_State *L, int index) {
  static const char *const names[] = {
      [ENGINE_AUTO] = "auto", [ENGINE_TILES] = "tiles", [ENGINE_HASHLIFE] = "hashlife", NULL};
  return (Engine)check_choice(L, index, "engine", names);
}

static int new_plane(lua_State *L) {
  enum { OPTIONS = 1, RULE, ENGINE };
  static const char *const keys[] = {"rule", "engine", NULL};
  unpack_options(L, OPTIONS, keys);
  PUSH_PATTERN(L, plane_new(&error));
  Plane *plane = plane_of(to_pattern(L, -1));
  if (!lua_isnil(L, RULE)) apply_rule_text(L, RULE, (Pattern *)plane);
  if (!lua_isnil(L, ENGINE)) plane_set_engine(plane, check_engine(L, ENGINE));
  return 1;
}

static int to_plane(lua_State *L) {
  const Pattern *pattern = check_self(L, NULL);
  PUSH_DERIVED(L, plane_from(pattern, &error));
  return 1;
}

static int shifted(lua_State *L) {
  const Plane *plane = plane_of(check_self(L, "Plane"));
  Point by = check_point(L, 2, "dRow", "dColumn");
  PUSH_DERIVED(L, plane_shifted(plane, by, &error));
  return 1;
}

static int set_engine(lua_State *L) {
  Plane *plane = plane_of(check_self(L, "Plane"));
  plane_set_engine(plane, check_engine(L, 2));
  lua_settop(L, 1);
  return 1;
}

void open_plane(lua_State *L) {
  static const luaL_Reg constructors[] = {{"new", new_plane}, {0}};
  static const luaL_Reg methods[] = {{"shifted", shifted}, {"setEngine", set_engine}, {0}};
  static const luaL_Reg shared[] = {{"toPlane", to_plane}, {0}};
  topic_add_class(L, "Plane", constructors);
  handle_add_methods(L, "Plane", methods);
  handle_add_methods(L, NULL, shared);
}
