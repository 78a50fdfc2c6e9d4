/* One kernel. The build compiles this file once for each instruction set, with KERNEL_NAME and
 * the width of its vectors in KERNEL_BYTES. */
#include "engine/bits.h"
#include "engine/kernel/sheets.h"
#include "engine/kernel/windows.h"

static uint64_t count_bits(const void *words, size_t count) {
  uint64_t total = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t word;
    memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
    total += (uint64_t)(KERNEL_BYTES > 16 ? __builtin_popcountll(word) : bits_count(word));
  }
  return total;
}

#define DEFINE_KERNEL(name)                                                                        \
  const Kernel kernel_##name = {#name,      step_rows,   step_slices, transpose,                   \
                                step_tiles, step_leaves, count_bits}
#define DEFINE_KERNEL_NAMED(name) DEFINE_KERNEL(name)

DEFINE_KERNEL_NAMED(KERNEL_NAME);
