/* Every few calls, a thread looks at the clock and charges the time since its last look to the rule
 * in hand. All threads share what is known of a rule, but each has its own copy of the code, so a
 * kernel's call takes no lock and nothing that it runs can be freed under it. */
#include "engine/compiler/compiler.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "engine/compiler/synthesis.h"

#include <math.h>
#include <pthread.h>

enum {
  CALLS_PER_LOOK = 15, /* It is odd, so that both rules of one that strobes are seen. */
  KNOWN_RULES = 32,
  CODES_PER_THREAD = 4,
};

/* In seconds. */
#define FIRST_COMPILED 0.02    /* that a rule has run */
#define SHORTEST_CHARGE 0.001  /* so that threads seldom meet at the lock */
#define LONGEST_CHARGE 0.005   /* so that a pause is not taken for work */
#define LONGEST_SYNTHESIS 0.02 /* at a time */

/* A rule that has run for t seconds gets this times sqrt(t) seconds of synthesis, since circuits
 * shrink ever more slowly. */
#define SYNTHESIS_PER_ROOT 0.04

/* What all threads know of a rule */

typedef struct {
  Synthesis synthesis;
  double seconds_run, seconds_spent; /* the second on synthesis */
  double next_synthesis;             /* in seconds run */
  double last_seen;                  /* by the clock; 0 for a free entry */
  bool is_being_improved;
} KnownRule;

static KnownRule known_rules[KNOWN_RULES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool same_table(const Table *a, const Table *b) { return memcmp(a, b, sizeof *a) == 0; }

/* With the lock held. A new rule replaces the one seen longest ago. NULL if none can go. */
static KnownRule *find_rule(const Table *table) {
  KnownRule *oldest = NULL;
  for (KnownRule *rule = known_rules; rule < known_rules + KNOWN_RULES; rule++) {
    if (rule->last_seen > 0 && same_table(&rule->synthesis.table, table)) return rule;
    if (!rule->is_being_improved && (!oldest || rule->last_seen < oldest->last_seen)) oldest = rule;
  }
  if (!oldest) return NULL;
  synthesis_start(&oldest->synthesis, table);
  oldest->seconds_run = oldest->seconds_spent = 0;
  oldest->next_synthesis = FIRST_COMPILED;
  return oldest;
}

/* With the lock held, which it gives up meanwhile. */
static void improve(KnownRule *rule) {
  Synthesis synthesis = rule->synthesis;
  double owed = SYNTHESIS_PER_ROOT * sqrt(rule->seconds_run) - rule->seconds_spent,
         start = clock_seconds();
  rule->is_being_improved = true;
  pthread_mutex_unlock(&lock);
  do synthesis_round(&synthesis);
  while (clock_seconds() - start < fmin(owed, LONGEST_SYNTHESIS) && !interrupt_requested());
  pthread_mutex_lock(&lock);
  rule->synthesis = synthesis;
  rule->is_being_improved = false;
  rule->seconds_spent += clock_seconds() - start;
  double affordable = rule->seconds_spent / SYNTHESIS_PER_ROOT;
  rule->next_synthesis = 2 * affordable * affordable;
}

/* Each thread's code */

typedef struct {
  Table table;
  int signals; /* of the circuit that it was made from, or tried to be; 0 for a free entry */
  int vector_bytes;
  MachineCode code;
} ThreadCode;

typedef struct {
  ThreadCode codes[CODES_PER_THREAD];
  unsigned next_replaced;
  int calls_to_look;
  double last_look;
} ThreadState;

static _Thread_local ThreadState own;

/* The key frees a thread's code when the thread ends. It must not outlive this library. */
static pthread_key_t key;
static bool has_key;

static void free_codes(void *thread) {
  for (int i = 0; i < CODES_PER_THREAD; i++)
    machine_code_free(&((ThreadState *)thread)->codes[i].code);
}

__attribute__((constructor)) static void make_key(void) {
  has_key = pthread_key_create(&key, free_codes) == 0;
}

__attribute__((destructor)) static void delete_key(void) {
  if (has_key) pthread_key_delete(key);
}

static ThreadCode *find_code(ThreadState *thread, const Table *table, int vector_bytes) {
  for (ThreadCode *code = thread->codes; code < thread->codes + CODES_PER_THREAD; code++)
    if (code->vector_bytes == vector_bytes && same_table(&code->table, table)) return code;
  return NULL;
}

/* About as many operations as the kernel takes without code, less what a call costs. */
static int worthwhile_operations(const Logic *logic, int vector_bytes) {
  if (logic->kind == LOGIC_TOTALS) return vector_bytes == 32 ? 36 : 18;
  return vector_bytes == 32 ? 150 : 100;
}

static void make_code(ThreadState *thread, const Logic *logic, int vector_bytes,
                      const Netlist *netlist) {
  ThreadCode *code = find_code(thread, &logic->table, vector_bytes);
  if (!code) code = &thread->codes[thread->next_replaced++ % CODES_PER_THREAD];
  machine_code_free(&code->code);
  *code = (ThreadCode){logic->table, netlist->count, vector_bytes, .code.pages = NULL};
  if (has_key && pthread_setspecific(key, thread) == 0)
    machine_code_make(&code->code, netlist, vector_bytes,
                      worthwhile_operations(logic, vector_bytes));
}

__attribute__((noinline)) static void look_at_clock(ThreadState *thread, const Logic *logic,
                                                    int vector_bytes) {
  const ThreadCode *code = find_code(thread, &logic->table, vector_bytes);
  Netlist netlist;
  netlist.count = 0;
  double now = clock_seconds();
  pthread_mutex_lock(&lock);
  KnownRule *rule = find_rule(&logic->table);
  if (rule) {
    rule->seconds_run += fmin(now - thread->last_look, LONGEST_CHARGE);
    rule->last_seen = now;
    if (rule->seconds_run >= rule->next_synthesis && !rule->is_being_improved) improve(rule);
    const Netlist *best = &rule->synthesis.best;
    if (best->count > 0 && (!code || best->count < code->signals)) netlist_copy(&netlist, best);
  }
  pthread_mutex_unlock(&lock);
  if (netlist.count > 0) make_code(thread, logic, vector_bytes, &netlist);
  thread->last_look = clock_seconds();
}

const MachineCode *compiler_code_for(const Logic *logic, int vector_bytes) {
  ThreadState *thread = &own;
  if (--thread->calls_to_look < 0) {
    thread->calls_to_look = CALLS_PER_LOOK - 1;
    if (clock_seconds() - thread->last_look >= SHORTEST_CHARGE)
      look_at_clock(thread, logic, vector_bytes);
  }
  const ThreadCode *code = find_code(thread, &logic->table, vector_bytes);
  return code && code->code.pages ? &code->code : NULL;
}
