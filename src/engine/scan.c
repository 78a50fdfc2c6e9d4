#include "engine/scan.h"

#include "base/interrupt.h"

#include <stdlib.h>

static bool keep_patch(void *context, const Patch *patch, Error *error) {
  Scan *scan = context;
  return array_push(&scan->patches, *patch, error);
}

static int by_position(const void *first, const void *second) {
  const Patch *a = first, *b = second;
  if (a->top != b->top) return a->top < b->top ? -1 : 1;
  return (a->left > b->left) - (a->left < b->left);
}

/* Leaves no patches if the pattern has no more. */
static bool load_strip(Scan *scan, Error *error) {
  scan->patches.count = scan->first = scan->end = scan->at = 0;
  while (scan->patches.count == 0 && scan->next_strip <= COORDINATE_MAX) {
    Box strip = pattern_strip(scan->pattern, scan->next_strip);
    if (box_is_empty(strip)) break;
    if (!pattern_visit(scan->pattern, strip, keep_patch, scan, error)) {
      scan->patches.count = 0;
      return false;
    }
    scan->next_strip = strip.bottom + 1;
  }
  if (scan->patches.count > 1)
    qsort(scan->patches.items, scan->patches.count, sizeof(Patch), by_position);
  return true;
}

static bool start_next_row(Scan *scan, Error *error) {
  if (!interrupt_check(error)) return false;
  if (scan->first == scan->end || ++scan->row >= scan->patches.items[scan->first].height) {
    if (scan->end == scan->patches.count && !load_strip(scan, error)) return false;
    const Patch *patches = scan->patches.items;
    scan->row = 0;
    scan->first = scan->end;
    while (scan->end < scan->patches.count && patches[scan->end].top == patches[scan->first].top)
      scan->end++;
  }
  scan->at = scan->first;
  return true;
}

/* The patch with the leftmost cell of this row that is still to be read, or NULL. Patches of
 * different states can lie in the same place. */
static Patch *next_patch(Scan *scan) {
  Patch *patches = scan->patches.items;
  int row = scan->row;
  while (scan->at < scan->end && patches[scan->at].rows[row] == 0) scan->at++;
  if (scan->at == scan->end) return NULL;
  Patch *best = &patches[scan->at];
  for (Patch *other = best + 1; other < patches + scan->end && other->left == best->left; other++)
    if (other->rows[row] && bits_first(other->rows[row]) < bits_first(best->rows[row]))
      best = other;
  return best;
}

/* Adds to the run from the rest of this row, until a cell in another state ends it. */
static void extend_run(Scan *scan, Run *run) {
  for (Patch *patch; (patch = next_patch(scan));) {
    uint32_t *cells = &patch->rows[scan->row];
    int first = bits_first(*cells), length = bits_first(~(uint64_t)(*cells >> first));
    if (run->length == 0)
      *run = (Run){patch->top + scan->row, patch->left + first, 0, patch->state};
    if (patch->left + first != run->column + run->length || patch->state != run->state) return;
    run->length += length;
    *cells &= ~(uint32_t)bits_mask(first + length);
  }
}

bool scan_next(Scan *scan, Run *run, Error *error) {
  run->length = 0;
  for (;;) {
    extend_run(scan, run);
    if (run->length > 0) return true;
    if (!start_next_row(scan, error)) return false;
    if (scan->patches.count == 0) return true;
  }
}
