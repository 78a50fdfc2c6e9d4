#include "engine/interrupt.h"

#include <stdatomic.h>

static atomic_bool flag;

void interrupt_set(bool requested) { atomic_store(&flag, requested); }

bool interrupt_requested(void) { return atomic_load_explicit(&flag, memory_order_relaxed); }

bool interrupt_check(Error *error) {
  return !interrupt_requested() || error_set(error, ERROR_INTERRUPTED, "interrupted");
}
