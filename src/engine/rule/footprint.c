#include "engine/rule/footprint.h"

#include "base/array.h"
#include "base/intern.h"

typedef struct {
  const int8_t *weights;
  int radius;
  int16_t *factors; /* of the terms that are still to be listed, for columns from -radius - 1 */
  ARRAY(WeightRun) runs;
  ARRAY(SumTerm) terms;
  Footprint footprint;
} FootprintBuilder;

static int weight_at(const FootprintBuilder *builder, int64_t row, int64_t column) {
  int64_t radius = builder->radius;
  if (column < -radius || column > radius) return 0;
  return builder->weights[(row + radius) * (2 * radius + 1) + column + radius];
}

/* NULL outside the square. */
static int16_t *factor_at(const FootprintBuilder *builder, int64_t row, int64_t column) {
  int64_t radius = builder->radius;
  if (row > radius || column < -radius - 1 || column > radius) return NULL;
  return &builder->factors[(row + radius) * (2 * radius + 2) + column + radius + 1];
}

static bool list_runs(FootprintBuilder *builder, int row, Error *error) {
  for (int column = -builder->radius - 1, length = 0; column <= builder->radius; column++) {
    int weight = weight_at(builder, row, column), next = weight_at(builder, row, column + 1);
    *factor_at(builder, row, column) = (int16_t)(weight - next);
    *(weight < 0 ? &builder->footprint.least : &builder->footprint.most) += weight;
    length++;
    if (weight == next) continue;
    WeightRun run = {(int16_t)row, (int16_t)(column - length + 1), (int16_t)length,
                     (int16_t)weight};
    if (weight != 0 && !array_push(&builder->runs, run, error)) return false;
    length = 0;
  }
  return true;
}

static int line_length(const FootprintBuilder *builder, int row, int column, SumKind kind) {
  int factor = *factor_at(builder, row, column), length = 1;
  for (const int16_t *next;
       (next = factor_at(builder, row + length, column + length * sums_slope(kind))) &&
       *next == factor;)
    length++;
  return length;
}

static bool add_term(FootprintBuilder *builder, int row, int column, SumKind kind, int factor,
                     Error *error) {
  builder->footprint.kinds |= 1U << kind;
  SumTerm term = {(int16_t)row, (int16_t)column, (int16_t)kind, (int16_t)factor};
  return array_push(&builder->terms, term, error);
}

/* Takes the longest line of equal terms that begins here, or just this term if no line pays. */
static bool add_line(FootprintBuilder *builder, int row, int column, Error *error) {
  SumKind best = SUMS_OF_ROWS;
  int factor = *factor_at(builder, row, column), longest = 2;
  for (SumKind kind = SUMS_DOWN; kind < SUM_KINDS; kind++) {
    int length = line_length(builder, row, column, kind);
    if (length > longest) best = kind, longest = length;
  }
  if (best == SUMS_OF_ROWS) return add_term(builder, row, column, best, factor, error);
  int slope = sums_slope(best);
  for (int i = 0; i < longest; i++) *factor_at(builder, row + i, column + i * slope) = 0;
  return add_term(builder, row - 1, column - slope, best, -factor, error) &&
         add_term(builder, row + longest - 1, column + (longest - 1) * slope, best, factor, error);
}

static bool has_symmetry(const FootprintBuilder *builder, Orientation orientation) {
  for (Point at = {-builder->radius, 0}; at.row <= builder->radius; at.row++) {
    for (at.column = -builder->radius; at.column <= builder->radius; at.column++) {
      Point turned = point_turned(at, orientation);
      if (weight_at(builder, at.row, at.column) != weight_at(builder, turned.row, turned.column))
        return false;
    }
  }
  return true;
}

/* Orders the terms so that their factors are 1 and -1 in turn, if that can be done. */
static bool pair_terms(SumTerm *terms, size_t count) {
  size_t added = 0, taken = 0;
  for (size_t i = 0; i < count; i++) added += terms[i].factor == 1, taken += terms[i].factor == -1;
  if (added != taken || added + taken != count) return false;
  for (size_t even = 0, odd = 1; even < count; even += 2) {
    if (terms[even].factor == 1) continue;
    while (terms[odd].factor == -1) odd += 2;
    SumTerm swapped = terms[even];
    terms[even] = terms[odd];
    terms[odd] = swapped;
  }
  return true;
}

static const Footprint *build(FootprintBuilder *builder, Error *error) {
  int radius = builder->radius;
  for (int row = -radius; row <= radius; row++)
    if (!list_runs(builder, row, error)) return NULL;
  for (int row = -radius; row <= radius; row++)
    for (int column = -radius - 1; column <= radius; column++)
      if (*factor_at(builder, row, column) != 0 && !add_line(builder, row, column, error))
        return NULL;
  Footprint *footprint = &builder->footprint;
  for (Orientation o = 0; o < ORIENTATIONS; o++)
    footprint->symmetries |= (uint16_t)(has_symmetry(builder, o) << o);
  footprint->is_paired = pair_terms(builder->terms.items, builder->terms.count);
  footprint->run_count = builder->runs.count;
  footprint->term_count = builder->terms.count;
  bool done = builder->runs.count == 0 ||
              ((footprint->runs =
                    intern(builder->runs.items, builder->runs.count * sizeof(WeightRun), error)) &&
               (footprint->terms =
                    intern(builder->terms.items, builder->terms.count * sizeof(SumTerm), error)));
  return done ? intern(footprint, sizeof *footprint, error) : NULL;
}

const Footprint *footprint_intern(const int8_t *weights, int radius, Error *error) {
  size_t side = 2 * (size_t)radius + 1;
  FootprintBuilder builder = {weights, radius,
                              .factors = budget_alloc(side * (side + 1) * sizeof(int16_t), error)};
  const Footprint *footprint = builder.factors ? build(&builder, error) : NULL;
  budget_free(builder.factors);
  array_free(&builder.runs);
  array_free(&builder.terms);
  return footprint;
}

/* The most that a cell can count if all the counted cells lie on one side of it, and at least this
 * far away. */
static int64_t most_from(const Footprint *footprint, int64_t distance) {
  int64_t above = 0, below = 0, left = 0, right = 0;
  for (size_t i = 0; i < footprint->run_count; i++) {
    WeightRun run = footprint->runs[i];
    int64_t weight = max64(run.weight, 0), end = run.column + run.length;
    above += run.row <= -distance ? weight * run.length : 0;
    below += run.row >= distance ? weight * run.length : 0;
    left += weight * max64(0, min64(end, 1 - distance) - run.column);
    right += weight * max64(0, end - max64(run.column, distance));
  }
  return max64(max64(above, below), max64(left, right));
}

int footprint_reach(const Footprint *footprint, int radius, int64_t least) {
  int near = 0, far = radius;
  while (near < far) {
    int middle = (near + far + 1) / 2;
    if (most_from(footprint, middle) >= least)
      near = middle;
    else
      far = middle - 1;
  }
  return near;
}
