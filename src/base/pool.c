#include "base/pool.h"

#include "base/machine.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
  PoolTask *task;
  void *context;
  size_t count;
  atomic_size_t next;
  int threads, joined, working;
} Job;

static struct {
  pthread_mutex_t lock; /* guards all below, and the job's `joined` and `working` */
  pthread_cond_t posted, finished;
  Job *job; /* open for helpers to join */
  Job launched;
  bool busy, closing;
  int wanted, users, started;
  pthread_t helpers[POOL_MAX_THREADS];
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .posted = PTHREAD_COND_INITIALIZER,
          .finished = PTHREAD_COND_INITIALIZER};

static void drain(Job *job, int thread) {
  for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->count;)
    job->task(job->context, index, thread);
}

static bool needs_help(Job *job) {
  return job && job->joined + 1 < job->threads && atomic_load(&job->next) < job->count;
}

static void *help(void *unused) {
  pthread_mutex_lock(&pool.lock);
  while (!pool.closing) {
    Job *job = pool.job;
    if (!needs_help(job)) {
      pthread_cond_wait(&pool.posted, &pool.lock);
      continue;
    }
    int thread = ++job->joined;
    job->working++;
    pthread_mutex_unlock(&pool.lock);
    drain(job, thread);
    pthread_mutex_lock(&pool.lock);
    if (--job->working == 0) pthread_cond_signal(&pool.finished);
  }
  pthread_mutex_unlock(&pool.lock);
  return unused;
}

static void start_helpers(int count) {
  if (pool.started >= count) return;
  sigset_t all, before;
  sigfillset(&all);
  sigdelset(&all, SIGPIPE); /* it goes to the thread that wrote, and must end the program */
  pthread_sigmask(SIG_SETMASK, &all, &before);
  while (pool.started < count && pthread_create(&pool.helpers[pool.started], NULL, help, NULL) == 0)
    pool.started++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static bool post(Job *job) {
  pthread_mutex_lock(&pool.lock);
  bool is_free = !pool.busy && !pool.closing;
  if (is_free) {
    pool.busy = true;
    pool.job = job;
    start_helpers(job->threads - 1);
    pthread_cond_broadcast(&pool.posted);
  }
  pthread_mutex_unlock(&pool.lock);
  return is_free;
}

static void await(const Job *job) {
  pthread_mutex_lock(&pool.lock);
  pool.job = NULL;
  while (job->working > 0) pthread_cond_wait(&pool.finished, &pool.lock);
  pool.busy = false;
  pthread_mutex_unlock(&pool.lock);
}

void pool_run(int threads, size_t count, PoolTask *task, void *context) {
  Job job = {.task = task, .context = context, .count = count};
  job.threads = count < (size_t)threads ? (int)count : threads;
  bool shared = job.threads > 1 && post(&job);
  drain(&job, 0);
  if (shared) await(&job);
}

int pool_launch(int threads, PoolTask *task, void *context) {
  pthread_mutex_lock(&pool.lock);
  if (pool.busy || pool.closing) threads = 0;
  start_helpers(threads);
  if (threads > pool.started) threads = pool.started;
  if (threads > 0) {
    pool.launched =
        (Job){.task = task, .context = context, .count = (size_t)threads, .threads = threads + 1};
    pool.busy = true;
    pool.job = &pool.launched;
    pthread_cond_broadcast(&pool.posted);
  }
  pthread_mutex_unlock(&pool.lock);
  return threads;
}

void pool_join(void) { await(&pool.launched); }

int pool_threads(void) {
  pthread_mutex_lock(&pool.lock);
  if (pool.wanted == 0) pool.wanted = machine_cores();
  int threads = pool.wanted < POOL_MAX_THREADS ? pool.wanted : POOL_MAX_THREADS;
  pthread_mutex_unlock(&pool.lock);
  return threads;
}

void pool_set_threads(int threads) {
  pthread_mutex_lock(&pool.lock);
  pool.wanted = threads;
  pthread_mutex_unlock(&pool.lock);
}

void pool_retain(void) {
  pthread_mutex_lock(&pool.lock);
  pool.users++;
  pthread_mutex_unlock(&pool.lock);
}

void pool_release(void) {
  pthread_mutex_lock(&pool.lock);
  if (--pool.users == 0 && !pool.closing) {
    pool.closing = true;
    pthread_cond_broadcast(&pool.posted);
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < pool.started; i++) pthread_join(pool.helpers[i], NULL);
    pthread_mutex_lock(&pool.lock);
    pool.started = 0;
    pool.closing = false;
  }
  pthread_mutex_unlock(&pool.lock);
}
