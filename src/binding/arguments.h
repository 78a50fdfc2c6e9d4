/* Checks of arguments and options. Each raises an error that names the value and what is legal. */
#ifndef LIFE_BINDING_ARGUMENTS_H
#define LIFE_BINDING_ARGUMENTS_H

#include "base/random.h"
#include "engine/geometry.h"
#include "engine/rule/rule.h"

#include <lauxlib.h>
#include <lua.h>

/* Raises a message formatted by lua_pushfstring, with the caller's position. */
_Noreturn void raise_message(lua_State *L, const char *format, ...);

/* Raises "NAME must be WANTED, got VALUE" for the value at `index`. */
_Noreturn void raise_unexpected(lua_State *L, int index, const char *name, const char *wanted);

/* Raises if an interrupt is pending. For long loops in the binding itself. */
void check_interrupt(lua_State *L);

/* Numbers must be numbers and strings strings: nothing is converted. */
lua_Integer check_integer(lua_State *L, int index, const char *name, lua_Integer least,
                          lua_Integer most);
double check_number(lua_State *L, int index, const char *name, double least, double most);
bool check_boolean(lua_State *L, int index, const char *name);
const char *check_string(lua_State *L, int index, const char *name, size_t *length);

/* Two coordinates on the plane, at `index` and the next. */
Point check_point(lua_State *L, int index, const char *row_name, const char *column_name);

/* A list {top, left, rows, columns}. */
Box check_window(lua_State *L, int index);

/* A string that can be handed to the system: it has no NUL. */
const char *check_path(lua_State *L, int index);

/* The position of the string in a list that ends with NULL. */
int check_choice(lua_State *L, int index, const char *name, const char *const choices[]);

/* The names of the orientations in the manual's order, up to a NULL, and what each stands for. */
extern const char *const orientation_names[ORIENTATIONS + 1];
extern const Orientation named_orientations[ORIENTATIONS];

/* One of the names that `transformed` takes. */
Orientation check_orientation(lua_State *L, int index);

/* A pair {i, n}, of which it pushes both. `part` counts from 0. */
void check_part(lua_State *L, int index, int64_t *part, int64_t *parts);

/* An integer or a string. Pushes its text, in which 1 equals "1". */
const char *push_seed(lua_State *L, int index, size_t *length);

/* A generator from the seed at `index`, or if that is nil from math.random. */
Random check_random(lua_State *L, int index);

/* A text such as "#06c" or "#0066cc", as 0xRRGGBB with COLOUR_GIVEN. */
uint32_t check_colour(lua_State *L, int index, const char *name, const char *wanted);

/* A rule's notation or name. The second takes a grid suffix too; without one, the surface is 0.
 * Both replace the argument with a value that holds the rule's definition. */
Rule check_rule(lua_State *L, int index);
Rule check_rule_and_grid(lua_State *L, int index, Topology *grid);

/* For a worker's state, which would only repeat what those two have told its caller. */
void silence_rule_warnings(lua_State *L);

static inline lua_Integer optional_integer(lua_State *L, int index, const char *name,
                                           lua_Integer least, lua_Integer most,
                                           lua_Integer otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : check_integer(L, index, name, least, most);
}

/* False if it is nil. */
static inline bool optional_flag(lua_State *L, int index, const char *name) {
  return !lua_isnoneornil(L, index) && check_boolean(L, index, name);
}

static inline int64_t check_generations(lua_State *L, int index) {
  return check_integer(L, index, "the number of generations", 0, INT64_MAX);
}

/* Checks that the last argument, at `index`, is nil or a table with only these keys, in a list
 * that ends with NULL. The stack then has the value of key i, or nil, at index + 1 + i. */
void unpack_options(lua_State *L, int index, const char *const keys[]);

/* Of a list that ends with NULL, the word that is likeliest to be meant, or NULL. */
const char *nearest_word(const char *word, const char *const candidates[]);

#endif
