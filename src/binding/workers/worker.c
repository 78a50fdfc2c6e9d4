#include "binding/workers/worker.h"

#include "base/interrupt.h"
#include "base/pool.h"
#include "binding/memory.h"
#include "binding/module.h"
#include "binding/workers/held_signals.h"
#include "binding/workers/subprocess.h"

#include <lualib.h>
#include <stdlib.h>

enum {
  /* The heap is charged in steps, so that threads seldom contend for the budget. */
  CHARGE_STEP = 64 << 10,
  POLL_INSTRUCTIONS = 1000,
};

static _Thread_local int depth, group_size = 1;

int worker_depth(void) { return depth; }

int worker_group_size(void) { return group_size; }

static void worker_hook(lua_State *L, lua_Debug *activation);

static void set_usual_hook(const Worker *worker, lua_State *L) {
  bool polls = worker->polls || L != worker->state;
  lua_sethook(L, polls ? worker_hook : NULL, LUA_MASKCOUNT, POLL_INSTRUCTIONS);
}

/* The heap
 *
 * When an allocation fails, Lua collects but runs no finalizers, so garbage patterns keep their
 * memory. Hence the heap may overdraw the budget by as much as such garbage could hold, and all
 * heaps together by half of the limit. A hook then collects in full, and raises the error if the
 * heap still does not fit. */

static bool charge_heap(Worker *worker, size_t heap, Error *error) {
  if (heap <= worker->charged) return true;
  if (!budget_charge(heap + CHARGE_STEP - worker->charged, error)) return false;
  worker->charged = heap + CHARGE_STEP;
  return true;
}

static void repay_overdraft(lua_State *L, Worker *worker) {
  if (worker->heap > worker->charged) ATTEMPT(L, charge_heap(worker, worker->heap, &error));
}

static bool overdraw(Worker *worker, size_t heap) {
  /* The finalizers of a state that is closing must be able to run, or its patterns would leak. */
  if (!worker->state) return heap - worker->heap <= CHARGE_STEP;
  size_t overdraft = heap - worker->charged, held_elsewhere = budget_used() - worker->charged;
  if (overdraft > held_elsewhere || overdraft > worker->most_overdraft) return false;
  lua_sethook(worker->state, worker_hook, LUA_MASKCOUNT, 1);
  return true;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  Worker *worker = context;
  size_t heap = worker->heap - (block ? old_size : 0) + size;
  size_t due = heap + CHARGE_STEP;
  if (heap > worker->heap) { /* freeing must never fail */
    if (!charge_heap(worker, heap, &worker->error) && !overdraw(worker, heap)) return NULL;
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

/* Hooks */

/* Once it has raised for an interrupt, it raises at every instruction, so that no pcall can go on.
 * It resets the hook before it looks for one, or it could undo a worker_halt. */
static void worker_hook(lua_State *L, lua_Debug *activation) {
  (void)activation;
  void *worker = NULL;
  lua_getallocf(L, &worker);
  set_usual_hook(worker, L);
  if (interrupt_requested() || held_signal()) {
    lua_sethook(L, worker_hook, LUA_MASKCOUNT, 1);
    lua_pushliteral(L, "interrupted");
    lua_error(L);
  }
  repay_overdraft(L, worker);
}

void worker_halt(Worker *worker) {
  lua_State *L = worker->state;
  if (L) lua_sethook(L, worker_hook, LUA_MASKCOUNT, 1);
}

/* Takes a coroutine and returns it. Hooks belong to one coroutine, and worker_halt reaches only the
 * main one, so the others poll. */
static int make_haltable(lua_State *L) {
  lua_sethook(lua_tothread(L, 1), worker_hook, LUA_MASKCOUNT, POLL_INSTRUCTIONS);
  return 1;
}

/* Running items */

/* Between items the state's stack holds the message handler and the function. */
enum { HANDLER = 1, FUNCTION = 2 };

/* Takes the WorkerSetup, and returns the handler and the function. */
static int prepare(lua_State *L) {
  const WorkerSetup *setup = lua_touserdata(L, 1);
  luaL_openlibs(L);
  subprocess_install(L);
  silence_rule_warnings(L);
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

/* The arguments of worker_apply. */
typedef struct {
  lua_Integer index;
  PackedValue *item, *result;
  bool keeps_item;
} Call;

/* Takes the function and the Call. */
static int apply(lua_State *L) {
  const Call *call = lua_touserdata(L, 2);
  check_interrupt(L);
  lua_pop(L, 1);
  lua_pushinteger(L, call->index);
  if (call->keeps_item) {
    packed_value_push_copy(L, call->item);
  } else {
    packed_value_push_moved(L, call->item);
    packed_value_free(call->item);
  }
  lua_call(L, 2, 1);
  packed_value_fill(L, 1, call->result);
  lua_pop(L, 1);
  memory_notice(L); /* an idle worker should not sit on garbage */
  return 0;
}

static bool succeeded(Worker *worker, int status) {
  if (status == LUA_OK) return true;
  if (status == LUA_ERRMEM) worker->lacked_memory = true;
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
  set_usual_hook(worker, L);
  if (interrupt_requested()) worker_halt(worker);
  lua_pushcfunction(L, prepare);
  lua_pushlightuserdata(L, (void *)worker->setup);
  return succeeded(worker, lua_pcall(L, 1, 2, 0));
}

static bool run_item(Worker *worker, Call *call) {
  lua_State *L = worker->state;
  lua_pushcfunction(L, apply);
  lua_pushvalue(L, FUNCTION);
  lua_pushlightuserdata(L, call);
  return succeeded(worker, lua_pcall(L, 2, 0, HANDLER));
}

bool worker_apply(Worker *worker, lua_Integer index, PackedValue *item, bool keeps_item,
                  PackedValue *result) {
  bool *outer_refusal = memory_report_refusals(&worker->lacked_memory);
  if (depth++ == 0) group_size = worker->setup->group_size; /* inner groups get no threads */
  worker->lacked_memory = false;
  worker->most_overdraft = budget_limit() / 2 / (size_t)(keeps_item ? pool_threads() : 1);
  Call call = {index, item, result, keeps_item};
  bool applied = (worker->state || open_state(worker)) && run_item(worker, &call);
  if (--depth == 0) group_size = 1;
  memory_report_refusals(outer_refusal);
  if (!applied && worker->lacked_memory && outer_refusal) *outer_refusal = true;
  return applied;
}

void worker_close(Worker *worker) {
  lua_State *L = worker->state;
  worker->state = NULL;
  if (L) lua_close(L);
  budget_refund(worker->charged);
  worker->charged = 0;
}
