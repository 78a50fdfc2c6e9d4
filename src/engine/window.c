#include "engine/window.h"

#include "engine/kernel/kernel.h"

Window window_around(Box wanted, const Rule *rule, int generations) {
  Window window = {.wanted = wanted, .layers = rule_layers(rule), .stride = 1};
  window.box = box_grown(wanted, generations);
  window.box.left = wanted.left - (WINDOW_WIDTH - box_columns(wanted)) / 2;
  window.box.right = window.box.left + WINDOW_WIDTH - 1;
  window.inside = window.box;
  window.layer_stride = round_up(box_rows(window.box) * window.stride, KERNEL_MAX_LANES);
  return window;
}

static size_t bytes_of_cells(const Window *window) {
  return (size_t)(window->layers * window->layer_stride) * sizeof *window->words;
}

size_t window_bytes(const Window *window, const Rule *rule) {
  (void)rule;
  return bytes_of_cells(window);
}

void window_place(Window *window, void *memory) {
  window->words = memset(memory, 0, bytes_of_cells(window));
}

void window_add_square(const Window *window, const Layer *layers, Point corner) {
  Box part = box_meet(window->box, box_at(corner.row, corner.column, LAYER_SIDE, LAYER_SIDE));
  int64_t at = part.left - window->box.left, rows = box_rows(part), stride = window->stride;
  int cut = (int)(part.left - corner.column), shift = (int)(at & 63);
  for (int k = 0; k < window->layers && rows > 0; k++) {
    const uint32_t *from = layers[k].rows + (part.top - corner.row);
    uint64_t *to = window_row(window, k, part.top) + at / 64;
    for (int64_t r = 0; r < rows; r++) to[r * stride] |= (uint64_t)(from[r] >> cut) << shift;
  }
}

void window_take_square(const Window *window, Layer *layers, Point corner) {
  int64_t at = corner.column - window->box.left, stride = window->stride;
  for (int k = 0; k < window->layers; k++) {
    const uint64_t *from = window_row(window, k, corner.row) + at / 64;
    for (int r = 0; r < LAYER_SIDE; r++)
      layers[k].rows[r] = (uint32_t)(from[r * stride] >> at % 64);
  }
}

bool window_step(const Window *window, RulePair rules, int64_t generation, int generations) {
  const Kernel *kernel = kernel_current();
  if (rules.even->kind == RULE_TREE)
    kernel->step_by_tree(window, rules.even, generations);
  else
    kernel->step_by_gates(window, rules, generation, generations);
  return true;
}
