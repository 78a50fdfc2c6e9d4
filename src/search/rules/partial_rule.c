/* Life-like transitions depend on counts alone, so adders apply them to a word of cells at once.
 * Other cells, and those that turn out to be open, are looked up one by one. */
#include "search/rules/partial_rule.h"

void partial_rule_init(PartialRule *rule, const Range *range) {
  rule->family = range->family;
  rule->transitions = transitions_of(range->family);
  for (int t = 0; t < rule->transitions->count; t++)
    partial_rule_set(rule, t,
                     range->min & transition_bit(t)   ? ON
                     : range->max & transition_bit(t) ? OPEN
                                                      : OFF);
}

/* A word of cells, and the words of their neighbours to either side. */
typedef struct {
  uint64_t west, own, east;
} ShiftedWords;

static inline ShiftedWords shifted_words_at(const uint64_t *word) {
  return (ShiftedWords){word[0] << 1 | word[-1] >> 63, word[0], word[0] >> 1 | word[1] << 63};
}

typedef struct {
  uint64_t ones, twos;
} Sum;

static inline Sum sum_of(uint64_t a, uint64_t b, uint64_t c) {
  return (Sum){a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

static inline SureAndOpen choose(uint64_t mask, SureAndOpen if_set, SureAndOpen if_clear) {
  return if_clear ^ ((if_set ^ if_clear) & mask);
}

static inline SureAndOpen next_by_counts(const PartialRule *rule, const ShiftedWords rows[3]) {
  Sum above = sum_of(rows[0].west, rows[0].own, rows[0].east);
  Sum beside = sum_of(rows[1].west, 0, rows[1].east);
  Sum below = sum_of(rows[2].west, rows[2].own, rows[2].east);
  Sum low = sum_of(above.ones, beside.ones, below.ones);
  Sum high = sum_of(above.twos, beside.twos, below.twos);
  Sum twos = sum_of(low.twos, high.ones, 0);
  const uint64_t bits[3] = {low.ones, twos.ones, twos.twos ^ high.twos};
  SureAndOpen nodes[FIRST_SURVIVAL];
  _Pragma("GCC unroll 9")
  for (int count = 0; count < FIRST_SURVIVAL; count++)
    nodes[count] = choose(rows[1].own, rule->masks[FIRST_SURVIVAL + count], rule->masks[count]);
  _Pragma("GCC unroll 3")
  for (int bit = 0; bit < 3; bit++) {
    _Pragma("GCC unroll 4")
    for (int count = 0; count < 8; count += 2 << bit)
      nodes[count] = choose(bits[bit], nodes[count + (1 << bit)], nodes[count]);
  }
  return choose(twos.twos & high.twos, nodes[8], nodes[0]);
}

/* Marks as open every cell that could live, for a later look-up. Most rules worth a search have no
 * birth from one cell. */
static inline SureAndOpen next_by_nearness(bool has_b1, const ShiftedWords rows[3]) {
  Sum above = sum_of(rows[0].west, rows[0].own, rows[0].east);
  Sum level = sum_of(rows[1].west, rows[1].own, rows[1].east);
  Sum below = sum_of(rows[2].west, rows[2].own, rows[2].east);
  Sum low = sum_of(above.ones, level.ones, below.ones);
  uint64_t crowded = above.twos | level.twos | below.twos | low.twos;
  return (SureAndOpen){0, crowded | (has_b1 ? low.ones : rows[1].own)};
}

/* The neighbourhood comes out mirrored, which is the same transition in both families. */
static inline unsigned neighbourhood_at(const ShiftedWords rows[3], int bit) {
  if (bit < 62)
    return (unsigned)((rows[0].west >> bit & 7) << 6 | (rows[1].west >> bit & 7) << 3 |
                      (rows[2].west >> bit & 7));
  bit -= 2;
  return (unsigned)((rows[0].east >> bit & 7) << 6 | (rows[1].east >> bit & 7) << 3 |
                    (rows[2].east >> bit & 7));
}

/* Gives the sure cells of the word whose first cell is `first`, and lists the open ones. */
static inline uint64_t step_word(const PartialRule *rule, SureAndOpen next,
                                 const ShiftedWords rows[3], OpenCell first, OpenCell **end) {
  const uint8_t *transition_of = rule->transitions->of;
  uint64_t sure = next[0];
  for (uint64_t open = next[1]; open != 0; open &= open - 1) {
    int bit = bits_first(open), transition = transition_of[neighbourhood_at(rows, bit)];
    unsigned decision = rule->decisions[transition];
    sure |= (uint64_t)(decision & ON) << bit;
    **end = (OpenCell){first.row, first.column + bit, transition};
    *end += decision / OPEN;
  }
  return sure;
}

__attribute__((always_inline)) static inline Extent
step_family(Family family, const PartialRule *rule, const ShapeStack *stack, const Shape *shape,
            SizeLimit limit, OpenCells *open_cells) {
  const uint8_t *of = rule->transitions->of;
  const bool has_b1 = rule->decisions[of[AT_N]] != OFF || rule->decisions[of[AT_NE]] != OFF;
  OpenCell *end = open_cells->items + open_cells->count;
  Extent extent = NO_EXTENT;
  const ptrdiff_t stride = shape->stride, to_next = (ptrdiff_t)shape_words(shape);
  for (int32_t word = 0; word < stride; word++) {
    uint64_t *at = shape_row(stack, shape, 0) + word;
    ShiftedWords rows[3] = {{0}};
    for (int32_t row = 0; row <= shape->rows + 1; row++, at += stride) {
      rows[0] = rows[1], rows[1] = rows[2], rows[2] = shifted_words_at(at + stride);
      SureAndOpen next =
          family == FAMILY_LIFELIKE ? next_by_counts(rule, rows) : next_by_nearness(has_b1, rows);
      uint64_t sure = step_word(rule, next, rows, (OpenCell){row, 64 * word, 0}, &end);
      at[to_next] = sure;
      if (sure == 0) continue;
      extent = extent_join(extent, (Extent){row, 64 * word + bits_first(sure), row,
                                            64 * word + bits_last(sure), bits_count(sure)});
      if (!extent_fits(extent, limit)) return extent;
    }
  }
  open_cells->count = (size_t)(end - open_cells->items);
  return extent;
}

Extent partial_rule_step(const PartialRule *rule, const ShapeStack *stack, const Shape *shape,
                         SizeLimit limit, OpenCells *open_cells) {
  if (rule->family == FAMILY_LIFELIKE)
    return step_family(FAMILY_LIFELIKE, rule, stack, shape, limit, open_cells);
  return step_family(FAMILY_ISOTROPIC, rule, stack, shape, limit, open_cells);
}
