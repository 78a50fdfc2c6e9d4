/* A crew: workers on the pool's threads, between a queue of items and a queue of results.
 *
 * The caller does none of the work. It fills one queue and empties the other
 * (lua/life/workers/crew.lua), so it is always free to draw progress, save a checkpoint or notice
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
  Parcel parcel;
} Message;

typedef struct {
  Message *first, *last;
  size_t count;
} Queue;

typedef struct Crew Crew;

typedef struct {
  Crew *crew;
  Worker worker;
  pthread_t thread;
  bool on_duty;      /* `thread` may be signalled */
  lua_Integer index; /* of the item that failed */
} Member;

struct Crew {
  Assignment assignment;
  Queue outgoing, incoming; /* the caller's own */
  int threads;
  atomic_bool stopping;
  pthread_mutex_t lock; /* guards all below, and the members' `on_duty` */
  pthread_cond_t for_members, for_caller;
  Queue items, results;
  size_t low_water; /* the caller is woken when no more items than this are left */
  const Member *failed;
  Member members[];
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
  parcel_free(&message->parcel);
  budget_free(message);
}

static void free_queue(Queue *queue) {
  while (queue->first) free_message(take_first(queue));
}

/* The members' side */

static _Thread_local Member *volatile this_member;

static void on_stop_signal(int number) {
  (void)number;
  Member *member = this_member;
  if (!member || !atomic_load(&member->crew->stopping)) return;
  interrupt_set_thread(true);
  worker_halt(&member->worker);
}

static bool caller_is_needed(const Crew *crew) {
  return crew->failed || (crew->results.first && crew->items.count <= crew->low_water);
}

/* Call with the lock held and an item waiting. */
static void do_item(Crew *crew, Member *member) {
  Message *message = take_first(&crew->items);
  pthread_mutex_unlock(&crew->lock);
  bool done = worker_apply(&member->worker, message->index, &message->parcel);
  pthread_mutex_lock(&crew->lock);
  if (done) {
    append(&crew->results, message);
  } else {
    member->index = message->index;
    if (!crew->failed) crew->failed = member;
    free_message(message);
  }
  if (caller_is_needed(crew)) pthread_cond_signal(&crew->for_caller);
}

static void allow_stop_signal(bool allowed) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, STOP_SIGNAL);
  pthread_sigmask(allowed ? SIG_UNBLOCK : SIG_BLOCK, &set, NULL);
}

static void serve(void *context, size_t index, int thread) {
  (void)thread;
  Crew *crew = context;
  Member *member = this_member = &crew->members[index];
  interrupt_set_thread(false);
  allow_stop_signal(true);
  pthread_mutex_lock(&crew->lock);
  member->thread = pthread_self();
  member->on_duty = true;
  while (!atomic_load(&crew->stopping)) {
    if (crew->items.first && !crew->failed)
      do_item(crew, member);
    else
      pthread_cond_wait(&crew->for_members, &crew->lock);
  }
  member->on_duty = false;
  pthread_mutex_unlock(&crew->lock);
  allow_stop_signal(false);
  this_member = NULL;
  interrupt_set_thread(false);
  worker_close(&member->worker);
}

/* The caller's side */

static void stop_threads(Crew *crew) {
  /* Without SA_RESTART, so that a worker's read ends too. */
  struct sigaction before;
  sigaction(STOP_SIGNAL, &(struct sigaction){.sa_handler = on_stop_signal}, &before);
  pthread_mutex_lock(&crew->lock);
  atomic_store(&crew->stopping, true);
  for (int i = 0; i < crew->threads; i++)
    if (crew->members[i].on_duty) pthread_kill(crew->members[i].thread, STOP_SIGNAL);
  pthread_cond_broadcast(&crew->for_members);
  pthread_mutex_unlock(&crew->lock);
  pool_join();
  sigaction(STOP_SIGNAL, &before, NULL);
}

static void dismiss(void *context) {
  Crew *crew = context;
  if (crew->threads > 0) stop_threads(crew);
  worker_close(&crew->members[0].worker);
  free_queue(&crew->outgoing);
  free_queue(&crew->items);
  free_queue(&crew->results);
  free_queue(&crew->incoming);
  parcel_free(&crew->assignment.settings);
  parcel_free(&crew->assignment.function);
  pthread_cond_destroy(&crew->for_caller);
  pthread_cond_destroy(&crew->for_members);
  pthread_mutex_destroy(&crew->lock);
}

static Crew *push_crew(lua_State *L, int size) {
  Crew *crew = memory_push_owner(L, sizeof *crew + (size_t)size * sizeof(Member), dismiss);
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&crew->for_caller, &monotonic);
  pthread_condattr_destroy(&monotonic);
  pthread_cond_init(&crew->for_members, NULL);
  pthread_mutex_init(&crew->lock, NULL);
  for (int i = 0; i < size; i++)
    crew->members[i] = (Member){crew, .worker.assignment = &crew->assignment};
  return crew;
}

/* core.hireCrew(size, settings, fn): a crew, which must be closed. */
static int hire(lua_State *L) {
  int size = (int)check_integer(L, 1, "size", 1, POOL_MAX_THREADS);
  if (worker_depth() >= DEEPEST_NESTING)
    raise_message(L, "workers are nested more than %d deep", DEEPEST_NESTING);
  memory_make_room(L);
  Crew *crew = push_crew(L, size);
  parcel_pack(L, 2, &crew->assignment.settings);
  parcel_pack(L, 3, &crew->assignment.function);
  crew->threads = pool_launch(size, serve, crew);
  if (crew->threads == 0) crew->members[0].worker.polls = true;
  return 1;
}

/* core.sendItem(crew, index, item): queues an item, to go out with the next wait. */
static int send_item(lua_State *L) {
  Crew *crew = memory_owned(L, 1);
  Message *message = NULL;
  ATTEMPT(L, message = budget_calloc(sizeof *message, &error));
  message->index = lua_tointeger(L, 2);
  append(&crew->outgoing, message);
  parcel_pack(L, 3, &message->parcel);
  return 0;
}

/* Call with the lock held. */
static void await_results(Crew *crew) {
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_nsec += LONGEST_WAIT_NANOSECONDS;
  deadline.tv_sec += deadline.tv_nsec / 1000000000;
  deadline.tv_nsec %= 1000000000;
  crew->low_water = crew->items.count / 2;
  while (!caller_is_needed(crew) &&
         pthread_cond_timedwait(&crew->for_caller, &crew->lock, &deadline) == 0)
    continue;
}

/* core.awaitResults(crew): waits a moment at most, and returns how many results can be received.
 * After a failure it also returns the item's index and the message. */
static int await(lua_State *L) {
  Crew *crew = memory_owned(L, 1);
  pthread_mutex_lock(&crew->lock);
  if (crew->outgoing.first) pthread_cond_broadcast(&crew->for_members);
  append_all(&crew->items, &crew->outgoing);
  if (crew->threads > 0)
    await_results(crew);
  else if (crew->items.first)
    do_item(crew, &crew->members[0]);
  append_all(&crew->incoming, &crew->results);
  const Member *failed = crew->failed;
  pthread_mutex_unlock(&crew->lock);
  check_interrupt(L);
  lua_pushinteger(L, (lua_Integer)crew->incoming.count);
  if (!failed) return 1;
  lua_pushinteger(L, failed->index);
  lua_pushstring(L, failed->worker.problem);
  return 3;
}

/* core.receiveResult(crew): an item's index and its result. */
static int receive_result(lua_State *L) {
  Crew *crew = memory_owned(L, 1);
  lua_pushinteger(L, crew->incoming.first->index);
  parcel_push_last(L, &crew->incoming.first->parcel);
  free_message(take_first(&crew->incoming));
  return 2;
}

/* core.isWorker() */
static int is_worker(lua_State *L) {
  lua_pushboolean(L, worker_depth() > 0);
  return 1;
}

void open_crew(lua_State *L) {
  static const luaL_Reg private[] = {
      {"hireCrew", hire},      {"sendItem", send_item},
      {"awaitResults", await}, {"receiveResult", receive_result},
      {"isWorker", is_worker}, {0},
  };
  topic_add_functions(L, CORE, private);
}
