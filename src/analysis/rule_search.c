/* A depth-first walk of the tree of evolutions.
 *
 * In each generation most cells follow transitions that have been decided. The rest are sorted by
 * the transition that they wait for, and the walk branches on each of those in turn. So it never
 * branches on a transition that the pattern does not use, and each leaf stands for all the rules
 * that agree with its decisions. A branch is cut as soon as the cells that it is sure of break a
 * limit, and in the last generation as soon as they cannot become the target.
 *
 * The stacks are explicit, so that the walk can stop at a discovery and go on from there. */
#include "analysis/rule_search.h"

#include "analysis/cells.h"
#include "engine/interrupt.h"

enum { OFF, ON, OPEN };

/* Cells in `bits` of the search: rows of `stride` words, with a dead column on either side and two
 * dead rows above and below, so that every neighbourhood can be read without a test. */
typedef struct {
  size_t first_word;
  int32_t rows, columns, stride, population;
  Point corner;
} Shape;

typedef struct {
  int32_t top, left, bottom, right, population;
} Extent;

#define NO_EXTENT ((Extent){INT32_MAX, INT32_MAX, -1, -1, 0})

/* A cell of the next generation, in the rows and bits of the shape before it. */
typedef struct {
  int32_t row, column, transition;
} Waiter;

/* An open transition that a generation uses, and the cells that wait for it. */
typedef struct {
  int transition;
  Extent waiting;
  Extent before;  /* the cells that were sure when it came to be decided */
  int32_t behind; /* the cells that wait for the later questions of this generation */
} Question;

/* One generation, and what is known of the next. */
typedef struct {
  Shape shape;
  size_t sure_word; /* where the sure cells of the next begin, laid out as the shape is */
  size_t first_waiter, end_waiter, first_question, end_question;
} Frame;

struct RuleSearch {
  RuleQuery query;
  const Transitions *transitions;
  uint8_t verdicts[MAX_TRANSITIONS];
  Shape target;
  ARRAY(uint64_t) bits;
  ARRAY(Frame) frames;
  ARRAY(Waiter) waiters;
  Question questions[MAX_TRANSITIONS];
  size_t answered; /* questions on the present path */
  Extent sure;     /* of the generation being made */
  size_t split_depth;
  bool retreating;
};

static Extent extent_join(Extent a, Extent b) {
  return (Extent){a.top < b.top ? a.top : b.top, a.left < b.left ? a.left : b.left,
                  a.bottom > b.bottom ? a.bottom : b.bottom, a.right > b.right ? a.right : b.right,
                  a.population + b.population};
}

static Frame *top_frame(const RuleSearch *search) {
  return &search->frames.items[search->frames.count - 1];
}

/* Shapes */

static size_t shape_words(const Shape *shape) {
  return (size_t)(shape->rows + 4) * (size_t)shape->stride + 1;
}

static uint64_t *shape_row(const RuleSearch *search, const Shape *shape, size_t first_word,
                           int32_t row) {
  return search->bits.items + first_word + (ptrdiff_t)(row + 2) * shape->stride;
}

/* Adds a dead shape, and room for the sure cells that follow from it. */
static bool add_shape(RuleSearch *search, Shape *shape, Error *error) {
  shape->stride = (shape->columns + 2 + 63) / 64;
  shape->first_word = search->bits.count;
  if (!array_reserve(&search->bits, 2 * shape_words(shape), error)) return false;
  memset(search->bits.items + shape->first_word, 0, 2 * shape_words(shape) * sizeof(uint64_t));
  search->bits.count += 2 * shape_words(shape);
  return true;
}

static bool same_shape(const RuleSearch *search, const Shape *a, const Shape *b) {
  return a->population == b->population && a->rows == b->rows && a->columns == b->columns &&
         memcmp(search->bits.items + a->first_word, search->bits.items + b->first_word,
                shape_words(a) * sizeof(uint64_t)) == 0;
}

static bool shape_of_pattern(RuleSearch *search, const Pattern *pattern, Shape *shape,
                             Error *error) {
  Box box = pattern_population(pattern) > 0 ? pattern_bounds(pattern) : box_at(0, 0, 0, 0);
  *shape = (Shape){0,
                   (int32_t)box_rows(box),
                   (int32_t)box_columns(box),
                   0,
                   (int32_t)pattern_population(pattern),
                   {box.top, box.left}};
  Cells cells = {0};
  bool done = add_shape(search, shape, error) && cells_of_pattern(&cells, pattern, error);
  for (size_t i = 0; done && i < cells.count; i++)
    bits_set(shape_row(search, shape, shape->first_word, (int32_t)(cells.items[i].row - box.top)),
             cells.items[i].column - box.left + 1, true);
  array_free(&cells);
  return done;
}

/* Sorting the cells of the next generation */

/* The three rows around a word, each as the 66 bits from the one before it. */
typedef struct {
  uint64_t low[3], high[3];
} Strip;

static uint64_t read_strip(const uint64_t *word, ptrdiff_t stride, Strip *strip) {
  uint64_t near = 0;
  for (int i = 0; i < 3; i++) {
    const uint64_t *at = word + (i - 1) * stride;
    strip->low[i] = at[0] << 1 | at[-1] >> 63;
    strip->high[i] = at[0] >> 1 | at[1] << 63;
    near |= strip->low[i] | at[0] | strip->high[i];
  }
  return near;
}

/* It comes out mirrored, which no family minds. */
static unsigned neighbourhood_in(const Strip *strip, int bit) {
  const uint64_t *rows = bit < 32 ? strip->low : strip->high;
  int shift = bit < 32 ? bit : bit - 2;
  return (unsigned)((rows[0] >> shift & 7) << 6 | (rows[1] >> shift & 7) << 3 |
                    (rows[2] >> shift & 7));
}

/* Sets the sure cells of one word of the frame, and lists those that wait. */
static void sort_word(RuleSearch *search, const Frame *frame, int32_t row, int32_t word) {
  const Shape *shape = &frame->shape;
  const uint8_t *transition_of = search->transitions->of;
  Waiter *waiter = search->waiters.items + search->waiters.count;
  Strip strip;
  uint64_t sure = 0, near = read_strip(shape_row(search, shape, shape->first_word, row) + word,
                                       shape->stride, &strip);
  for (; near != 0; near &= near - 1) {
    int bit = bits_first(near), transition = transition_of[neighbourhood_in(&strip, bit)];
    unsigned verdict = search->verdicts[transition];
    sure |= (uint64_t)(verdict & ON) << bit;
    *waiter = (Waiter){row + 1, 64 * word + bit, transition};
    waiter += verdict / OPEN;
  }
  search->waiters.count = (size_t)(waiter - search->waiters.items);
  shape_row(search, shape, frame->sure_word, row)[word] = sure;
  if (sure != 0)
    search->sure =
        extent_join(search->sure, (Extent){row + 1, 64 * word + bits_first(sure), row + 1,
                                           64 * word + bits_last(sure), bits_count(sure)});
}

static void pose_questions(RuleSearch *search, Frame *frame) {
  Question *questions = search->questions;
  uint8_t asked_at[MAX_TRANSITIONS];
  TransitionSet asked = 0;
  frame->first_question = frame->end_question = search->answered;
  for (size_t i = frame->first_waiter; i < frame->end_waiter; i++) {
    Waiter waiter = search->waiters.items[i];
    if (!(asked & transition_bit(waiter.transition))) {
      asked |= transition_bit(waiter.transition);
      asked_at[waiter.transition] = (uint8_t)frame->end_question;
      questions[frame->end_question++] =
          (Question){.transition = waiter.transition, .waiting = NO_EXTENT};
    }
    Extent *waiting = &questions[asked_at[waiter.transition]].waiting;
    *waiting =
        extent_join(*waiting, (Extent){waiter.row, waiter.column, waiter.row, waiter.column, 1});
  }
  int32_t behind = 0;
  for (size_t i = frame->end_question; i-- > frame->first_question;
       behind += questions[i].waiting.population)
    questions[i].behind = behind;
}

/* Whether the generation being made, with these cells and up to `more` others, can still serve. */
static bool is_viable(const RuleSearch *search, Extent cells, int32_t more) {
  const Limits *limits = &search->query.limits;
  const Shape *target = &search->target;
  if (cells.population == 0) return more > 0 || target->population == 0;
  int32_t rows = cells.bottom - cells.top + 1, columns = cells.right - cells.left + 1;
  if ((int64_t)search->frames.count < limits->generations)
    return cells.population <= limits->population && rows <= limits->size &&
           columns <= limits->size;
  return cells.population <= target->population && cells.population + more >= target->population &&
         rows <= target->rows && columns <= target->columns;
}

/* The shape is the last one added. */
static bool push_frame(RuleSearch *search, const Shape *shape, Error *error) {
  if (!array_reserve(&search->waiters, 9 * (size_t)shape->population + 1, error) ||
      !array_reserve(&search->frames, 1, error))
    return false;
  Frame *frame = &search->frames.items[search->frames.count++];
  *frame = (Frame){.shape = *shape,
                   .sure_word = shape->first_word + shape_words(shape),
                   .first_waiter = search->waiters.count};
  search->sure = NO_EXTENT;
  for (int32_t row = -1; row <= shape->rows; row++)
    for (int32_t word = 0; word < shape->stride; word++) sort_word(search, frame, row, word);
  frame->end_waiter = search->waiters.count;
  pose_questions(search, frame);
  search->retreating =
      !is_viable(search, search->sure, (int32_t)(frame->end_waiter - frame->first_waiter));
  return true;
}

/* The walk */

static Range decided_range(const RuleSearch *search) {
  Range range = search->query.rules;
  for (size_t i = 0; i < search->answered; i++) {
    int transition = search->questions[i].transition;
    if (search->verdicts[transition] == ON)
      range.min |= transition_bit(transition);
    else
      range.max &= ~transition_bit(transition);
  }
  return range;
}

/* Subtrees at the split depth, and discoveries above it, go to parts by a hash of their path. */
static bool is_in_part(const RuleSearch *search) {
  if (search->query.parts == 1) return true;
  TransitionSet on = decided_range(search).min;
  return bits_mix_pair((uint64_t)(on >> 64), (uint64_t)on) % (uint64_t)search->query.parts ==
         (uint64_t)search->query.part;
}

/* Decides the last question on the path. */
static void answer(RuleSearch *search, uint8_t verdict) {
  const Question *question = &search->questions[search->answered - 1];
  search->verdicts[question->transition] = verdict;
  search->sure =
      verdict == ON ? extent_join(question->before, question->waiting) : question->before;
  search->retreating = !is_viable(search, search->sure, question->behind) ||
                       (search->answered == search->split_depth && !is_in_part(search));
}

/* Goes back to the last question that has had only its first answer. False if there is none. */
static bool retreat(RuleSearch *search) {
  for (; search->answered > 0; search->answered--) {
    uint8_t *verdict = &search->verdicts[search->questions[search->answered - 1].transition];
    if (*verdict == OFF) break;
    *verdict = OPEN;
  }
  if (search->answered == 0) return false;
  while (top_frame(search)->first_question >= search->answered) search->frames.count--;
  answer(search, ON);
  return true;
}

/* Builds the generation after the top frame, all of whose questions are answered. */
static bool make_successor(RuleSearch *search, Shape *next, Error *error) {
  const Frame *frame = top_frame(search);
  const Shape *shape = &frame->shape;
  Extent cells = search->sure.population > 0 ? search->sure : (Extent){1, 1, 0, 0, 0};
  search->bits.count = frame->sure_word + shape_words(shape);
  search->waiters.count = frame->end_waiter;
  *next = (Shape){0,
                  cells.bottom - cells.top + 1,
                  cells.right - cells.left + 1,
                  0,
                  cells.population,
                  point_moved(shape->corner, (Point){cells.top - 1, cells.left - 1})};
  if (!add_shape(search, next, error)) return false;
  for (int32_t row = 0; row < next->rows; row++) {
    const uint64_t *from = shape_row(search, shape, frame->sure_word, cells.top - 1 + row);
    uint64_t *to = shape_row(search, next, next->first_word, row);
    for (int32_t word = 0; word < next->stride; word++)
      to[word] =
          bits_load(from, cells.left - 1 + 64 * word) & bits_mask(next->columns + 1 - 64 * word);
    to[0] &= ~UINT64_C(1);
  }
  for (size_t i = frame->first_waiter; i < frame->end_waiter; i++) {
    Waiter waiter = search->waiters.items[i];
    if (search->verdicts[waiter.transition] == ON)
      bits_set(shape_row(search, next, next->first_word, waiter.row - cells.top),
               waiter.column - cells.left + 1, true);
  }
  return true;
}

/* A cycle is noticed against the frame at the last power of two, which is soon enough. */
static bool is_dead_end(const RuleSearch *search, const Shape *next) {
  size_t age = search->frames.count, landmark = ((size_t)1 << bits_last(age)) - 1;
  return (int64_t)age == search->query.limits.generations ||
         same_shape(search, next, &search->frames.items[landmark].shape);
}

static bool advance(RuleSearch *search, Discovery *discovery, Error *error) {
  Shape next;
  if (!interrupt_check(error) || !make_successor(search, &next, error)) return false;
  bool arrived = same_shape(search, &next, &search->target);
  if (!arrived && !is_dead_end(search, &next)) return push_frame(search, &next, error);
  search->retreating = true;
  if (arrived && (search->answered >= search->split_depth || is_in_part(search))) {
    Point shift = {next.corner.row - search->target.corner.row,
                   next.corner.column - search->target.corner.column};
    *discovery = (Discovery){decided_range(search), (int64_t)search->frames.count,
                             next.population ? shift : (Point){0, 0}};
  }
  return true;
}

bool rule_search_next(RuleSearch *search, Discovery *discovery, Error *error) {
  for (discovery->period = 0; discovery->period == 0;) {
    if (search->retreating) {
      if (!retreat(search)) return true;
      if (!interrupt_check(error)) return false;
    } else if (search->answered < top_frame(search)->end_question) {
      search->questions[search->answered++].before = search->sure;
      answer(search, OFF);
    } else if (!advance(search, discovery, error)) {
      return false;
    }
  }
  return true;
}

/* Starting */

static bool fits(const Pattern *pattern, Limits limits) {
  Watch watch = watch_start(pattern, limits);
  return watch_check(&watch, pattern, pattern_population(pattern)) == LIMIT_NONE;
}

/* Deep enough for many subtrees in each part, yet above most of the work. */
static size_t choose_split_depth(const RuleQuery *query) {
  int doublings = bits_last((uint64_t)query->parts) + 1, freedom = range_freedom(&query->rules);
  return (size_t)min64(freedom / 8 + 5 + 2 * (int64_t)doublings, max64(1, freedom - 3));
}

static bool begin(RuleSearch *search, const RuleQuery *query, Error *error) {
  enum { LARGEST = 1 << 27 }; /* so that counts of cells fit 32 bits; no search gets near it */
  search->query = *query;
  search->query.limits.size = min64(query->limits.size, LARGEST);
  search->query.limits.population = min64(query->limits.population, LARGEST);
  search->transitions = transitions_of(query->rules.family);
  search->split_depth = choose_split_depth(query);
  for (int t = 0; t < search->transitions->count; t++)
    search->verdicts[t] = query->rules.min & transition_bit(t)   ? ON
                          : query->rules.max & transition_bit(t) ? OPEN
                                                                 : OFF;
  search->retreating = query->limits.generations == 0 ||
                       !fits(query->start, search->query.limits) ||
                       !fits(query->target, search->query.limits);
  Shape start;
  return search->retreating || (shape_of_pattern(search, query->target, &search->target, error) &&
                                shape_of_pattern(search, query->start, &start, error) &&
                                push_frame(search, &start, error));
}

RuleSearch *rule_search_new(const RuleQuery *query, Error *error) {
  RuleSearch *search = budget_calloc(sizeof *search, error);
  if (search && begin(search, query, error)) return search;
  rule_search_free(search);
  return NULL;
}

void rule_search_free(RuleSearch *search) {
  if (!search) return;
  array_free(&search->bits);
  array_free(&search->frames);
  array_free(&search->waiters);
  budget_free(search);
}
