#include "host/folders.h"

#include "binding/memory.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static void close_folder(void *content) {
  DIR **folder = content;
  if (*folder) closedir(*folder);
}

static int list(lua_State *L) {
  const char *path = check_path(L, 1);
  DIR **folder = memory_push_owner(L, sizeof(DIR *), close_folder);
  lua_toclose(L, -1);
  *folder = opendir(path);
  lua_newtable(L);
  lua_Integer count = 0;
  for (const struct dirent *entry; *folder && (entry = readdir(*folder));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    lua_pushstring(L, entry->d_name);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int make(lua_State *L) {
  lua_pushboolean(L, mkdir(check_path(L, 1), S_IRWXU) == 0);
  return 1;
}

static int resolve(lua_State *L) {
  char resolved[PATH_MAX];
  lua_pushstring(L, realpath(check_path(L, 1), resolved));
  return 1;
}

int folders_open_module(lua_State *L) {
  static const luaL_Reg functions[] = {{"list", list}, {"make", make}, {"resolve", resolve}, {0}};
  luaL_newlib(L, functions);
  return 1;
}
