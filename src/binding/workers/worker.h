/* A Lua state that applies one function to items. Its heap counts against the memory budget, and it
 * stops for an interrupt even in a loop of plain Lua. lua/life/workers/worker.lua is its Lua half.
 */
#ifndef LIFE_BINDING_WORKERS_WORKER_H
#define LIFE_BINDING_WORKERS_WORKER_H

#include "binding/workers/packed_value.h"

/* What all the workers of one call start from. */
typedef struct {
  PackedValue settings, function;
} WorkerSetup;

/* Zero it, then set the first two fields. It must not move. */
typedef struct {
  const WorkerSetup *setup;
  bool polls; /* nobody will call worker_halt, so it looks for interrupts, at half the speed */
  lua_State *volatile state;
  size_t heap, charged;
  Error error;
  const char *problem; /* after a failure, until worker_close */
} Worker;

/* Replaces the item in `packed` with the function's result. The first call makes the state. */
bool worker_apply(Worker *worker, lua_Integer index, PackedValue *packed);

/* Makes the running item fail, if an interrupt is pending. For a signal handler on its thread. */
void worker_halt(Worker *worker);

void worker_close(Worker *worker);

/* How many workers are running on this thread, one inside another. */
int worker_depth(void);

#endif
