#include "engine/kernel/kernel.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512;

enum { MAX_KERNELS = 3 };

/* Constant once chosen. */
static const Kernel *usable[MAX_KERNELS], *current;
static int usable_count;
static pthread_once_t chosen = PTHREAD_ONCE_INIT;

static const char *wanted_name(void) {
  const char *name = getenv("LIFE_KERNEL");
  return name && *name ? name : NULL;
}

static void choose(void) {
  usable[usable_count++] = &kernel_portable;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
    usable[usable_count++] = &kernel_avx2;
    if (__builtin_cpu_supports("avx512bw")) usable[usable_count++] = &kernel_avx512;
  }
#endif
  current = usable[usable_count - 1];
  const char *name = wanted_name();
  for (int i = 0; name && i < usable_count; i++)
    if (strcmp(name, usable[i]->name) == 0) current = usable[i];
}

const Kernel *kernel_current(void) {
  pthread_once(&chosen, choose);
  return current;
}

bool kernel_check_choice(Error *error) {
  const char *name = wanted_name();
  if (!name || strcmp(name, kernel_current()->name) == 0) return true;
  char list[64], *end = list;
  for (int i = 0; i < usable_count; i++) end = stpcpy(stpcpy(end, i ? ", " : ""), usable[i]->name);
  return error_set(error, ERROR_INVALID, "LIFE_KERNEL is '%s', but this processor runs: %s",
                   error_excerpt(name, strlen(name)).text, list);
}
