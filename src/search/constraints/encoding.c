#include "search/constraints/encoding.h"

#include "base/interrupt.h"

#include <limits.h>

/* The rule. A ban is knowledge of a use that is a conflict, and is none without any one of its
 * places. Each ban is a clause, unless the others already rule out all that it does. */

typedef struct {
  uint16_t places, alive; /* sets of places */
} Ban;

typedef ARRAY(Ban) Bans;

static uint32_t knowledge_of_ban(Ban ban) {
  uint32_t knowledge = 0;
  for (unsigned rest = ban.places; rest; rest &= rest - 1)
    knowledge += knowledge_of(bits_first(rest), ban.alive >> bits_first(rest) & 1);
  return knowledge;
}

/* Whether the ban, on top of other knowledge, is a conflict that needs each of its places. */
static bool is_least_conflict(const Implied *implied, uint32_t knowledge, Ban ban) {
  knowledge += knowledge_of_ban(ban);
  if (implied[knowledge] != IMPLIED_CONFLICT) return false;
  for (unsigned rest = ban.places; rest; rest &= rest - 1) {
    int place = bits_first(rest);
    if (implied[knowledge - knowledge_of(place, ban.alive >> place & 1)] == IMPLIED_CONFLICT)
      return false;
  }
  return true;
}

/* The bans on the places that are not constants, which give this knowledge. */
static bool list_bans(Bans *bans, const Implied *implied, uint32_t knowledge, unsigned unknown,
                      Error *error) {
  for (unsigned places = unknown;; places = (places - 1) & unknown) {
    for (unsigned alive = places;; alive = (alive - 1) & places) {
      Ban ban = {(uint16_t)places, (uint16_t)alive};
      if (is_least_conflict(implied, knowledge, ban) && !array_push(bans, ban, error)) return false;
      if (alive == 0) break;
    }
    if (places == 0) return true;
  }
}

/* Adds to the counts of all values of the unknown places that a ban rules out. Returns the least of
 * those counts. */
static int count_ruled_out(int counts[1 << PLACES], Ban ban, unsigned unknown, int amount) {
  int least = INT_MAX;
  for (unsigned free = unknown & ~ban.places, rest = free;; rest = (rest - 1) & free) {
    least = (int)min64(least, counts[ban.alive | rest] += amount);
    if (rest == 0) return least;
  }
}

/* Of the bans from `start` on, drops those that rule out nothing new, the longest first. */
static void drop_needless_bans(Bans *bans, size_t start, unsigned unknown) {
  int counts[1 << PLACES] = {0};
  for (size_t i = start; i < bans->count; i++) count_ruled_out(counts, bans->items[i], unknown, 1);
  for (int length = PLACES; length > 0; length--)
    for (size_t i = bans->count; i-- > start;) {
      Ban ban = bans->items[i];
      if (bits_count(ban.places) != length || count_ruled_out(counts, ban, unknown, 0) < 2)
        continue;
      count_ruled_out(counts, ban, unknown, -1);
      bans->items[i] = bans->items[--bans->count];
    }
}

/* The bans of the uses, which are worked out once for all with the same constants. */
typedef struct {
  Bans bans;
  struct BanList {
    uint32_t start, end, literals;
    bool is_known;
  } * lists; /* by the knowledge of the constants */
} BanCache;

/* Works out the bans of all uses, and counts their literals. */
static bool fill_cache(BanCache *cache, const Problem *problem, const Implied *implied,
                       double *literals, Error *error) {
  cache->lists = budget_calloc(sizeof *cache->lists * 2 * KNOWLEDGE_STATES, error);
  if (!cache->lists || !array_reserve(&cache->bans, NEIGHBOURHOODS, error)) return false;
  for (size_t i = 0; i < problem->uses.count; i++) {
    const RuleUse *use = &problem->uses.items[i];
    uint32_t knowledge = knowledge_at_first(use);
    struct BanList *list = &cache->lists[knowledge];
    if (!list->is_known) {
      unsigned unknown = 0;
      for (int place = 0; place < PLACES; place++)
        if (use->places[place] >= FIRST_VARIABLE) unknown |= 1U << place;
      *list = (struct BanList){.start = (uint32_t)cache->bans.count, .is_known = true};
      if (!list_bans(&cache->bans, implied, knowledge, unknown, error)) return false;
      drop_needless_bans(&cache->bans, list->start, unknown);
      list->end = (uint32_t)cache->bans.count;
      for (uint32_t b = list->start; b < list->end; b++)
        list->literals += (uint32_t)bits_count(cache->bans.items[b].places) + 1;
    }
    *literals += list->literals;
    if (!interrupt_check(error)) return false;
  }
  return true;
}

static void encode_use(Formula *formula, const RuleUse *use, const BanCache *cache) {
  struct BanList list = cache->lists[knowledge_at_first(use)];
  for (uint32_t i = list.start; i < list.end; i++) {
    Ban ban = cache->bans.items[i];
    for (unsigned rest = ban.places; rest; rest &= rest - 1) {
      Literal alive = encoding_alive(use->places[bits_first(rest)]);
      formula_add(formula, ban.alive >> bits_first(rest) & 1 ? -alive : alive);
    }
    formula_add(formula, 0);
  }
}

/* The population. A tree of counters halves the box again and again, so that a solver can learn how
 * many cells fit into a compact region. */

/* Has a literal for each n from `least` to `most`, which implies that n or more cells count. Lower
 * numbers are needed for the bound to be reached at all, and higher ones make no difference. */
typedef struct {
  int64_t least, most;
  Literal first;
} Counter;

/* That at least `count` cells of the first generation are alive, or with a `sign` of -1, dead. */
typedef struct {
  const Problem *problem;
  int64_t count;
  Literal sign;
} Bound;

static Literal reaches(Counter counter, int64_t n) {
  if (n < counter.least) return LITERAL_TRUE;
  return n > counter.most ? LITERAL_FALSE : counter.first + (Literal)(n - counter.least);
}

static Counter encode_counter(Formula *formula, Bound bound, Box box) {
  int64_t cells = box_rows(box) * box_columns(box);
  int64_t needed = bound.count - (problem_area(bound.problem) - cells);
  Counter sum = {max64(needed, 1), min64(cells, bound.count), LITERAL_FALSE};
  if (formula->has_failed) return sum;
  if (cells == 1) {
    sum.first =
        bound.sign * encoding_alive(problem_cell(bound.problem, 0, (Point){box.top, box.left}));
  } else {
    Box one = box, other = box;
    if (box_rows(box) > box_columns(box))
      other.top = (one.bottom = box.top + box_rows(box) / 2 - 1) + 1;
    else
      other.left = (one.right = box.left + box_columns(box) / 2 - 1) + 1;
    Counter a = encode_counter(formula, bound, one), b = encode_counter(formula, bound, other);
    sum.first = formula_new_variables(formula, sum.most - sum.least + 1);
    for (int64_t n = sum.least; n <= sum.most && !formula->has_failed; n++) {
      formula_add_clause(formula, -reaches(sum, n), reaches(sum, n - 1), LITERAL_FALSE);
      for (int64_t i = max64(a.least, n - b.most); i <= min64(a.most + 1, n); i++)
        formula_add_clause(formula, -reaches(sum, n), reaches(a, i), reaches(b, n + 1 - i));
    }
  }
  if (needed > 0) formula_add_clause(formula, reaches(sum, needed), LITERAL_FALSE, LITERAL_FALSE);
  return sum;
}

/* Roughly the literals of its counters. */
static double size_of_bound(Bound bound) {
  int64_t area = problem_area(bound.problem);
  return bound.count > 0 ? 8.0 * (double)area * (double)min64(bound.count, area - bound.count + 1)
                         : 0;
}

static void encode_early_repeat(Formula *formula, const Problem *problem, EarlyRepeat repeat) {
  Box box = problem_compared_box(problem, repeat);
  Literal first = formula->variables + 1;
  for (Point at = {box.top, 0}; at.row <= box.bottom; at.row++)
    for (at.column = box.left; at.column <= box.right; at.column++) {
      Literal before = encoding_alive(problem_cell(problem, 0, at));
      Literal after = encoding_alive(problem_repeated_cell(problem, repeat, at));
      Literal differs = formula_new_variables(formula, 1);
      formula_add_clause(formula, -differs, before, after);
      formula_add_clause(formula, -differs, -before, -after);
    }
  for (Literal differs = first; differs <= formula->variables; differs++)
    formula_add(formula, differs);
  formula_add(formula, 0);
}

/* The part. `ranks[n]` says that n or more of the variables so far are alive, and a literal for
 * each remainder follows from the variable at which a rank is reached. */
static void encode_part(Formula *formula, const Problem *problem) {
  Literal firsts = formula_new_variables(formula, PART_MODULUS);
  Literal seconds = formula_new_variables(formula, PART_MODULUS);
  Literal ranks[PART_SECOND_RANK + 1] = {LITERAL_TRUE};
  for (int n = 1; n <= PART_SECOND_RANK; n++) ranks[n] = LITERAL_FALSE;
  for (Variable v = FIRST_VARIABLE; v <= problem->variables && !formula->has_failed; v++)
    for (int n = PART_SECOND_RANK; n > 0; n--) {
      Literal before = ranks[n], after = LITERAL_TRUE;
      if (v < problem->variables) {
        after = ranks[n] = formula_new_variables(formula, 1);
        formula_add_clause(formula, after, -before, LITERAL_FALSE);
        formula_add_clause(formula, after, -ranks[n - 1], -encoding_alive(v));
        formula_add_clause(formula, -after, before, encoding_alive(v));
        formula_add_clause(formula, -after, before, ranks[n - 1]);
      }
      Literal remainder = (Literal)(v % PART_MODULUS);
      if (n == PART_FIRST_RANK) formula_add_clause(formula, before, -after, firsts + remainder);
      if (n == PART_SECOND_RANK) formula_add_clause(formula, before, -after, seconds + remainder);
    }
  for (Literal i = 0; i < PART_MODULUS; i++)
    for (Literal j = 0; j < PART_MODULUS; j++)
      if (!problem_has_in_part(problem, (Variable)i, (Variable)j))
        formula_add_clause(formula, -(firsts + i), -(seconds + j), LITERAL_FALSE);
}

static bool check_size(double literals, Error *error) {
  enum { BYTES_PER_LITERAL = 32 }; /* in our list, in the text and in the solver */
  if (!budget_admits(literals * BYTES_PER_LITERAL, error)) return false;
  return literals < INT32_MAX ||
         error_set(error, ERROR_INVALID, "the problem is too large for a SAT solver");
}

bool encode_problem(Formula *formula, const Problem *problem, const Implied *implied,
                    Error *error) {
  enum { PART_LITERALS = 16 * PART_SECOND_RANK };
  Bound bounds[] = {{problem, problem->min_population, 1},
                    {problem, problem_area(problem) - problem->max_population, -1}};
  double literals = size_of_bound(bounds[0]) + size_of_bound(bounds[1]) +
                    (problem->parts > 1 ? (double)problem->variables * PART_LITERALS : 0);
  BanCache cache = {0};
  bool fits = fill_cache(&cache, problem, implied, &literals, error) && check_size(literals, error);
  formula->variables = (Literal)problem->variables - 1;
  for (size_t i = 0; fits && i < problem->uses.count && !formula->has_failed; i++)
    encode_use(formula, &problem->uses.items[i], &cache);
  array_free(&cache.bans);
  budget_free(cache.lists);
  if (!fits) return false;
  for (int i = 0; i < 2; i++)
    if (bounds[i].count > 0) encode_counter(formula, bounds[i], problem->box);
  for (size_t i = 0; i < problem->early_repeats.count && !formula->has_failed; i++)
    encode_early_repeat(formula, problem, problem->early_repeats.items[i]);
  if (problem->parts > 1) encode_part(formula, problem);
  return formula_check(formula, error);
}

void encode_exclusion(Formula *formula, const Problem *problem, const Variables *alive) {
  size_t next = 0;
  for (Variable v = CELL_ALIVE; v < problem->variables; v++) {
    bool lives = next < alive->count && alive->items[next] == v;
    next += lives;
    if (lives || problem->weights[v] > 0)
      formula_add(formula, lives ? -encoding_alive(v) : encoding_alive(v));
  }
  formula_add(formula, 0);
}
