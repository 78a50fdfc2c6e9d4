/* In a roomy box, both methods are slow to find a small pattern. So the race on the whole box
 * shares its time with a race for each shape of sub-box, which moves on to a larger sub-box
 * whenever it has given all that one holds. A proof pays little for that: the sub-boxes have proofs
 * of their own that are far shorter, and then all time goes to the whole box.
 *
 * Only the whole race gives solutions and ends the search. What a sub-box finds is handed to its
 * set of known solutions, so that nothing comes twice, and a sub-box can be dropped at any time.
 * The same holds for the scout of a narrow box, which can also show that there is nothing. */
#include "search/constraints/constraint_search.h"

#include "base/interrupt.h"
#include "search/constraints/race.h"
#include "search/constraints/scout.h"
#include "search/constraints/sub_boxes.h"

/* The time that each shape gets for a second of the whole race. */
static const double time_shares[SUB_BOX_SHAPES] = {
    [SUB_BOX_SQUARE] = 3, [SUB_BOX_WIDE] = 0.5, [SUB_BOX_TALL] = 0.5};

/* The fraction of the search's memory that the solvers of one sub-box get. */
static const double sub_box_memory_share = 1.0 / 16;

/* The scout's shares of time and of memory, measured in the same ways. */
static const double scout_time_share = 3, scout_memory_share = 1.0 / 4;

/* The whole race goes first for this long, which is all that a small problem needs. */
static const double seconds_before_sub_boxes = 0.002;

/* A race with solvers keeps its turn for this long, since it takes signals to pause them. */
static const double seconds_of_solver_turn = 0.02;

/* Sub-boxes grow faster while each takes less than so many times as long as the one before. Their
 * times would otherwise add up to more than the whole box takes. Shorter times than the second
 * number say nothing about growth. */
static const double least_growth = 3, least_telling_seconds = 0.02;

typedef struct {
  SubBoxes series;
  Race race; /* on the latest sub-box */
  bool is_active;
  double earlier_seconds;  /* of all its races before this one */
  double previous_seconds; /* of the last of those */
} SubSearch;

struct ConstraintSearch {
  Implied *implied;
  Race whole;
  SubSearch subs[SUB_BOX_SHAPES];
  Scout scout;
  SubSearch *in_turn; /* NULL for the whole race; the solvers of all others are paused */
  double turn_start;  /* by the time of that race */
};

/* Sub-boxes */

static void drop(SubSearch *sub) {
  race_free(&sub->race);
  sub->is_active = false;
}

static void drop_all(ConstraintSearch *search) {
  for (SubBoxShape shape = 0; shape < SUB_BOX_SHAPES; shape++)
    if (search->subs[shape].is_active) drop(&search->subs[shape]);
  scout_drop(&search->scout);
}

static bool start_next_sub_box(const ConstraintSearch *search, SubSearch *sub, Error *error) {
  double seconds = sub->race.seconds;
  bool grows_slowly =
      seconds >= least_telling_seconds && seconds < least_growth * sub->previous_seconds;
  sub->earlier_seconds += seconds;
  sub->previous_seconds = seconds;
  race_free(&sub->race);
  sub->is_active = sub_boxes_next(&sub->series, grows_slowly);
  sub->race.found.distinct = search->whole.found.distinct;
  return !sub->is_active ||
         (problem_of_sub_box(&sub->race.problem, &search->whole.problem, sub->series.box, error) &&
          race_prepare(&sub->race, search->implied, error));
}

/* Leaves what it finds with the whole race, which must hold no solution. */
static bool search_sub_box(ConstraintSearch *search, SubSearch *sub, MachineShare share,
                           Error *error) {
  Race *race = &sub->race, *whole = &search->whole;
  if (race->has_ended) return start_next_sub_box(search, sub, error);
  Pattern *found;
  if (!race_work(race, share.threads, sub_box_memory_share / share.memory_parts, &found, error))
    return false;
  if (!found) return true;
  pattern_free(found);
  sub_boxes_translate(&sub->series, &race->problem, race->found.values, whole->values);
  if (problem_part_holds(&whole->problem, whole->values))
    found_set_hold(&whole->found, whole->values, false);
  return true;
}

/* The scout */

static bool is_scout_due(const ConstraintSearch *search) {
  const Race *whole = &search->whole;
  double used = search->scout.seconds * (double)whole->problem.parts / scout_time_share;
  return search->scout.is_active && !whole->has_ended && whole->found.holds == HOLDS_NONE &&
         used < whole->seconds - seconds_before_sub_boxes;
}

/* If it lacks memory, the other searches go on without it. */
static bool send_scout(ConstraintSearch *search, MachineShare share, Error *error) {
  Race *whole = &search->whole;
  size_t bytes = (size_t)((double)budget_available() * scout_memory_share / share.memory_parts);
  ScoutResult result;
  if (!scout_work(&search->scout, &whole->problem, share.threads, bytes, whole->values, &result,
                  error)) {
    if (error->kind == ERROR_MEMORY) scout_drop(&search->scout);
    return error->kind == ERROR_MEMORY;
  }
  whole->has_ended = result == SCOUT_NO_SHIP;
  if (result == SCOUT_SOLUTION && problem_part_holds(&whole->problem, whole->values))
    found_set_hold(&whole->found, whole->values, false);
  return true;
}

/* Sharing the time */

static const Race *race_of(const ConstraintSearch *search, const SubSearch *sub) {
  return sub ? &sub->race : &search->whole;
}

/* The search that is furthest behind its share, or NULL for the whole race. Every part searches the
 * same sub-boxes, so the parts divide those shares among them. */
static SubSearch *next_in_turn(ConstraintSearch *search) {
  const Race *whole = &search->whole;
  if (whole->has_ended || whole->found.holds != HOLDS_NONE) return NULL;
  const Race *current = race_of(search, search->in_turn);
  if (current->solvers.count > 0 && current->seconds < search->turn_start + seconds_of_solver_turn)
    return search->in_turn;
  SubSearch *next = NULL;
  double least = whole->seconds - seconds_before_sub_boxes;
  for (SubBoxShape shape = 0; shape < SUB_BOX_SHAPES; shape++) {
    SubSearch *sub = &search->subs[shape];
    double seconds = sub->earlier_seconds + sub->race.seconds;
    double used = seconds * (double)whole->problem.parts / time_shares[shape];
    if (!sub->is_active || used >= least) continue;
    next = sub;
    least = used;
  }
  return next;
}

static double whole_memory_share(const ConstraintSearch *search) {
  double share = 1;
  for (SubBoxShape shape = 0; shape < SUB_BOX_SHAPES; shape++)
    if (search->subs[shape].is_active) share -= sub_box_memory_share;
  return share;
}

static bool take_turn(ConstraintSearch *search, MachineShare share, Pattern **found, Error *error) {
  /* A solution that the whole race cannot remember would come twice. */
  if (!found_set_is_complete(&search->whole.found)) drop_all(search);
  if (is_scout_due(search)) {
    race_pause(race_of(search, search->in_turn));
    return send_scout(search, share, error);
  }
  SubSearch *sub = next_in_turn(search);
  if (sub != search->in_turn) {
    race_pause(race_of(search, search->in_turn));
    search->in_turn = sub;
    search->turn_start = race_of(search, sub)->seconds;
  }
  if (!sub)
    return race_work(&search->whole, share.threads, whole_memory_share(search) / share.memory_parts,
                     found, error);
  if (search_sub_box(search, sub, share, error)) return true;
  /* A sub-box may lack memory or a solver where the whole race does not, and that race reports its
   * own failures. */
  if (error->kind == ERROR_INTERRUPTED) {
    race_free(&sub->race);
    sub->race.has_ended = true;
    return false;
  }
  drop(sub);
  return true;
}

bool constraint_search_work(ConstraintSearch *search, MachineShare share, Pattern **found,
                            Error *error) {
  *found = NULL;
  bool worked = interrupt_check(error) && take_turn(search, share, found, error);
  if (!worked || *found || search->whole.has_ended) constraint_search_rest(search);
  return worked;
}

void constraint_search_rest(ConstraintSearch *search) {
  race_rest(&search->whole);
  for (SubBoxShape shape = 0; shape < SUB_BOX_SHAPES; shape++) race_rest(&search->subs[shape].race);
}

bool constraint_search_has_ended(const ConstraintSearch *search) { return search->whole.has_ended; }

/* Setting up */

static bool prepare(ConstraintSearch *search, Error *error) {
  Race *whole = &search->whole;
  const Problem *problem = &whole->problem;
  if (problem->is_contradictory) return race_prepare(whole, NULL, error);
  bool has_sub_boxes = !whole->is_for_solver && !problem_is_dense(problem);
  for (SubBoxShape shape = 0; has_sub_boxes && shape < SUB_BOX_SHAPES; shape++) {
    SubSearch *sub = &search->subs[shape];
    sub->series = sub_boxes_start(problem, shape);
    sub->is_active = true;
    sub->race.has_ended = true; /* so that its first turn starts the first sub-box */
  }
  search->implied = implications_new(&problem->rule, error);
  return search->implied && race_prepare(whole, search->implied, error);
}

static ConstraintSearch *finish(ConstraintSearch *search, bool has_problem, Error *error) {
  if (has_problem && prepare(search, error)) return search;
  constraint_search_free(search);
  return NULL;
}

ConstraintSearch *constraint_search_repeats(const RepeatQuery *query, bool distinct, Error *error) {
  ConstraintSearch *search = budget_calloc(sizeof *search, error);
  if (!search) return NULL;
  search->whole.found.distinct = distinct;
  search->scout = scout_start(query);
  return finish(search, problem_of_repeats(&search->whole.problem, query, error), error);
}

ConstraintSearch *constraint_search_ancestors(const AncestorQuery *query, Error *error) {
  ConstraintSearch *search = budget_calloc(sizeof *search, error);
  if (!search) return NULL;
  search->whole.is_for_solver = true;
  return finish(search, problem_of_ancestors(&search->whole.problem, query, error), error);
}

void constraint_search_free(ConstraintSearch *search) {
  if (!search) return;
  drop_all(search);
  race_free(&search->whole);
  budget_free(search->implied);
  budget_free(search);
}
