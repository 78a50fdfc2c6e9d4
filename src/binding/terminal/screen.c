/* The whole screen and single keys, for lua/life/watch/init.lua. */
#include "binding/terminal/terminal.h"
#include "binding/topics.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, without a cursor or the wrapping of long lines; and back. */
static const char enter[] = "\033[?1049h\033[?25l\033[?7l",
                  leave[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

typedef struct {
  int keyboard;
  bool is_held;
} Screen;

static void close_screen(void *content) {
  Screen *screen = content;
  if (screen->is_held) terminal_release();
  if (screen->keyboard >= 0) close(screen->keyboard);
  *screen = (Screen){.keyboard = -1};
}

/* Standard input may be a pipe that brought the pattern. */
static int open_keyboard(void) {
  return isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open("/dev/tty", O_RDWR | O_CLOEXEC);
}

/* Ctrl-C and Ctrl-Z still send their signals. */
static void read_keys_singly(int keyboard) {
  struct termios modes;
  if (tcgetattr(keyboard, &modes) != 0) return;
  modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
  modes.c_iflag &= ~(tcflag_t)IXON;
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(keyboard, TCSANOW, &modes);
}

static const Screen *check_screen(lua_State *L) {
  const Screen *screen = memory_owned(L, lua_upvalueindex(1));
  if (!screen->is_held) raise_message(L, "the screen is closed");
  return screen;
}

/* read([seconds]): the bytes typed, which may be none, and whether the screen must be drawn anew.
 * Nil once the terminal is gone. */
static int read_keys(lua_State *L) {
  enum { LONGEST_WAIT = 3600, MOST_BYTES = 256 };
  const Screen *screen = check_screen(L);
  double seconds = lua_isnoneornil(L, 1) ? -1 : check_number(L, 1, "seconds", 0, LONGEST_WAIT);
  TerminalEvent event = terminal_wait(seconds);
  check_interrupt(L);
  char bytes[MOST_BYTES];
  ssize_t count = 0;
  if (event == TERMINAL_READY) {
    count = read(screen->keyboard, bytes, sizeof bytes);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return 0;
  }
  lua_pushlstring(L, bytes, (size_t)max64(count, 0));
  lua_pushboolean(L, event == TERMINAL_RESIZED || event == TERMINAL_DISTURBED);
  return 2;
}

/* write(text) */
static int write_text(lua_State *L) {
  check_screen(L);
  size_t length = 0;
  const char *text = check_string(L, 1, "text", &length);
  terminal_write(text, length);
  return 0;
}

/* core.withScreen(fn): calls fn(read, write) with the screen taken over, and gives it back however
 * that ends. False if there is no terminal to be had. */
static int with_screen(lua_State *L) {
  enum { FUNCTION = 1, SCREEN };
  lua_settop(L, FUNCTION);
  Screen *screen = memory_push_owner(L, sizeof *screen, close_screen);
  screen->keyboard = isatty(STDOUT_FILENO) ? open_keyboard() : -1;
  lua_toclose(L, SCREEN);
  (void)fflush(stdout);
  screen->is_held = terminal_hold((TerminalSetup){screen->keyboard, STDOUT_FILENO, enter, leave});
  if (screen->is_held) {
    read_keys_singly(screen->keyboard);
    lua_pushvalue(L, FUNCTION);
    lua_pushvalue(L, SCREEN);
    lua_pushcclosure(L, read_keys, 1);
    lua_pushvalue(L, SCREEN);
    lua_pushcclosure(L, write_text, 1);
    lua_call(L, 2, 0);
  }
  lua_pushboolean(L, screen->is_held);
  return 1;
}

/* core.terminalSize(file): its rows and columns, or nothing. */
static int terminal_size(lua_State *L) {
  const luaL_Stream *stream = luaL_testudata(L, 1, LUA_FILEHANDLE);
  struct winsize size = {0};
  if (stream && stream->closef) ioctl(fileno(stream->f), TIOCGWINSZ, &size);
  if (size.ws_row == 0 || size.ws_col == 0) return 0;
  lua_pushinteger(L, size.ws_row);
  lua_pushinteger(L, size.ws_col);
  return 2;
}

void open_screen(lua_State *L) {
  static const luaL_Reg private[] = {
      {"withScreen", with_screen}, {"terminalSize", terminal_size}, {0}};
  topic_add_functions(L, CORE, private);
}
