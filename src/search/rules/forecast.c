/* Life-like verdicts depend on counts alone, so adders apply them to a word of cells at once. Other
 * cells, and those that turn out to be open, are looked up one by one. */
#include "search/rules/forecast.h"

void ruling_init(Ruling *ruling, const Range *range) {
  ruling->family = range->family;
  ruling->transitions = transitions_of(range->family);
  for (int t = 0; t < ruling->transitions->count; t++)
    ruling_set(ruling, t,
               range->min & transition_bit(t)   ? ON
               : range->max & transition_bit(t) ? OPEN
                                                : OFF);
}

/* A word of cells, and the words of their neighbours to either side. */
typedef struct {
  uint64_t west, own, east;
} Strip;

static inline Strip strip_at(const uint64_t *word) {
  return (Strip){word[0] << 1 | word[-1] >> 63, word[0], word[0] >> 1 | word[1] << 63};
}

typedef struct {
  uint64_t ones, twos;
} Sum;

static inline Sum sum_of(uint64_t a, uint64_t b, uint64_t c) {
  return (Sum){a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

static inline Outlook choose(uint64_t mask, Outlook if_set, Outlook if_clear) {
  return if_clear ^ ((if_set ^ if_clear) & mask);
}

static inline Outlook outlook_by_counts(const Ruling *ruling, const Strip rows[3]) {
  Sum above = sum_of(rows[0].west, rows[0].own, rows[0].east);
  Sum beside = sum_of(rows[1].west, 0, rows[1].east);
  Sum below = sum_of(rows[2].west, rows[2].own, rows[2].east);
  Sum low = sum_of(above.ones, beside.ones, below.ones);
  Sum high = sum_of(above.twos, beside.twos, below.twos);
  Sum twos = sum_of(low.twos, high.ones, 0);
  const uint64_t bits[3] = {low.ones, twos.ones, twos.twos ^ high.twos};
  Outlook nodes[FIRST_SURVIVAL];
  _Pragma("GCC unroll 9") for (int count = 0; count < FIRST_SURVIVAL; count++) nodes[count] =
      choose(rows[1].own, ruling->outlooks[FIRST_SURVIVAL + count], ruling->outlooks[count]);
  _Pragma("GCC unroll 3") for (int bit = 0; bit < 3; bit++)
      _Pragma("GCC unroll 4") for (int count = 0; count < 8; count += 2 << bit) nodes[count] =
          choose(bits[bit], nodes[count + (1 << bit)], nodes[count]);
  return choose(twos.twos & high.twos, nodes[8], nodes[0]);
}

/* Open are all cells that could live. Most rules worth a search have no birth from one cell. */
static inline Outlook outlook_by_nearness(bool has_b1, const Strip rows[3]) {
  Sum above = sum_of(rows[0].west, rows[0].own, rows[0].east);
  Sum level = sum_of(rows[1].west, rows[1].own, rows[1].east);
  Sum below = sum_of(rows[2].west, rows[2].own, rows[2].east);
  Sum low = sum_of(above.ones, level.ones, below.ones);
  uint64_t crowded = above.twos | level.twos | below.twos | low.twos;
  return (Outlook){0, crowded | (has_b1 ? low.ones : rows[1].own)};
}

/* It comes out mirrored, which no family minds. */
static inline unsigned neighbourhood_at(const Strip rows[3], int bit) {
  if (bit < 62)
    return (unsigned)((rows[0].west >> bit & 7) << 6 | (rows[1].west >> bit & 7) << 3 |
                      (rows[2].west >> bit & 7));
  bit -= 2;
  return (unsigned)((rows[0].east >> bit & 7) << 6 | (rows[1].east >> bit & 7) << 3 |
                    (rows[2].east >> bit & 7));
}

/* Gives the sure cells of the word whose first cell is `first`, and lists those that wait. */
static inline uint64_t sort_word(const Ruling *ruling, Outlook outlook, const Strip rows[3],
                                 Waiter first, Waiter **end) {
  const uint8_t *transition_of = ruling->transitions->of;
  uint64_t sure = outlook[0];
  for (uint64_t open = outlook[1]; open != 0; open &= open - 1) {
    int bit = bits_first(open), transition = transition_of[neighbourhood_at(rows, bit)];
    unsigned verdict = ruling->verdicts[transition];
    sure |= (uint64_t)(verdict & ON) << bit;
    **end = (Waiter){first.row, first.column + bit, transition};
    *end += verdict / OPEN;
  }
  return sure;
}

__attribute__((always_inline)) static inline Extent forecast_as(Family family, const Ruling *ruling,
                                                                const ShapeStack *stack,
                                                                const Shape *shape, Room room,
                                                                Waiters *waiters) {
  const uint8_t *of = ruling->transitions->of;
  const bool has_b1 = ruling->verdicts[of[AT_N]] != OFF || ruling->verdicts[of[AT_NE]] != OFF;
  Waiter *end = waiters->items + waiters->count;
  Extent extent = NO_EXTENT;
  const ptrdiff_t stride = shape->stride, to_next = (ptrdiff_t)shape_words(shape);
  for (int32_t word = 0; word < stride; word++) {
    uint64_t *at = shape_row(stack, shape, 0) + word;
    Strip rows[3] = {{0}};
    for (int32_t row = 0; row <= shape->rows + 1; row++, at += stride) {
      rows[0] = rows[1], rows[1] = rows[2], rows[2] = strip_at(at + stride);
      Outlook outlook = family == FAMILY_LIFELIKE ? outlook_by_counts(ruling, rows)
                                                  : outlook_by_nearness(has_b1, rows);
      uint64_t sure = sort_word(ruling, outlook, rows, (Waiter){row, 64 * word, 0}, &end);
      at[to_next] = sure;
      if (sure == 0) continue;
      extent = extent_join(extent, (Extent){row, 64 * word + bits_first(sure), row,
                                            64 * word + bits_last(sure), bits_count(sure)});
      if (!extent_fits(extent, room)) return extent;
    }
  }
  waiters->count = (size_t)(end - waiters->items);
  return extent;
}

Extent forecast(const Ruling *ruling, const ShapeStack *stack, const Shape *shape, Room room,
                Waiters *waiters) {
  if (ruling->family == FAMILY_LIFELIKE)
    return forecast_as(FAMILY_LIFELIKE, ruling, stack, shape, room, waiters);
  return forecast_as(FAMILY_ISOTROPIC, ruling, stack, shape, room, waiters);
}
