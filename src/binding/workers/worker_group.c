/* A group of workers on the pool's threads, between a queue of items and a queue of results.
 *
 * The caller does none of the work. It fills one queue and empties the other
 * (lua/life/workers/init.lua), so it is always free to draw progress, save a checkpoint or notice
 * Ctrl-C. To stop, it sends each thread a signal, whose handler interrupts that thread's C code and
 * hooks its Lua code. A standing hook would halve the speed of Lua.
 *
 * Where the pool gives no threads, as inside another worker, one worker runs on the caller's own
 * thread, an item for each wait. */
#include "base/interrupt.h"
#include "base/pool.h"
#include "binding/topics.h"
#include "binding/workers/worker.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum {
  STOP_SIGNAL = SIGURG, /* ignored by default, so a late one does no harm */
  LONGEST_WAIT_NANOSECONDS = 20000000,
  DEEPEST_NESTING = 16,
};

/* An item, and later its result. */
typedef struct Message {
  struct Message *next;
  lua_Integer index;
  PackedValue packed;
} Message;

typedef struct {
  Message *first, *last;
  size_t count;
} Queue;

typedef struct WorkerGroup WorkerGroup;

typedef struct {
  WorkerGroup *group;
  Worker worker;
  pthread_t thread;
  bool is_running;   /* `thread` may be signalled */
  lua_Integer index; /* of the item that failed */
} WorkerThread;

struct WorkerGroup {
  WorkerSetup setup;
  Queue outgoing, incoming; /* the caller's own */
  int threads;
  atomic_bool stopping;
  pthread_mutex_t lock; /* guards all below, and the members' `is_running` */
  pthread_cond_t for_members, for_caller;
  Queue items, results;
  size_t low_water; /* the caller is woken when no more items than this are left */
  const WorkerThread *failed;
  WorkerThread members[];
};

static void append_all(Queue *queue, Queue *more) {
  if (!more->first) return;
  *(queue->first ? &queue->last->next : &queue->first) = more->first;
  queue->last = more->last;
  queue->count += more->count;
  *more = (Queue){0};
}

static void append(Queue *queue, Message *message) {
  message->next = NULL;
  append_all(queue, &(Queue){message, message, 1});
}

static Message *take_first(Queue *queue) {
  Message *message = queue->first;
  queue->first = message->next;
  queue->count--;
  return message;
}

static void free_message(Message *message) {
  packed_value_free(&message->packed);
  budget_free(message);
}

static void free_queue(Queue *queue) {
  while (queue->first) free_message(take_first(queue));
}

/* The members' side */

static _Thread_local WorkerThread *volatile this_member;

static void on_stop_signal(int number) {
  (void)number;
  WorkerThread *member = this_member;
  if (!member || !atomic_load(&member->group->stopping)) return;
  interrupt_set_thread(true);
  worker_halt(&member->worker);
}

static bool caller_is_needed(const WorkerGroup *group) {
  return group->failed || (group->results.first && group->items.count <= group->low_water);
}

/* Call with the lock held and an item waiting. */
static void do_item(WorkerGroup *group, WorkerThread *member) {
  Message *message = take_first(&group->items);
  pthread_mutex_unlock(&group->lock);
  bool done = worker_apply(&member->worker, message->index, &message->packed);
  pthread_mutex_lock(&group->lock);
  if (done) {
    append(&group->results, message);
  } else {
    member->index = message->index;
    if (!group->failed) group->failed = member;
    free_message(message);
  }
  if (caller_is_needed(group)) pthread_cond_signal(&group->for_caller);
}

static void allow_stop_signal(bool allowed) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, STOP_SIGNAL);
  pthread_sigmask(allowed ? SIG_UNBLOCK : SIG_BLOCK, &set, NULL);
}

static void run_thread(void *context, size_t index, int thread) {
  (void)thread;
  WorkerGroup *group = context;
  WorkerThread *member = this_member = &group->members[index];
  interrupt_set_thread(false);
  allow_stop_signal(true);
  pthread_mutex_lock(&group->lock);
  member->thread = pthread_self();
  member->is_running = true;
  while (!atomic_load(&group->stopping)) {
    if (group->items.first && !group->failed)
      do_item(group, member);
    else
      pthread_cond_wait(&group->for_members, &group->lock);
  }
  member->is_running = false;
  pthread_mutex_unlock(&group->lock);
  allow_stop_signal(false);
  this_member = NULL;
  interrupt_set_thread(false);
  worker_close(&member->worker);
}

/* The caller's side */

static void stop_threads(WorkerGroup *group) {
  /* Without SA_RESTART, so that a worker's read ends too. */
  struct sigaction before;
  sigaction(STOP_SIGNAL, &(struct sigaction){.sa_handler = on_stop_signal}, &before);
  pthread_mutex_lock(&group->lock);
  atomic_store(&group->stopping, true);
  for (int i = 0; i < group->threads; i++)
    if (group->members[i].is_running) pthread_kill(group->members[i].thread, STOP_SIGNAL);
  pthread_cond_broadcast(&group->for_members);
  pthread_mutex_unlock(&group->lock);
  pool_join();
  sigaction(STOP_SIGNAL, &before, NULL);
}

static void close_group(void *context) {
  WorkerGroup *group = context;
  if (group->threads > 0) stop_threads(group);
  worker_close(&group->members[0].worker);
  free_queue(&group->outgoing);
  free_queue(&group->items);
  free_queue(&group->results);
  free_queue(&group->incoming);
  packed_value_free(&group->setup.settings);
  packed_value_free(&group->setup.function);
  pthread_cond_destroy(&group->for_caller);
  pthread_cond_destroy(&group->for_members);
  pthread_mutex_destroy(&group->lock);
}

static WorkerGroup *push_group(lua_State *L, int size) {
  WorkerGroup *group =
      memory_push_owner(L, sizeof *group + (size_t)size * sizeof(WorkerThread), close_group);
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&group->for_caller, &monotonic);
  pthread_condattr_destroy(&monotonic);
  pthread_cond_init(&group->for_members, NULL);
  pthread_mutex_init(&group->lock, NULL);
  for (int i = 0; i < size; i++)
    group->members[i] = (WorkerThread){group, .worker.setup = &group->setup};
  return group;
}

/* core.startWorkers(size, settings, fn): a group, which must be closed. */
static int start_workers(lua_State *L) {
  int size = (int)check_integer(L, 1, "size", 1, POOL_MAX_THREADS);
  if (worker_depth() >= DEEPEST_NESTING)
    raise_message(L, "workers are nested more than %d deep", DEEPEST_NESTING);
  memory_make_room(L);
  WorkerGroup *group = push_group(L, size);
  packed_value_fill(L, 2, &group->setup.settings);
  packed_value_fill(L, 3, &group->setup.function);
  group->threads = pool_launch(size, run_thread, group);
  if (group->threads == 0) group->members[0].worker.polls = true;
  return 1;
}

/* core.sendItem(group, index, item): queues an item, to go out with the next wait. */
static int send_item(lua_State *L) {
  WorkerGroup *group = memory_owned(L, 1);
  Message *message = NULL;
  ATTEMPT(L, message = budget_calloc(sizeof *message, &error));
  message->index = lua_tointeger(L, 2);
  append(&group->outgoing, message);
  packed_value_fill(L, 3, &message->packed);
  return 0;
}

/* Call with the lock held. */
static void await_results(WorkerGroup *group) {
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_nsec += LONGEST_WAIT_NANOSECONDS;
  deadline.tv_sec += deadline.tv_nsec / 1000000000;
  deadline.tv_nsec %= 1000000000;
  group->low_water = group->items.count / 2;
  while (!caller_is_needed(group) &&
         pthread_cond_timedwait(&group->for_caller, &group->lock, &deadline) == 0)
    continue;
}

/* core.awaitResults(group): waits a moment at most, and returns how many results can be received.
 * After a failure it also returns the item's index and the message. */
static int await(lua_State *L) {
  WorkerGroup *group = memory_owned(L, 1);
  pthread_mutex_lock(&group->lock);
  if (group->outgoing.first) pthread_cond_broadcast(&group->for_members);
  append_all(&group->items, &group->outgoing);
  if (group->threads > 0)
    await_results(group);
  else if (group->items.first)
    do_item(group, &group->members[0]);
  append_all(&group->incoming, &group->results);
  const WorkerThread *failed = group->failed;
  pthread_mutex_unlock(&group->lock);
  check_interrupt(L);
  lua_pushinteger(L, (lua_Integer)group->incoming.count);
  if (!failed) return 1;
  lua_pushinteger(L, failed->index);
  lua_pushstring(L, failed->worker.problem);
  return 3;
}

/* core.receiveResult(group): an item's index and its result. */
static int receive_result(lua_State *L) {
  WorkerGroup *group = memory_owned(L, 1);
  lua_pushinteger(L, group->incoming.first->index);
  packed_value_push_moved(L, &group->incoming.first->packed);
  free_message(take_first(&group->incoming));
  return 2;
}

/* core.isWorker() */
static int is_worker(lua_State *L) {
  lua_pushboolean(L, worker_depth() > 0);
  return 1;
}

void open_worker_group(lua_State *L) {
  static const luaL_Reg private[] = {
      {"startWorkers", start_workers},   {"sendItem", send_item}, {"awaitResults", await},
      {"receiveResult", receive_result}, {"isWorker", is_worker}, {0},
  };
  topic_add_functions(L, CORE, private);
}
