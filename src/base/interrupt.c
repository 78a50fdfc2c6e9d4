#include "base/interrupt.h"

#include <stdatomic.h>

static atomic_bool flag;
static _Thread_local atomic_bool thread_flag;

void interrupt_set(bool requested) { atomic_store(&flag, requested); }

void interrupt_set_thread(bool requested) { atomic_store(&thread_flag, requested); }

bool interrupt_requested(void) {
  return atomic_load_explicit(&flag, memory_order_relaxed) ||
         atomic_load_explicit(&thread_flag, memory_order_relaxed);
}

bool interrupt_check(Error *error) { return !interrupt_requested() || interrupt_fail(error); }
