/* The parts of the module, one file each. module.c calls each opener once for a state, with the
 * public `life` table and the private `life.core` table at these indices. */
#ifndef LIFE_BINDING_TOPICS_H
#define LIFE_BINDING_TOPICS_H

#include "binding/handle.h"

enum { PUBLIC = 1, CORE = 2 };

/* Adds functions to PUBLIC or CORE. */
void topic_add_functions(lua_State *L, int table, const luaL_Reg *functions);

/* Adds a table of constructors to PUBLIC, making it if need be. Calling the table calls `new`. */
void topic_add_class(lua_State *L, const char *name, const luaL_Reg *constructors);

/* Set a field of the table on top. A NULL string sets nothing. */
static inline void set_integer_field(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

static inline void set_string_field(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

void open_analyses(lua_State *L);
void open_board(lua_State *L);
void open_building(lua_State *L);
void open_catalyst_search(lua_State *L);
void open_cells(lua_State *L);
void open_worker_group(lua_State *L);
void open_constraint_search(lua_State *L);
void open_digest(lua_State *L);
void open_evolution(lua_State *L);
void open_file_lock(lua_State *L);
void open_held_signals(lua_State *L);
void open_images(lua_State *L);
void open_loading(lua_State *L);
void open_memory(lua_State *L);
void open_plane(lua_State *L);
void open_ranges(lua_State *L);
void open_rule_search(lua_State *L);
void open_rules(lua_State *L);
void open_saving(lua_State *L);
void open_screen(lua_State *L);
void open_settings(lua_State *L);
void open_shapes(lua_State *L);
void open_soups(lua_State *L);
void open_system(lua_State *L);

/* Sets a pattern's rule from a text that may carry a grid suffix. */
void apply_rule_text(lua_State *L, int index, Pattern *pattern);

#endif
