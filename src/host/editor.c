/* libedit's own handling of signals sends them on to the whole process group, and knows nothing of
 * bracketed paste. So the terminal is held through binding/terminal/terminal.h, and libedit gets
 * its keys from read_key. No Lua error may pass through libedit's frames. */
#include "host/editor.h"

#include "base/interrupt.h"
#include "binding/memory.h"
#include "binding/terminal/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <histedit.h>
#include <limits.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { PROMPT_ESCAPE = '\1', COMPLETER = 1 };

/* libedit gets the mark that begins a paste as one key, a control character that no keyboard sends.
 * A binding of the mark itself would take Escape away from the keys of vi. */
#define PASTE_KEY L"\x9f"
static const char paste_mark[] = "\033[200~";

/* What a terminal sends in one go arrives with no longer pause than this. */
enum { BURST_MILLISECONDS = 50 };

static const char editor_type[] = "life.editor";

typedef struct {
  EditLine *line;
  History *history;
  FILE *output;
  lua_State *L; /* with `prompt`, valid during a read, when the editor is at index 1 */
  const char *prompt;
  char ahead[sizeof paste_mark]; /* bytes that were read in search of the mark, up to a NUL */
} Editor;

static Editor *editor_of(EditLine *line) {
  void *editor = NULL;
  el_get(line, EL_CLIENTDATA, &editor);
  return editor;
}

static char *give_prompt(EditLine *line) { return (char *)editor_of(line)->prompt; }

static bool is_dumb_terminal(void) {
  const char *name = getenv("TERM");
  return !name || strcmp(name, "dumb") == 0;
}

/* Reading */

static void redraw(EditLine *line) {
  (void)fputs(is_dumb_terminal() ? "\n" : "\r\033[J", editor_of(line)->output);
  el_resize(line);
  el_set(line, EL_REFRESH);
}

static bool is_input_coming(void) {
  return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, BURST_MILLISECONDS) > 0;
}

/* As read(2), for one byte. Meanwhile it keeps the line on the screen. */
static ssize_t read_byte(EditLine *line, char *byte) {
  char *ahead = editor_of(line)->ahead;
  if (ahead[0]) {
    *byte = ahead[0];
    memmove(ahead, ahead + 1, strlen(ahead));
    return 1;
  }
  for (;;) {
    TerminalEvent event = terminal_wait(-1);
    if (event == TERMINAL_INTERRUPTED) return -1;
    if (event == TERMINAL_RESIZED || event == TERMINAL_DISTURBED) redraw(line);
    if (event != TERMINAL_READY) continue;
    ssize_t count = read(STDIN_FILENO, byte, 1);
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
  }
}

/* Bytes that are no character are dropped. */
static int read_character(EditLine *line, wchar_t *character) {
  mbstate_t state = {0};
  for (;;) {
    char byte = 0;
    ssize_t count = read_byte(line, &byte);
    if (count <= 0) return (int)count;
    size_t length = mbrtowc(character, &byte, 1, &state);
    if (length == (size_t)-1) {
      state = (mbstate_t){0};
      length = mbrtowc(character, &byte, 1, &state);
    }
    if (length == (size_t)-1) state = (mbstate_t){0};
    if (length <= 1) return 1;
  }
}

/* After an Escape, takes the rest of the mark if that is what follows. */
static bool take_paste_mark(EditLine *line) {
  char bytes[sizeof paste_mark] = "";
  const char *rest = paste_mark + 1; /* An Escape from `ahead` was its last byte. */
  for (size_t i = 0; rest[i]; i++) {
    if (!is_input_coming() || read_byte(line, &bytes[i]) != 1 || bytes[i] != rest[i]) {
      memcpy(editor_of(line)->ahead, bytes, sizeof bytes);
      return false;
    }
  }
  return true;
}

static int read_key(EditLine *line, wchar_t *key) {
  int count = read_character(line, key);
  if (count == 1 && *key == PASTE_KEY[0]) *key = L'\uFFFD';
  if (count == 1 && *key == L'\033' && take_paste_mark(line)) *key = PASTE_KEY[0];
  return count;
}

/* Inserts what the terminal sends up to the mark that ends a paste. */
static unsigned char paste(EditLine *line, int key) {
  static const wchar_t end[] = L"\033[201~";
  (void)key;
  size_t matched = 0;
  wchar_t character = 0, last = 0;
  for (; end[matched] && read_character(line, &character) == 1; last = character) {
    matched = character == end[matched] ? matched + 1 : character == end[0];
    bool ends_crlf = last == L'\r' && character == L'\n';
    if (matched == 0 && !ends_crlf)
      el_winsertstr(line, (wchar_t[]){character == L'\r' ? L'\n' : character, 0});
  }
  return CC_REFRESH;
}

/* Completing */

/* Takes the editor's userdata. */
static int call_completer(lua_State *L) {
  const Editor *editor = lua_touserdata(L, 1);
  const LineInfo *info = el_line(editor->line);
  int waiting = 0;
  ioctl(STDIN_FILENO, FIONREAD, &waiting);
  lua_getiuservalue(L, 1, COMPLETER);
  lua_pushlstring(L, info->buffer, (size_t)(info->cursor - info->buffer));
  lua_pushboolean(L, waiting > 0);
  lua_call(L, 2, 2);
  return 2;
}

static unsigned char complete(EditLine *line, int key) {
  (void)key;
  const Editor *editor = editor_of(line);
  lua_State *L = editor->L;
  lua_pushcfunction(L, call_completer);
  lua_pushvalue(L, 1);
  bool answered = lua_pcall(L, 1, 2, 0) == LUA_OK;
  bool inserted =
      answered && lua_type(L, -2) == LUA_TSTRING && el_insertstr(line, lua_tostring(L, -2)) == 0;
  bool listed = answered && lua_type(L, -1) == LUA_TSTRING;
  if (listed) {
    (void)fputs(lua_tostring(L, -1), editor->output);
    el_set(line, EL_REFRESH);
  }
  lua_pop(L, answered ? 2 : 1);
  return inserted || listed ? CC_REFRESH : CC_REFRESH_BEEP;
}

/* The Lua interface */

static Editor *check_editor(lua_State *L) {
  Editor *editor = luaL_checkudata(L, 1, editor_type);
  luaL_argcheck(L, editor->line, 1, "the editor is closed");
  return editor;
}

static int read_line(lua_State *L) {
  Editor *editor = check_editor(L);
  editor->prompt = luaL_checkstring(L, 2);
  editor->L = L;
  TerminalSetup setup = {STDIN_FILENO, STDERR_FILENO, "\033[?2004h", "\033[?2004l"};
  if (is_dumb_terminal()) setup.enter = setup.leave = "";
  (void)fflush(stdout);
  if (!terminal_hold(setup)) return 0;
  el_resize(editor->line);
  int length = 0;
  const char *text = el_gets(editor->line, &length);
  (void)fflush(editor->output);
  terminal_release();
  check_interrupt(L);
  if (!text) return 0;
  lua_pushlstring(L, text, (size_t)(length - (length > 0 && text[length - 1] == '\n')));
  return 1;
}

static int has_more(lua_State *L) {
  lua_pushboolean(L, check_editor(L)->ahead[0] || is_input_coming());
  return 1;
}

static int remember(lua_State *L) {
  HistEvent event;
  history(check_editor(L)->history, &event, H_ENTER, luaL_checkstring(L, 2));
  return 0;
}

static int close_editor(lua_State *L) {
  Editor *editor = luaL_checkudata(L, 1, editor_type);
  if (editor->line) el_end(editor->line);
  if (editor->history) history_end(editor->history);
  if (editor->output) (void)fclose(editor->output);
  *editor = (Editor){0};
  return 0;
}

/* In any other locale libedit drops all that is not ASCII. */
static void choose_utf8_locale(void) {
  if (!setlocale(LC_CTYPE, "C.UTF-8")) (void)setlocale(LC_CTYPE, "");
}

/* libedit's own keys for Emacs lack these. */
static void bind_emacs_keys(EditLine *line) {
  static const char *const bindings[][2] = {
      {"^R", "em-inc-search-prev"},      {"^W", "ed-delete-prev-word"},
      {"\\e[1;5C", "em-next-word"},      {"\\e[1;5D", "ed-prev-word"},
      {"\\e[1;3C", "em-next-word"},      {"\\e[1;3D", "ed-prev-word"},
      {"\\e[1~", "ed-move-to-beg"},      {"\\e[4~", "ed-move-to-end"},
      {"\\e[3~", "ed-delete-next-char"},
  };
  for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
    el_set(line, EL_BIND, bindings[i][0], bindings[i][1], NULL);
}

/* With -a, a binding is for vi's command mode. */
static void bind_tab_and_paste(EditLine *line) {
  el_wset(line, EL_BIND, L"^I", L"life-complete", NULL);
  el_wset(line, EL_BIND, PASTE_KEY, L"life-paste", NULL);
  el_wset(line, EL_BIND, L"-a", PASTE_KEY, L"life-paste", NULL);
}

/* `bind -e` and `bind -v` forget all bindings. That is why the file is not left to el_source. */
static int configure(lua_State *L) {
  EditLine *line = check_editor(L)->line;
  const char *text = luaL_checkstring(L, 2), **words = NULL;
  int count = 0;
  Tokenizer *tokenizer = tok_init(NULL);
  if (!tokenizer) raise_message(L, "not enough memory");
  if (tok_str(tokenizer, text, &count, &words) == 0 && count > 0) {
    el_parse(line, count, words);
    if (count > 1 && strcmp(words[0], "bind") == 0 && strcmp(words[1], "-e") == 0)
      bind_emacs_keys(line);
  }
  tok_end(tokenizer);
  bind_tab_and_paste(line);
  return 0;
}

static void set_up(Editor *editor) {
  HistEvent event;
  history(editor->history, &event, H_SETSIZE, INT_MAX);
  history(editor->history, &event, H_SETUNIQUE, 1);
  el_set(editor->line, EL_CLIENTDATA, editor);
  el_set(editor->line, EL_HIST, history, editor->history);
  el_set(editor->line, EL_PROMPT_ESC, give_prompt, PROMPT_ESCAPE);
  el_wset(editor->line, EL_GETCFN, read_key);
  el_set(editor->line, EL_EDITOR, "emacs");
  /* el_set would copy these strings, and never free them. */
  el_wset(editor->line, EL_ADDFN, L"life-complete", L"Complete a name", complete);
  el_wset(editor->line, EL_ADDFN, L"life-paste", L"Insert pasted text", paste);
  bind_emacs_keys(editor->line);
  bind_tab_and_paste(editor->line);
}

static int open_editor(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  Editor *editor = lua_newuserdatauv(L, sizeof *editor, 1);
  *editor = (Editor){.prompt = ""};
  luaL_setmetatable(L, editor_type);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, COMPLETER);
  choose_utf8_locale();
  /* A stream of its own has a buffer, which stderr lacks, so that a line is drawn in one write. */
  editor->output = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  editor->history = history_init();
  if (editor->output && editor->history)
    editor->line = el_init("life", stdin, editor->output, stderr);
  if (!editor->line) raise_message(L, "cannot start the line editor: %s", strerror(errno));
  set_up(editor);
  return 1;
}

int editor_open_module(lua_State *L) {
  static const luaL_Reg methods[] = {{"read", read_line},
                                     {"hasMore", has_more},
                                     {"configure", configure},
                                     {"remember", remember},
                                     {0}};
  static const luaL_Reg events[] = {{"__gc", close_editor}, {"__close", close_editor}, {0}};
  static const luaL_Reg functions[] = {{"open", open_editor}, {0}};
  luaL_newmetatable(L, editor_type);
  luaL_setfuncs(L, events, 0);
  luaL_newlib(L, methods);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
