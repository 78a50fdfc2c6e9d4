/* Pictures: their options, and the encoders that life.animate and life.report use. */
#include "binding/images.h"

#include "binding/topics.h"
#include "formats/images/gif.h"
#include "formats/images/png.h"
#include "formats/save.h"

#include <stdlib.h>

static Colour check_colour(lua_State *L, int index, const char *name, const char *wanted) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  if ((length != 4 && length != 7) || text[0] != '#' ||
      strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
    raise_unexpected(L, index, name, wanted);
  unsigned long value = strtoul(text + 1, NULL, 16);
  if (length == 4) value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
  return (Colour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
}

static Box check_window(lua_State *L, int index) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) != 4)
    raise_unexpected(L, index, "window", "a list {top, left, rows, columns}");
  int first = lua_gettop(L) + 1;
  for (int i = 1; i <= 4; i++) lua_rawgeti(L, index, i);
  Point corner = check_point(L, first, "the window's top", "the window's left");
  int64_t rows =
      check_integer(L, first + 2, "the window's rows", 1, COORDINATE_MAX - corner.row + 1);
  int64_t columns =
      check_integer(L, first + 3, "the window's columns", 1, COORDINATE_MAX - corner.column + 1);
  lua_pop(L, 4);
  return box_at(corner.row, corner.column, rows, columns);
}

static void read_grid(lua_State *L, int index, ImageOptions *options) {
  if (lua_isboolean(L, index)) {
    options->grid = lua_toboolean(L, index) ? GRID_ON : GRID_OFF;
  } else {
    options->grid = GRID_COLOURED;
    options->grid_colour = check_colour(L, index, "grid", "true, false or a colour such as '#ccc'");
  }
}

ImageOptions check_image_options(lua_State *L, int index) {
  static const char *const keys[] = {"size", "cellSize", "window", "margin",
                                     "grid", "alive",    "dead",   NULL};
  static const char colour[] = "a colour such as '#06c' or '#0066cc'";
  const int size = index + 1, cell_size = index + 2, window = index + 3, margin = index + 4,
            grid = index + 5, alive = index + 6, dead = index + 7;
  ImageOptions options = image_defaults;
  unpack_options(L, index, keys);
  if (!lua_isnil(L, size) || !lua_isnil(L, cell_size)) {
    options.size = (int)optional_integer(L, size, "size", 1, IMAGE_MAX_SIDE, 0);
    options.cell_size = (int)optional_integer(L, cell_size, "cellSize", 1, IMAGE_MAX_SIDE, 0);
  }
  if (!lua_isnil(L, window)) options.window = check_window(L, window);
  options.margin = optional_integer(L, margin, "margin", 0, COORDINATE_MAX, options.margin);
  if (!lua_isnil(L, grid)) read_grid(L, grid, &options);
  if (!lua_isnil(L, alive)) options.alive = check_colour(L, alive, "alive", colour);
  if (!lua_isnil(L, dead)) options.dead = check_colour(L, dead, "dead", colour);
  lua_settop(L, index);
  return options;
}

typedef struct {
  Image image;
  Writer writer;
  Gif gif;
} Rendering;

static void release_rendering(void *content) {
  Rendering *rendering = content;
  gif_close(&rendering->gif);
  writer_free(&rendering->writer);
  image_close(&rendering->image);
}

static Rendering *push_rendering(lua_State *L) {
  Rendering *rendering = memory_push_owner(L, sizeof *rendering, release_rendering);
  lua_toclose(L, -1);
  return rendering;
}

static int push_output(lua_State *L, const Rendering *rendering) {
  lua_pushlstring(L, rendering->writer.buffer.items, rendering->writer.buffer.count);
  return 1;
}

/* core.png(pattern, options): the bytes of the file, without the pattern's info. */
static int png(lua_State *L) {
  static const Format format = {.write = image_write_png};
  static const Info no_info;
  Document document = {.info = &no_info, .image_options = check_image_options(L, 2)};
  Rendering *rendering = push_rendering(L);
  document.pattern = check_pattern(L, 1, "pattern");
  ATTEMPT(L, save_to_memory(&document, &format, &rendering->writer, &error));
  return push_output(L, rendering);
}

/* Adds the frame whose five values are on top of the stack, and tells whether it was the last. */
static bool add_frame(lua_State *L, Rendering *rendering) {
  const double farthest = 0x1p53, longest = 600;
  const Pattern *pattern = check_pattern(L, -5, "a frame");
  Pan pan = {check_number(L, -4, "the rows moved", -farthest, farthest),
             check_number(L, -3, "the columns moved", -farthest, farthest)};
  double seconds = check_number(L, -2, "a frame's seconds", 0, longest);
  bool is_last = lua_toboolean(L, -1);
  ATTEMPT(L, image_shade(&rendering->image, pattern, pan, &error));
  Error error;
  if (!gif_add(&rendering->gif, seconds, is_last, &error)) raise_message(L, "%s", error.message);
  return is_last;
}

/* core.gif(subject, nextFrame, options): the bytes of an animation, laid out as a picture of
 * `subject` would be. Each call of nextFrame gives a pattern, the rows and columns by which the
 * view has moved, the seconds to show it, and whether it is the last. */
static int gif(lua_State *L) {
  ImageOptions options = check_image_options(L, 3);
  Rendering *rendering = push_rendering(L);
  ATTEMPT(L, image_open(&rendering->image, check_pattern(L, 1, "pattern"), &options, &error));
  ATTEMPT(L, gif_open(&rendering->gif, &rendering->image, &rendering->writer, &error));
  for (bool is_last = false; !is_last; lua_pop(L, 5)) {
    lua_pushvalue(L, 2);
    lua_call(L, 0, 5);
    is_last = add_frame(L, rendering);
  }
  Error error;
  if (!gif_finish(&rendering->gif, &error)) raise_message(L, "%s", error.message);
  return push_output(L, rendering);
}

void open_images(lua_State *L) {
  static const luaL_Reg private[] = {{"png", png}, {"gif", gif}, {0}};
  topic_add_functions(L, CORE, private);
}
