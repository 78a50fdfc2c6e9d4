#include "binding/workers/worker.h"

#include "base/interrupt.h"
#include "binding/arguments.h"
#include "binding/module.h"
#include "binding/workers/held_signals.h"
#include "binding/workers/subprocess.h"

#include <lualib.h>
#include <stdlib.h>

enum {
  CHARGE_STEP =
      64 << 10, /* the heap is charged in steps, so threads seldom contend for the budget */
  POLL_INSTRUCTIONS = 1000,
};

static _Thread_local int depth;

int worker_depth(void) { return depth; }

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  Worker *worker = context;
  size_t heap = worker->heap - (block ? old_size : 0) + size;
  size_t due = heap + CHARGE_STEP;
  if (heap > worker->heap && heap > worker->charged) { /* freeing must never fail */
    if (!budget_charge(due - worker->charged, &worker->error)) return NULL;
    worker->charged = due;
  } else if (due + CHARGE_STEP < worker->charged) {
    budget_refund(worker->charged - due);
    worker->charged = due;
  }
  void *resized = NULL;
  if (size == 0)
    free(block);
  else if (!(resized = realloc(block, size)))
    return NULL;
  worker->heap = heap;
  return resized;
}

/* Once it has raised, it raises at every instruction, so that no pcall can go on. */
static void halt_hook(lua_State *L, lua_Debug *activation) {
  (void)activation;
  if (!interrupt_requested() && !held_signal()) return;
  lua_sethook(L, halt_hook, LUA_MASKCOUNT, 1);
  lua_pushliteral(L, "interrupted");
  lua_error(L);
}

void worker_halt(Worker *worker) {
  lua_State *L = worker->state;
  if (L) lua_sethook(L, halt_hook, LUA_MASKCOUNT, 1);
}

/* Takes a coroutine and returns it. Hooks belong to one coroutine, and worker_halt reaches only the
 * main one, so the others poll. */
static int make_haltable(lua_State *L) {
  lua_sethook(lua_tothread(L, 1), halt_hook, LUA_MASKCOUNT, POLL_INSTRUCTIONS);
  return 1;
}

/* Between items the state's stack holds the message handler and the function. */
enum { HANDLER = 1, FUNCTION = 2 };

/* Takes the WorkerSetup, and returns the handler and the function. */
static int prepare(lua_State *L) {
  const WorkerSetup *setup = lua_touserdata(L, 1);
  luaL_openlibs(L);
  subprocess_install(L);
  luaL_requiref(L, "life", luaopen_life, true);
  lua_getglobal(L, "require");
  lua_pushliteral(L, "life.workers.worker");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "prepare");
  packed_value_push_copy(L, &setup->settings);
  lua_pushcfunction(L, make_haltable);
  lua_call(L, 2, 2);
  packed_value_push_copy(L, &setup->function);
  lua_call(L, 1, 1);
  return 2;
}

/* Takes the function, the index and the PackedValue. */
static int apply(lua_State *L) {
  PackedValue *packed = lua_touserdata(L, 3);
  check_interrupt(L);
  lua_pop(L, 1);
  packed_value_push_moved(L, packed);
  packed_value_free(packed);
  lua_call(L, 2, 1);
  packed_value_fill(L, 1, packed);
  return 0;
}

static bool succeeded(Worker *worker, int status) {
  if (status == LUA_OK) return true;
  bool has_message = status != LUA_ERRMEM && lua_type(worker->state, -1) == LUA_TSTRING;
  worker->problem = has_message ? lua_tostring(worker->state, -1) : worker->error.message;
  return false;
}

static bool open_state(Worker *worker) {
  error_format(&worker->error, ERROR_MEMORY, "out of memory");
  worker->problem = worker->error.message;
  lua_State *L = luaL_newstate(); /* for its warning function; it allocates as `allocate` does */
  if (!L) return false;
  worker->heap = ((size_t)lua_gc(L, LUA_GCCOUNT) << 10) + (size_t)lua_gc(L, LUA_GCCOUNTB);
  lua_setallocf(L, allocate, worker);
  lua_gc(L, LUA_GCGEN, 0, 0);
  lua_warning(L, "@on", 0);
  worker->state = L;
  if (worker->polls) lua_sethook(L, halt_hook, LUA_MASKCOUNT, POLL_INSTRUCTIONS);
  if (interrupt_requested()) worker_halt(worker);
  lua_pushcfunction(L, prepare);
  lua_pushlightuserdata(L, (void *)worker->setup);
  return succeeded(worker, lua_pcall(L, 1, 2, 0));
}

static bool run_item(Worker *worker, lua_Integer index, PackedValue *packed) {
  lua_State *L = worker->state;
  lua_pushcfunction(L, apply);
  lua_pushvalue(L, FUNCTION);
  lua_pushinteger(L, index);
  lua_pushlightuserdata(L, packed);
  return succeeded(worker, lua_pcall(L, 3, 0, HANDLER));
}

bool worker_apply(Worker *worker, lua_Integer index, PackedValue *packed) {
  depth++;
  bool applied = (worker->state || open_state(worker)) && run_item(worker, index, packed);
  depth--;
  return applied;
}

void worker_close(Worker *worker) {
  lua_State *L = worker->state;
  worker->state = NULL;
  if (L) lua_close(L);
  budget_refund(worker->charged);
  worker->charged = 0;
}
