/* The checksum of result files. */
#include "binding/topics.h"

#include <sha2.h>

/* core.sha256(text): the digest in hexadecimal. */
static int sha256(lua_State *L) {
  size_t length = 0;
  const char *text = check_string(L, 1, "text", &length);
  char digest[SHA256_DIGEST_STRING_LENGTH];
  lua_pushstring(L, SHA256Data((const uint8_t *)text, length, digest));
  return 1;
}

void open_digest(lua_State *L) {
  static const luaL_Reg private[] = {{"sha256", sha256}, {0}};
  topic_add_functions(L, CORE, private);
}
