/* Writing files. */
#include "binding/topics.h"
#include "formats/writer.h"

static void release_writer(void *writer) { writer_free(writer); }

/* Pushes a Writer to memory, which is freed when the calling function ends in any way. */
static Writer *push_writer(lua_State *L) {
  Writer *writer = memory_push_owner(L, sizeof *writer, release_writer);
  lua_toclose(L, -1);
  return writer;
}

/* core.writeFile(path, text): replaces the file atomically. It works during an interrupt too. */
static int write_file(lua_State *L) {
  const char *path = check_path(L, 1);
  size_t length = 0;
  const char *text = check_string(L, 2, "text", &length);
  Writer *writer = push_writer(L);
  ATTEMPT(L, writer_open(writer, path, false, &error));
  writer_put(writer, text, length);
  ATTEMPT(L, writer_finish(writer, &error));
  return 0;
}

void open_saving(lua_State *L) {
  static const luaL_Reg private[] = {{"writeFile", write_file}, {0}};
  topic_add_functions(L, CORE, private);
}
