#include "base/map.h"
#include "engine/plane.h"
#include "formats/macrocell.h"

#include <inttypes.h>

/* Each function below writes a square unless it is empty or has been written, and returns its
 * number. A failure is kept, as in the forest, and makes the rest return 0. */
typedef struct {
  const Forest *forest;
  Writer *writer;
  Map blocks, nodes; /* from what a line says to its number */
  Map squares;       /* from a level and an id to a number */
  uint32_t count;
  bool failed;
  Error *error;
} Encoding;

static uint32_t remember(Encoding *encoding, Map *map, uint64_t first, uint64_t second,
                         uint32_t number) {
  encoding->failed = encoding->failed || !writer_check(encoding->writer, encoding->error) ||
                     !map_put(map, first, second, number, encoding->error);
  return encoding->failed ? 0 : number;
}

static uint32_t write_block(Encoding *encoding, uint64_t block) {
  const uint64_t *known = map_find(&encoding->blocks, block, 0);
  if (known || block == 0) return known ? (uint32_t)*known : 0;
  char line[BLOCK_SIDE * (BLOCK_SIDE + 1) + 1], *end = line;
  for (uint64_t rows = block; rows != 0; rows >>= BLOCK_SIDE) {
    for (unsigned row = rows & 0xff; row != 0; row >>= 1) *end++ = row & 1 ? '*' : '.';
    *end++ = '$';
  }
  *end++ = '\n';
  writer_put(encoding->writer, line, (size_t)(end - line));
  return remember(encoding, &encoding->blocks, block, 0, ++encoding->count);
}

/* The children's numbers tell their level, so the key needs none. */
static uint32_t write_node(Encoding *encoding, int level, const uint32_t children[4]) {
  uint64_t upper = (uint64_t)children[0] << 32 | children[1];
  uint64_t lower = (uint64_t)children[2] << 32 | children[3];
  const uint64_t *known = map_find(&encoding->nodes, upper, lower);
  if (known || (upper | lower) == 0) return known ? (uint32_t)*known : 0;
  writer_print(encoding->writer, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", level,
               children[0], children[1], children[2], children[3]);
  return remember(encoding, &encoding->nodes, upper, lower, ++encoding->count);
}

static uint32_t write_part(Encoding *encoding, const Leaf *leaf, int level, int top, int left) {
  if (level == BLOCK_LEVEL) {
    uint64_t block = 0;
    for (int r = 0; r < BLOCK_SIDE; r++)
      block |= (uint64_t)(leaf->rows[top + r] >> left & 0xff) << BLOCK_SIDE * r;
    return write_block(encoding, block);
  }
  uint32_t children[4];
  for (int q = 0, half = 1 << (level - 1); q < 4; q++)
    children[q] = write_part(encoding, leaf, level - 1, top + q / 2 * half, left + q % 2 * half);
  return write_node(encoding, level, children);
}

static uint32_t write_square(Encoding *encoding, int level, Id id) {
  if (id == 0 || encoding->failed) return 0;
  const uint64_t *known = map_find(&encoding->squares, (uint64_t)level, id);
  if (known) return (uint32_t)*known;
  uint32_t number = 0;
  if (level == LEAF_LEVEL) {
    number = write_part(encoding, &encoding->forest->leaves.items[id], level, 0, 0);
  } else {
    uint32_t children[4];
    for (int q = 0; q < 4; q++)
      children[q] =
          write_square(encoding, level - 1, forest_quad(encoding->forest, id).quarters[q]);
    number = write_node(encoding, level, children);
  }
  return remember(encoding, &encoding->squares, (uint64_t)level, id, number);
}

static bool write_tree(const Tree *tree, Writer *writer, Error *error) {
  Encoding encoding = {.forest = tree->forest, .writer = writer, .error = error};
  if (tree->root.id == 0) writer_put_string(writer, "4 0 0 0 0\n");
  write_square(&encoding, tree->root.level, tree->root.id);
  map_free(&encoding.blocks);
  map_free(&encoding.nodes);
  map_free(&encoding.squares);
  return !encoding.failed;
}

bool macrocell_write(const Document *document, Writer *writer, Error *error) {
  const Pattern *pattern = document->pattern;
  writer_put_string(writer, "[M2] (life " LIFE_VERSION ")\n");
  document_write_rule(document, "#R ", writer);
  if (pattern->generation != 0) writer_print(writer, "#G %" PRId64 "\n", pattern->generation);
  info_write(document->info, (InfoLabels){"#N ", "#O ", "#C "}, writer);
  Tree tree = {0};
  bool done = tree_open_pattern(&tree, NULL, pattern, error) &&
              tree_shift(&tree, document_origin(document), error) &&
              tree_recentre(&tree, MACROCELL_CENTRE, error) && write_tree(&tree, writer, error);
  tree_close(&tree);
  return done;
}
