/* Tables, functions and patterns are objects, numbered from 1 as they are first met. Where one is
 * first met it is written without its contents, and after that only its number. The objects'
 * contents follow the root value, in order of number. So neither side recurses, however deep the
 * value is. */
#include "binding/workers/packed_value.h"

#include "binding/handle.h"

#include <dlfcn.h>

typedef enum {
  TAG_NIL,
  TAG_FALSE,
  TAG_TRUE,
  TAG_INTEGER,
  TAG_FLOAT,
  TAG_STRING,
  TAG_NAME,
  TAG_GLOBALS,
  TAG_C_FUNCTION,
  TAG_OBJECT,  /* the number of an object met before */
  TAG_UPVALUE, /* the function and position of an upvalue met before */
  TAG_TABLE,
  TAG_FUNCTION,
  TAG_PATTERN,
} Tag;

/* Pushes a function of the module life.workers.names. */
static void push_names_function(lua_State *L, const char *name) {
  static const char key;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "life.workers.names");
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
  }
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
}

/* Packing */

typedef struct {
  lua_State *L;
  PackedValue *packed;
  int names;   /* stack index of the table from values to their names */
  int objects; /* of the table from objects to numbers and back, and from upvalues to places */
  lua_Integer count;
  const char *place_kind, *place; /* where the value at hand was found, for an error */
} Packer;

static void put(Packer *packer, const void *bytes, size_t size) {
  PackedValue *packed = packer->packed;
  ATTEMPT(packer->L, array_reserve(&packed->bytes, size, &error));
  memcpy(packed->bytes.items + packed->bytes.count, bytes, size);
  packed->bytes.count += size;
}

static void put_tag(Packer *packer, Tag tag) { put(packer, &(char){(char)tag}, 1); }

static void put_integer(Packer *packer, Tag tag, lua_Integer value) {
  put_tag(packer, tag);
  put(packer, &value, sizeof value);
}

/* Writes the string on top. */
static void put_string(Packer *packer, Tag tag) {
  size_t length = 0;
  const char *text = lua_tolstring(packer->L, -1, &length);
  put_integer(packer, tag, (lua_Integer)length);
  put(packer, text, length);
}

/* Writes the value on top unless it is an object. */
static bool put_scalar(Packer *packer) {
  lua_State *L = packer->L;
  switch (lua_type(L, -1)) {
  case LUA_TNIL: put_tag(packer, TAG_NIL); return true;
  case LUA_TBOOLEAN: put_tag(packer, lua_toboolean(L, -1) ? TAG_TRUE : TAG_FALSE); return true;
  case LUA_TSTRING: put_string(packer, TAG_STRING); return true;
  case LUA_TNUMBER: break;
  default: return false;
  }
  if (lua_isinteger(L, -1)) {
    put_integer(packer, TAG_INTEGER, lua_tointeger(L, -1));
  } else {
    put_tag(packer, TAG_FLOAT);
    put(packer, &(lua_Number){lua_tonumber(L, -1)}, sizeof(lua_Number));
  }
  return true;
}

/* Writes the value on top if it has a name or has been met before. */
static bool put_known(Packer *packer) {
  lua_State *L = packer->L;
  lua_pushvalue(L, -1);
  if (lua_rawget(L, packer->names) == LUA_TSTRING) {
    put_string(packer, TAG_NAME);
  } else {
    lua_copy(L, -2, -1);
    if (lua_rawget(L, packer->objects) == LUA_TNUMBER)
      put_integer(packer, TAG_OBJECT, lua_tointeger(L, -1));
  }
  bool known = !lua_isnil(L, -1);
  lua_pop(L, 1);
  return known;
}

/* Closing a state unloads its libraries, so this keeps a function's own for good. */
static void pin_library(lua_CFunction function) {
  void *address = NULL;
  memcpy((void *)&address, (const void *)&function, sizeof address);
  Dl_info place;
  if (!dladdr(address, &place)) return;
  void *library = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  if (library) dlclose(library);
}

/* Without upvalues a C function is only an address, which is the same in every state. */
static bool put_c_function(Packer *packer) {
  lua_CFunction function = lua_tocfunction(packer->L, -1);
  if (!function || lua_getupvalue(packer->L, -1, 1)) return false;
  pin_library(function);
  put_tag(packer, TAG_C_FUNCTION);
  put(packer, (const void *)&function, sizeof function);
  return true;
}

static int put_code(lua_State *L, const void *code, size_t size, void *packer) {
  (void)L;
  if (size > 0) put(packer, code, size);
  return 0;
}

static void put_function(Packer *packer) {
  put_integer(packer, TAG_FUNCTION, 0);
  size_t start = packer->packed->bytes.count;
  lua_dump(packer->L, put_code, packer, false);
  lua_Integer length = (lua_Integer)(packer->packed->bytes.count - start);
  memcpy(packer->packed->bytes.items + start - sizeof length, &length, sizeof length);
}

static Pattern *detach(const Pattern *pattern, PackedValue *packed, Error *error) {
  size_t before = budget_used();
  Pattern *copy = pattern_detached(pattern, error);
  size_t after = budget_used();
  if (copy && after > before) packed->pattern_bytes += after - before;
  return copy;
}

static void put_pattern(Packer *packer, const Pattern *pattern) {
  PackedValue *packed = packer->packed;
  put_integer(packer, TAG_PATTERN, (lua_Integer)packed->patterns.count);
  /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
  ATTEMPT(packer->L, array_push(&packed->patterns, NULL, &error));
  Pattern **slot = &packed->patterns.items[packed->patterns.count - 1];
  ATTEMPT(packer->L, *slot = detach(pattern, packed, &error));
}

static _Noreturn void refuse(const Packer *packer, int index) {
  lua_State *L = packer->L;
  const char *kind = lua_iscfunction(L, index) ? "C function with state"
                     : lua_isthread(L, index)  ? "coroutine"
                     : luaL_getmetafield(L, index, "__name") == LUA_TSTRING ? lua_tostring(L, -1)
                                                                            : "userdata";
  if (!packer->place) raise_message(L, "a %s cannot be copied to or from a worker", kind);
  raise_message(L, "%s '%s' is a %s, which cannot be copied to or from a worker",
                packer->place_kind, packer->place, kind);
}

static void put_new_object(Packer *packer, int index) {
  lua_State *L = packer->L;
  const Pattern *pattern = to_pattern(L, index);
  if (pattern)
    put_pattern(packer, pattern);
  else if (lua_istable(L, index))
    put_integer(packer, TAG_TABLE, (lua_Integer)lua_rawlen(L, index));
  else if (lua_isfunction(L, index) && !lua_iscfunction(L, index))
    put_function(packer);
  else
    refuse(packer, index);
  lua_pushvalue(L, index);
  lua_rawseti(L, packer->objects, ++packer->count);
  lua_pushvalue(L, index);
  lua_pushinteger(L, packer->count);
  lua_rawset(L, packer->objects);
}

/* Writes the value on top, and pops it. */
static void put_value(Packer *packer) {
  int index = lua_gettop(packer->L);
  if (!put_scalar(packer) && !put_known(packer) && !put_c_function(packer))
    put_new_object(packer, index);
  lua_settop(packer->L, index - 1);
}

static void put_fields(Packer *packer, int table) {
  lua_State *L = packer->L;
  packer->place_kind = "field";
  for (lua_pushnil(L); lua_next(L, table); check_interrupt(L)) {
    packer->place = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL;
    lua_pushvalue(L, -2);
    put_value(packer);
    put_value(packer);
  }
  put_tag(packer, TAG_NIL);
  if (!lua_getmetatable(L, table)) lua_pushnil(L);
  put_value(packer);
}

/* Test runners and debuggers put an empty table with an __index between a chunk and the globals. */
static bool stands_for_globals(lua_State *L, const char *name) {
  int top = lua_gettop(L);
  bool stands = strcmp(name, "_ENV") == 0 && luaL_getmetafield(L, top, "__index") == LUA_TFUNCTION;
  lua_pushnil(L);
  stands = stands && !(lua_istable(L, top) && lua_next(L, top));
  lua_settop(L, top);
  return stands;
}

enum { UPVALUE_PLACES = 256 }; /* more than a function can have */

static void put_upvalues(Packer *packer, int function, lua_Integer number) {
  lua_State *L = packer->L;
  packer->place_kind = "upvalue";
  for (int i = 1; (packer->place = lua_getupvalue(L, function, i)); i++) {
    const void *identity = lua_upvalueid(L, function, i);
    if (lua_rawgetp(L, packer->objects, identity) == LUA_TNUMBER) {
      put_integer(packer, TAG_UPVALUE, lua_tointeger(L, -1));
    } else {
      lua_pop(L, 1);
      lua_pushinteger(L, number * UPVALUE_PLACES + i);
      lua_rawsetp(L, packer->objects, identity);
      if (stands_for_globals(L, packer->place))
        put_tag(packer, TAG_GLOBALS);
      else
        put_value(packer);
    }
    lua_settop(L, function);
  }
}

static void put_contents(Packer *packer, lua_Integer number) {
  lua_State *L = packer->L;
  check_interrupt(L);
  int type = lua_rawgeti(L, packer->objects, number), object = lua_gettop(L);
  if (type == LUA_TTABLE) {
    put_fields(packer, object);
  } else if (type == LUA_TFUNCTION) {
    put_upvalues(packer, object, number);
  } else {
    lua_getiuservalue(L, object, 1);
    put_value(packer);
  }
  lua_pop(L, 1);
}

void packed_value_fill(lua_State *L, int index, PackedValue *packed) {
  luaL_checkstack(L, LUA_MINSTACK, "copying");
  int top = lua_gettop(L);
  Packer packer = {L, packed, .names = top + 2, .objects = top + 3};
  lua_pushvalue(L, index);
  if (!put_scalar(&packer)) {
    push_names_function(L, "current");
    lua_call(L, 0, 1);
    lua_newtable(L);
    lua_pushvalue(L, top + 1);
    put_value(&packer);
    for (lua_Integer number = 1; number <= packer.count; number++) put_contents(&packer, number);
  }
  lua_settop(L, top);
}

/* Unpacking */

typedef struct {
  lua_State *L;
  const char *next;
  Pattern **patterns;
  bool takes_patterns;
  int objects; /* stack index of the list of objects, which is nil until there is one */
  lua_Integer count;
} Unpacker;

static const char *take(Unpacker *unpacker, size_t size) {
  unpacker->next += size;
  return unpacker->next - size;
}

static lua_Integer take_integer(Unpacker *unpacker) {
  lua_Integer value = 0;
  memcpy(&value, take(unpacker, sizeof value), sizeof value);
  return value;
}

static void push_string(Unpacker *unpacker) {
  size_t length = (size_t)take_integer(unpacker);
  lua_pushlstring(unpacker->L, take(unpacker, length), length);
}

static void push_function(Unpacker *unpacker) {
  size_t length = (size_t)take_integer(unpacker);
  if (luaL_loadbufferx(unpacker->L, take(unpacker, length), length, "=?", "b") != LUA_OK)
    lua_error(unpacker->L);
}

static void push_pattern(Unpacker *unpacker) {
  lua_State *L = unpacker->L;
  Pattern **source = &unpacker->patterns[take_integer(unpacker)];
  if (unpacker->takes_patterns) {
    *handle_push_empty(L) = *source;
    *source = NULL;
    handle_finish(L);
  } else {
    PUSH_PATTERN(L, pattern_detached(*source, &error));
  }
}

static void push_new_object(Unpacker *unpacker, Tag tag) {
  lua_State *L = unpacker->L;
  if (unpacker->count == 0) {
    lua_newtable(L);
    lua_replace(L, unpacker->objects);
  }
  if (tag == TAG_TABLE) {
    /* A sparse table's length can be far more than it holds. */
    lua_Integer length = take_integer(unpacker);
    lua_createtable(L, length >= 0 && length <= LUAL_BUFFERSIZE ? (int)length : 0, 0);
  }
  if (tag == TAG_FUNCTION) push_function(unpacker);
  if (tag == TAG_PATTERN) push_pattern(unpacker);
  lua_pushvalue(L, -1);
  lua_rawseti(L, unpacker->objects, ++unpacker->count);
}

static void push_value(Unpacker *unpacker) {
  lua_State *L = unpacker->L;
  Tag tag = (Tag)*take(unpacker, 1);
  lua_Number number = 0;
  lua_CFunction function = NULL;
  switch (tag) {
  case TAG_NIL: lua_pushnil(L); break;
  case TAG_FALSE:
  case TAG_TRUE: lua_pushboolean(L, tag == TAG_TRUE); break;
  case TAG_INTEGER: lua_pushinteger(L, take_integer(unpacker)); break;
  case TAG_STRING: push_string(unpacker); break;
  case TAG_GLOBALS: lua_pushglobaltable(L); break;
  case TAG_OBJECT: lua_rawgeti(L, unpacker->objects, take_integer(unpacker)); break;
  case TAG_FLOAT:
    memcpy(&number, take(unpacker, sizeof number), sizeof number);
    lua_pushnumber(L, number);
    break;
  case TAG_C_FUNCTION:
    memcpy((void *)&function, take(unpacker, sizeof function), sizeof function);
    lua_pushcfunction(L, function);
    break;
  case TAG_NAME:
    push_names_function(L, "resolve");
    push_string(unpacker);
    lua_call(L, 1, 1);
    break;
  default: push_new_object(unpacker, tag);
  }
}

static void fill_table(Unpacker *unpacker, int table) {
  lua_State *L = unpacker->L;
  for (push_value(unpacker); !lua_isnil(L, -1); push_value(unpacker)) {
    push_value(unpacker);
    lua_rawset(L, table);
    check_interrupt(L);
  }
  push_value(unpacker);
  lua_setmetatable(L, table);
}

static void fill_function(Unpacker *unpacker, int function) {
  lua_State *L = unpacker->L;
  for (int i = 1; lua_getupvalue(L, function, i); i++) {
    if (*unpacker->next == TAG_UPVALUE) {
      take(unpacker, 1);
      lua_Integer place = take_integer(unpacker);
      lua_rawgeti(L, unpacker->objects, place / UPVALUE_PLACES);
      lua_upvaluejoin(L, function, i, -1, (int)(place % UPVALUE_PLACES));
    } else {
      push_value(unpacker);
      lua_setupvalue(L, function, i);
    }
    lua_settop(L, function);
  }
}

static void unpack(lua_State *L, const PackedValue *packed, bool takes_patterns) {
  luaL_checkstack(L, LUA_MINSTACK, "copying");
  lua_pushnil(L);
  int objects = lua_gettop(L), object = objects + 2;
  Unpacker unpacker = {L, packed->bytes.items, packed->patterns.items, takes_patterns, objects, 0};
  push_value(&unpacker);
  for (lua_Integer number = 1; number <= unpacker.count; number++) {
    check_interrupt(L);
    int type = lua_rawgeti(L, objects, number);
    if (type == LUA_TTABLE) {
      fill_table(&unpacker, object);
    } else if (type == LUA_TFUNCTION) {
      fill_function(&unpacker, object);
    } else {
      push_value(&unpacker);
      lua_setiuservalue(L, object, 1);
    }
    lua_settop(L, object - 1);
  }
  lua_remove(L, objects);
}

void packed_value_push_copy(lua_State *L, const PackedValue *packed) { unpack(L, packed, false); }

void packed_value_push_moved(lua_State *L, PackedValue *packed) { unpack(L, packed, true); }

void packed_value_free(PackedValue *packed) {
  for (size_t i = 0; i < packed->patterns.count; i++) pattern_free(packed->patterns.items[i]);
  array_free(&packed->patterns);
  array_free(&packed->bytes);
  packed->pattern_bytes = 0;
}
