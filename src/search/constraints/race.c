/* Nobody can tell beforehand whether the backtracker or a SAT solver is faster, and the gap can be
 * a thousandfold. So the backtracker has a head start, which it gets anew with each solution, and
 * when that is used up a solver races it. Each covers the whole problem, so the search ends when
 * either does. The one that suits the problem has the greater share of the cores; on one core they
 * take turns. */
#include "search/constraints/race.h"

#include "base/clock.h"
#include "search/constraints/encoding.h"

/* The first three count runs of the backtracker, which take a millisecond or two each. */
enum {
  LONG_HEAD_START = 256,
  SHORT_HEAD_START = 4,
  HEAD_START_WITHOUT_SOLVER = 2048,
  WAIT_MILLISECONDS = 20,
  LEAST_SOLVER_MEMORY = 64 << 20, /* its address space also holds its code */
};

/* Further copies of the solver join after this long, so that quick searches repeat exactly. */
static const double seconds_of_one_solver = 2;

/* What a run of the backtracker adds to a race's time. It is fixed for the same reason. */
static const double seconds_of_run = 0.001;

/* What setting up adds to a race's time, for each use of the rule. It too is fixed. */
static const double seconds_of_use = 2e-7;

/* The two methods */

static void run_backtracker(Race *race, int threads) {
  const uint8_t *values = backtracker_run(race->backtracker, threads);
  if (values) found_set_hold(&race->found, values, false);
  race->runs++;
  race->seconds += seconds_of_run;
  race->has_ended = !values && backtracker_has_ended(race->backtracker);
}

static bool prepare_formula(Race *race, Error *error) {
  Formula *formula = &race->formula;
  bool is_encoded =
      race->truths || (encode_problem(formula, &race->problem, race->implied, error) &&
                       (race->truths = budget_alloc((size_t)formula->variables + 1, error)));
  if (is_encoded && found_set_exclude(&race->found, formula, &race->excluded, error)) return true;
  formula_free(formula);
  budget_free(race->truths);
  race->truths = NULL;
  race->excluded = 0;
  return false;
}

/* The first solver may use half of the race's memory, and the others share the rest. They
 * start only if that is ample, since one that runs out ends the search. */
static bool start_solvers(Race *race, int wanted, Error *error) {
  enum { AMPLE_BYTES_PER_LITERAL = 128, AMPLE_MEMORY = 512 << 20 };
  Solvers *solvers = &race->solvers;
  if (solvers->count == 0) {
    if (!solvers_locate(solvers, error) || !prepare_formula(race, error)) return false;
    race->solvers_start = clock_seconds();
  } else if (clock_seconds() < race->solvers_start + seconds_of_one_solver) {
    return true;
  }
  size_t half = (size_t)((double)budget_available() * race->memory_share / 2);
  size_t ample = AMPLE_MEMORY + race->formula.literals.count * AMPLE_BYTES_PER_LITERAL;
  size_t others = (size_t)min64(min64(wanted, MOST_SOLVERS) - 1, (int64_t)(half / ample));
  if ((size_t)solvers->count > others) return true;
  size_t memory = solvers->count > 0 ? half / others : others > 0 ? half : 2 * half;
  return solvers_add(solvers, &race->formula,
                     memory > LEAST_SOLVER_MEMORY ? memory : LEAST_SOLVER_MEMORY, error);
}

static bool run_solvers(Race *race, int wanted, int milliseconds, Error *error) {
  Answer answer;
  double start = clock_seconds();
  if (!start_solvers(race, wanted, error) ||
      !solvers_wait(&race->solvers, &race->formula, milliseconds, &answer, race->truths, error))
    return false;
  race->seconds += clock_seconds() - start;
  race->has_ended = answer == ANSWER_UNSATISFIABLE;
  if (answer != ANSWER_SATISFIABLE) return true;
  for (Variable v = 0; v < race->problem.variables; v++) {
    Literal alive = encoding_alive(v);
    race->values[v] = alive > 0 ? race->truths[alive] : !race->truths[-alive];
  }
  found_set_hold(&race->found, race->values, true);
  race_rest(race);
  return true;
}

/* The choice between them */

static bool suits_backtracker(const Problem *problem) {
  return problem->is_narrow && !problem_is_dense(problem);
}

static bool is_decided(const Race *race) {
  return race->has_ended || race->found.holds != HOLDS_NONE;
}

static bool take_turns(Race *race, Error *error) {
  double start = clock_seconds();
  if (race->backtracker_time > 0) {
    run_backtracker(race, 1);
    race->backtracker_time -= clock_seconds() - start;
    return true;
  }
  solvers_pause(&race->solvers, false);
  if (!run_solvers(race, 1, WAIT_MILLISECONDS, error)) return false;
  double share = suits_backtracker(&race->problem) ? 2 : 0.125;
  race->backtracker_time += (clock_seconds() - start) * share;
  solvers_pause(&race->solvers, race->backtracker_time > 0);
  return true;
}

static bool run_both(Race *race, int threads, Error *error) {
  if (threads == 1) return take_turns(race, error);
  int few = (threads + 3) / 4;
  int solvers = suits_backtracker(&race->problem) ? few : threads - few;
  solvers_pause(&race->solvers, false);
  if (!run_solvers(race, solvers, 0, error)) return false;
  if (!is_decided(race)) run_backtracker(race, (int)max64(threads - race->solvers.count, 1));
  return true;
}

static bool look_further(Race *race, int threads, Error *error) {
  if (race->is_for_solver) return run_solvers(race, threads, WAIT_MILLISECONDS, error);
  bool is_suited = suits_backtracker(&race->problem);
  int64_t head_start = is_suited ? LONG_HEAD_START : SHORT_HEAD_START;
  bool is_late = race->runs >= head_start;
  bool can_race = is_late && found_set_is_complete(&race->found) &&
                  (race->solvers.count > 0 || race->expects_solver ||
                   (!is_suited && race->runs >= HEAD_START_WITHOUT_SOLVER));
  if (can_race) return run_both(race, threads, error);
  race_rest(race);
  /* On one thread at first, so that quick searches repeat exactly. */
  bool is_shared = race->runs >= LONG_HEAD_START;
  run_backtracker(race, is_shared ? threads : 1);
  return true;
}

bool race_work(Race *race, int threads, double memory_share, Pattern **found, Error *error) {
  *found = NULL;
  race->memory_share = memory_share;
  bool worked = (is_decided(race) || look_further(race, threads, error)) &&
                found_set_give(&race->found, found, error);
  if (*found) race->runs = 0;
  if (!worked || *found || race->has_ended) race_rest(race);
  return worked;
}

void race_pause(const Race *race) { solvers_pause(&race->solvers, true); }

void race_rest(Race *race) { solvers_stop(&race->solvers); }

/* Setting up */

bool race_prepare(Race *race, const Implied *implied, Error *error) {
  const Problem *problem = &race->problem;
  race->implied = implied;
  race->seconds = (double)problem->uses.count * seconds_of_use;
  race->has_ended = problem->is_contradictory;
  race->expects_solver = solvers_are_expected();
  return race->has_ended ||
         ((race->values = budget_alloc(problem->variables, error)) &&
          found_set_prepare(&race->found, problem, error) &&
          (race->is_for_solver || (race->backtracker = backtracker_new(problem, implied, error))));
}

void race_free(Race *race) {
  race_rest(race);
  backtracker_free(race->backtracker);
  formula_free(&race->formula);
  budget_free(race->truths);
  budget_free(race->values);
  found_set_free(&race->found);
  problem_free(&race->problem);
  memset(race, 0, sizeof *race);
}
