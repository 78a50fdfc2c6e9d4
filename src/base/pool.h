/* The process's pool of threads. They start when first needed, with signals blocked. */
#ifndef LIFE_BASE_POOL_H
#define LIFE_BASE_POOL_H

#include <stddef.h>

enum { POOL_MAX_THREADS = 1024 };

/* `thread` is below the `threads` given to pool_run; no two calls share one at a time.
 * Thread 0 is the caller's. */
typedef void PoolTask(void *context, size_t index, int thread);

/* Runs task for each index below count, in rising order of start, on up to `threads` threads, and
 * returns when all are done. It cannot fail: when the pool is busy, as it is inside a task, or
 * threads cannot start, the caller does the work. */
void pool_run(int threads, size_t count, PoolTask *task, void *context);

/* Starts task once on each of up to `threads` of the pool's own threads, with indices from 0, and
 * returns how many at once: none if the pool is busy or has no threads. Otherwise it stays busy
 * until pool_join, which waits for the tasks that have begun and cancels the others. */
int pool_launch(int threads, PoolTask *task, void *context);
void pool_join(void);

/* The number of threads that the user wants; by default the cores that the process may use. */
int pool_threads(void);
void pool_set_threads(int threads);

/* Users hold the pool while they live. The last release joins its threads, so that the code they
 * run can be unloaded. */
void pool_retain(void);
void pool_release(void);

#endif
