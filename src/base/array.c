#include "base/array.h"

#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t needed, size_t item_size, Error *error) {
  if (!budget_admits((double)(needed - *capacity) * (double)item_size, error)) return false;
  size_t extra = *capacity + 8, affordable = budget_available() / 2 / item_size;
  size_t wanted = *capacity + (extra < affordable ? extra : affordable);
  if (wanted < needed) wanted = needed;
  void *block;
  memcpy(&block, items, sizeof block);
  block = budget_resize(block, wanted * item_size, error);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = wanted;
  return true;
}
