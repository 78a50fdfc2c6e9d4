/* @TREE: three settings, and then a line for each node with its height and its children.
 *
 * Golly's trees ask for four or eight neighbours. The tree of a hexagonal or one-dimensional rule
 * is written with levels that ignore the other cells, and a comment that names its neighbourhood.
 */
#include "formats/rules/sections.h"

#include "base/interrupt.h"

#include <inttypes.h>

typedef struct {
  uint32_t built; /* the builder's node */
  int height;
} TreeNode;

typedef struct {
  DecisionBuilder *builder;
  int64_t states, neighbour_count, node_count; /* 0 until they are given */
  const NeighbourList *named;                  /* by the comment, or NULL */
  int depth;                                   /* as written; 0 until the first node */
  uint8_t cells[DECISION_LEVELS];
  ARRAY(TreeNode) nodes;
} TreeReader;

static bool start_nodes(TreeReader *reader, Error *error) {
  if (!reader->states || !reader->neighbour_count || !reader->node_count)
    return error_set(error, ERROR_INVALID,
                     "a tree begins with num_states, num_neighbors and num_nodes");
  const NeighbourList *written =
      &neighbour_lists[reader->neighbour_count == 4 ? LIST_VON_NEUMANN : LIST_MOORE];
  bool fits = reader->named && !(reader->named->ring & ~written->ring);
  reader->depth = neighbour_list_levels(written, reader->cells);
  decision_builder_start(reader->builder, (int)reader->states, fits ? reader->named : written);
  return true;
}

static bool read_child(const TreeReader *reader, Span *line, int64_t height, uint32_t *child,
                       Error *error) {
  int64_t number = 0;
  if (!span_take_integer(line, &number))
    return error_set(error, ERROR_INVALID, "a node needs %" PRId64 " children", reader->states);
  if (height == 1) {
    *child = (uint32_t)number;
    return (number >= 0 && number < reader->states) ||
           error_set(error, ERROR_INVALID, "the rule has no state %" PRId64, number);
  }
  if (number < 0 || number >= (int64_t)reader->nodes.count)
    return error_set(error, ERROR_INVALID, "node %" PRId64 " is not defined before it is used",
                     number);
  *child = reader->nodes.items[number].built;
  return reader->nodes.items[number].height == height - 1 ||
         error_set(error, ERROR_INVALID, "node %" PRId64 " is not of depth %" PRId64, number,
                   height - 1);
}

/* A node that asks for a cell outside the neighbourhood stands for its only child. */
static bool build_node(const TreeReader *reader, const uint32_t *children, TreeNode *node,
                       Error *error) {
  DecisionBuilder *builder = reader->builder;
  const uint8_t *level =
      memchr(builder->cells, reader->cells[reader->depth - node->height], (size_t)builder->depth);
  if (level)
    return decision_builder_node(builder, (int)(level - builder->cells), children, &node->built,
                                 error);
  node->built = children[0];
  return memcmp(children, children + 1, (size_t)(reader->states - 1) * sizeof *children) == 0 ||
         error_set(error, ERROR_INVALID, "the node depends on a cell outside the %s neighborhood",
                   builder->neighbours->name);
}

static bool read_node(TreeReader *reader, Span line, Error *error) {
  if (!reader->depth && !start_nodes(reader, error)) return false;
  int64_t height = 0;
  uint32_t children[MAX_STATES] = {0};
  if (!section_read_number(span_take_while(&line, is_not_blank), "a node's depth", 1, reader->depth,
                           &height, error))
    return false;
  for (int state = 0; state < reader->states; state++)
    if (!read_child(reader, &line, height, &children[state], error)) return false;
  if (!span_is_empty(line))
    return error_set(error, ERROR_INVALID, "a node has only %" PRId64 " children", reader->states);
  TreeNode node = {.height = (int)height};
  return build_node(reader, children, &node, error) && array_push(&reader->nodes, node, error);
}

static bool take_setting(Span *line, const char *name) {
  Span rest = *line;
  if (!span_take(&rest, name) || !span_take(&rest, "=")) return false;
  *line = rest;
  return true;
}

static bool read_line(TreeReader *reader, Span line, Error *error) {
  if (span_take(&line, "#")) {
    if (take_setting(&line, "neighborhood")) reader->named = section_neighbours_named(line);
    return true;
  }
  line = section_without_comment(line);
  if (reader->depth) return read_node(reader, line, error);
  if (take_setting(&line, "num_states"))
    return section_read_number(line, "num_states", 2, MAX_STATES, &reader->states, error);
  if (take_setting(&line, "num_nodes"))
    return section_read_number(line, "num_nodes", 1, INT32_MAX, &reader->node_count, error);
  if (!take_setting(&line, "num_neighbors")) return read_node(reader, line, error);
  line = span_trim(line);
  reader->neighbour_count = span_peek(line) - '0';
  return (span_length(line) == 1 && is_among(*line.at, "48")) ||
         error_set(error, ERROR_INVALID, "num_neighbors must be 4 or 8");
}

static bool read_tree(TreeReader *reader, Lines *lines, uint32_t *root, Error *error) {
  for (Span line; section_next_line(lines, &line);)
    if (!read_line(reader, line, error)) return false;
  if (!interrupt_check(error)) return false;
  size_t count = reader->nodes.count;
  if (count == 0) return error_set(error, ERROR_INVALID, "the tree has no nodes");
  if ((int64_t)count != reader->node_count)
    return error_set(error, ERROR_INVALID, "the tree has %zu nodes, but num_nodes is %" PRId64,
                     count, reader->node_count);
  *root = reader->nodes.items[count - 1].built;
  return reader->nodes.items[count - 1].height == reader->depth ||
         error_set(error, ERROR_INVALID, "the last node must be the root, of depth %d",
                   reader->depth);
}

bool tree_section_read(Lines *lines, DecisionBuilder *builder, uint32_t *root, Error *error) {
  TreeReader reader = {.builder = builder};
  bool ok = read_tree(&reader, lines, root, error);
  array_free(&reader.nodes);
  return ok;
}

/* Writing */

/* A level as it is written. If the tree lacks it, it has a node for each node of the level below.
 */
typedef struct {
  int height, level; /* `level` is the tree's own, or the next one that the tree has */
  bool is_ignored;
  uint32_t count, first_below; /* its nodes, and the number of the first node of the level below */
} WrittenLevel;

/* Fills in the levels from the leaves up, and returns the number of nodes. */
static uint32_t plan_levels(const DecisionTree *tree, const NeighbourList *written,
                            WrittenLevel *levels) {
  uint8_t cells[DECISION_LEVELS];
  int depth = neighbour_list_levels(written, cells), level = tree->depth;
  uint32_t total = 0, count = 0;
  for (int height = 1; height <= depth; height++) {
    bool is_ignored = level == 0 || tree->cells[level - 1] != cells[depth - height];
    uint32_t first_below = total - count;
    level -= !is_ignored;
    count = tree->first_nodes[level + 1] - tree->first_nodes[level];
    levels[height - 1] = (WrittenLevel){height, level, is_ignored, count, first_below};
    total += count;
  }
  return total;
}

static void write_node(Writer *writer, const DecisionTree *tree, const WrittenLevel *level,
                       uint32_t index) {
  uint32_t states = (uint32_t)tree->states;
  const uint32_t *first = tree->first_nodes + level->level;
  writer_print(writer, "%d", level->height);
  for (uint32_t state = 0; state < states; state++) {
    uint32_t child = tree->children[(first[0] + index) * states + state];
    if (level->height > 1)
      child = level->first_below + (level->is_ignored ? index : child / states - first[1]);
    writer_print(writer, " %" PRIu32, child);
  }
  writer_put_string(writer, "\n");
}

bool tree_section_write(Writer *writer, const Rule *rule, const char *prefix, Error *error) {
  const NeighbourList *own = neighbour_list_of(rule->ring);
  const NeighbourList *written =
      &neighbour_lists[own->ring & ~RING_VON_NEUMANN ? LIST_MOORE : LIST_VON_NEUMANN];
  WrittenLevel levels[DECISION_LEVELS] = {{0}};
  uint32_t total = plan_levels(rule->definition->tree, written, levels);
  writer_print(writer, "%s@TREE\n", prefix);
  if (own != written) writer_print(writer, "%s# neighborhood=%s\n", prefix, own->name);
  writer_print(writer, "%snum_states=%d\n", prefix, rule->states);
  writer_print(writer, "%snum_neighbors=%d\n", prefix, written->count);
  writer_print(writer, "%snum_nodes=%" PRIu32 "\n", prefix, total);
  for (const WrittenLevel *level = levels; level <= levels + written->count; level++) {
    for (uint32_t index = 0; index < level->count; index++) {
      writer_put_string(writer, prefix);
      write_node(writer, rule->definition->tree, level, index);
      if (!writer_check(writer, error)) return false;
    }
  }
  return true;
}
