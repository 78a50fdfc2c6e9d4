#include "engine/plane.h"
#include "formats/macrocell.h"

#include <inttypes.h>

enum { HIGHEST_LEVEL = 100 };

/* What a line defined. The forest has no squares below LEAF_LEVEL, so those stay here. */
typedef struct {
  int level;
  union {
    uint64_t block;       /* up to BLOCK_LEVEL */
    uint32_t children[4]; /* up to LEAF_LEVEL: numbers of lines */
  };
  Id id; /* from LEAF_LEVEL on */
} Entry;

typedef struct {
  Draft *draft;
  Plane *plane;         /* the pattern itself, unless that is a Board */
  ARRAY(Entry) entries; /* the first is the empty square */
} Decoder;

static void paint(const Decoder *decoder, const Entry *entry, Leaf *leaf, int top, int left) {
  int side = 1 << entry->level;
  if (entry->level <= BLOCK_LEVEL) {
    for (int r = 0; r < side; r++)
      leaf->rows[top + r] |= (uint32_t)(entry->block >> BLOCK_SIDE * r & 0xff) << left;
    return;
  }
  for (int q = 0; q < 4; q++)
    paint(decoder, &decoder->entries.items[entry->children[q]], leaf, top + q / 2 * side / 2,
          left + q % 2 * side / 2);
}

static bool read_block(Draft *draft, Span line, Entry *entry) {
  *entry = (Entry){.level = BLOCK_LEVEL};
  for (int row = 0, column = 0; !span_is_empty(line); line.at++) {
    if (!is_among(*line.at, ".*$"))
      return draft_fail(draft, "unexpected '%s' in a leaf",
                        span_excerpt(span_take_character(&line)).text);
    if (row == BLOCK_SIDE || (column == BLOCK_SIDE && *line.at != '$'))
      return draft_fail(draft, "a leaf has more than 8 rows or columns");
    if (*line.at == '*') entry->block |= UINT64_C(1) << (BLOCK_SIDE * row + column);
    column++;
    if (*line.at == '$') row++, column = 0;
  }
  return true;
}

/* Puts what a number stands for in a quarter: a cell's state at level 1, and above that a line. */
static bool read_quarter(Decoder *decoder, Entry *entry, int quarter, int64_t number) {
  Draft *draft = decoder->draft;
  uint64_t block = 0;
  if (entry->level == 1) {
    bool alive = false;
    if (!draft_read_state(draft, number, &alive)) return false;
    block = alive;
  } else {
    if (number < 0 || (uint64_t)number >= decoder->entries.count)
      return draft_fail(draft, "node %" PRId64 " has not been defined", number);
    const Entry *child = &decoder->entries.items[number];
    if (number > 0 && child->level != entry->level - 1)
      return draft_fail(draft, "node %" PRId64 " has level %d, and level %d is needed here", number,
                        child->level, entry->level - 1);
    block = child->block;
  }
  if (entry->level > BLOCK_LEVEL)
    entry->children[quarter] = (uint32_t)number;
  else
    entry->block |= block << ((quarter / 2 * BLOCK_SIDE + quarter % 2) << (entry->level - 1));
  return true;
}

static bool plant(Decoder *decoder, Entry *entry) {
  Forest *forest = decoder->plane->tree.forest;
  if (entry->level == LEAF_LEVEL) {
    Leaf leaf = {{0}};
    paint(decoder, entry, &leaf, 0, 0);
    entry->id = forest_leaf(forest, &leaf);
  } else if (entry->level > LEAF_LEVEL) {
    Quad quad;
    for (int q = 0; q < 4; q++) quad.quarters[q] = decoder->entries.items[entry->children[q]].id;
    entry->id = forest_join(forest, entry->level, quad);
  }
  return forest_check(forest, decoder->draft->error);
}

static bool read_node(Decoder *decoder, Span line, Entry *entry) {
  Span rest = line;
  int64_t numbers[5];
  int count = 0;
  while (count < 5 && span_take_integer(&rest, &numbers[count])) count++;
  if (count < 5 || !span_is_empty(rest))
    return draft_fail(decoder->draft, "expected a leaf or five numbers, not '%s'",
                      span_excerpt(line).text);
  if (numbers[0] < 1 || numbers[0] > HIGHEST_LEVEL)
    return draft_fail(decoder->draft, "a node's level must be from 1 to %d, not %" PRId64,
                      HIGHEST_LEVEL, numbers[0]);
  *entry = (Entry){.level = (int)numbers[0]};
  for (int q = 0; q < 4; q++)
    if (!read_quarter(decoder, entry, q, numbers[q + 1])) return false;
  return plant(decoder, entry);
}

static bool begin_tree(Decoder *decoder) {
  Draft *draft = decoder->draft;
  if (!draft_begin(draft)) return false;
  decoder->plane = plane_of(draft->pattern);
  if (!decoder->plane) decoder->plane = plane_new(draft->error);
  return decoder->plane && plane_to_tree(decoder->plane, draft->error) &&
         array_push(&decoder->entries, (Entry){0}, draft->error);
}

static bool read_line(Decoder *decoder, Span line) {
  Draft *draft = decoder->draft;
  if (span_take(&line, "#FRAME")) return draft_fail(draft, "Golly's timelines cannot be read");
  if (*line.at == '#')
    return decoder->plane ? draft_read_comment(draft, line) : draft_read_heading(draft, line);
  if (!decoder->plane && !begin_tree(decoder)) return false;
  Entry entry;
  return (is_among(*line.at, ".*$") ? read_block(draft, line, &entry)
                                    : read_node(decoder, line, &entry)) &&
         array_push(&decoder->entries, entry, draft->error);
}

/* A root too small for a tree is drawn as a patch. */
static bool adopt_root(Decoder *decoder, const Entry *root) {
  Error *error = decoder->draft->error;
  if (root->level > LEAF_LEVEL)
    return tree_adopt(&decoder->plane->tree, (Square){root->id, root->level}, MACROCELL_CENTRE,
                      error);
  Leaf leaf = {{0}};
  paint(decoder, root, &leaf, 0, 0);
  int half = 1 << (root->level - 1);
  Patch patch = {MACROCELL_CENTRE.row - half, MACROCELL_CENTRE.column - half, LEAF_SIDE, {0}};
  memcpy(patch.rows, leaf.rows, sizeof patch.rows);
  return pattern_put(&decoder->plane->pattern, &patch, BLEND_OR, error);
}

static bool move_to_board(Draft *draft, const Pattern *cells) {
  return (box_covers(draft->extent, pattern_bounds(cells)) || draft_note_outside(draft)) &&
         pattern_transfer(draft->pattern, cells, draft->extent, 0, draft->shift, BLEND_OR,
                          draft->error);
}

/* The format has no end mark. But the root is the only node of its level, and of any above. */
static bool finish(Decoder *decoder) {
  Draft *draft = decoder->draft;
  if (!decoder->plane)
    return draft_begin(draft) && draft_warn(draft, "there are no nodes, so it may be cut short");
  const Entry *root = &decoder->entries.items[decoder->entries.count - 1];
  for (const Entry *entry = decoder->entries.items; entry < root; entry++)
    if (entry->level >= root->level)
      return draft_fail(draft, "the macrocell is cut short: its last node is not the root");
  const Pattern *cells = &decoder->plane->pattern;
  return adopt_root(decoder, root) && (cells == draft->pattern || move_to_board(draft, cells));
}

bool macrocell_read(Draft *draft) {
  Decoder decoder = {.draft = draft};
  Span line;
  bool done = lines_next(&draft->lines, &line);
  while (done && lines_next(&draft->lines, &line)) {
    line = span_trim(line);
    done = span_is_empty(line) || read_line(&decoder, line);
  }
  done = done && finish(&decoder);
  if ((Pattern *)decoder.plane != draft->pattern) pattern_free((Pattern *)decoder.plane);
  array_free(&decoder.entries);
  return done;
}
