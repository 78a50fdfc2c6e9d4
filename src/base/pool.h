/* The process's pool of threads. They start when first needed, with signals blocked. */
#ifndef LIFE_BASE_POOL_H
#define LIFE_BASE_POOL_H

#include <stddef.h>
#include <stdint.h>

enum { POOL_MAX_THREADS = 1024 };

/* `thread` is below the `threads` given to pool_run; no two calls share one at a time.
 * Thread 0 is the caller's, and pool_run gives it task 0. */
typedef void PoolTask(void *context, size_t index, int thread);

/* Runs task for each index below count, in rising order of start, on up to `threads` threads, and
 * returns when all are done. It cannot fail: what no idle thread takes, the caller does. So a task
 * must never wait for one that has not begun. Tasks may call this too. */
void pool_run(int threads, size_t count, PoolTask *task, void *context);

/* How many threads a pool_run could get now, counting the caller's. It is at least 1, and
 * otherwise at most `useful`. */
int pool_available(int64_t useful);

/* Starts task once on each of up to `threads` of the pool's own threads, with indices from 0, and
 * returns how many at once: none if the pool is in use or has no threads. pool_join waits for the
 * tasks that have begun and cancels the others. Until then, the threads left over serve pool_run.
 */
int pool_launch(int threads, PoolTask *task, void *context);
void pool_join(void);

/* For a loop that waits for another thread, with the number of times that it has gone round. */
void pool_pause(int64_t turns);

/* The number of threads that the user wants; by default the cores that the process may use. */
int pool_threads(void);
void pool_set_threads(int threads);

/* Users hold the pool while they live. The last release joins its threads, so that the code they
 * run can be unloaded. */
void pool_retain(void);
void pool_release(void);

#endif
