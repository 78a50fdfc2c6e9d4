#include "search/constraints/solvers.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *named_solver(void) {
  const char *name = getenv("LIFE_SAT_SOLVER");
  return name && *name ? name : NULL;
}

static bool locate_usual(char path[PATH_MAX]) {
  return child_locate("cadical", path) || child_locate("cryptominisat5", path);
}

bool solvers_are_expected(void) { return named_solver() || locate_usual((char[PATH_MAX]){0}); }

bool solvers_locate(Solvers *solvers, Error *error) {
  const char *name = named_solver();
  if (name ? child_locate(name, solvers->path) : locate_usual(solvers->path)) return true;
  if (name)
    return error_set(error, ERROR_SYSTEM,
                     "LIFE_SAT_SOLVER is '%s', which is no program: name a SAT solver, or unset it "
                     "and install cadical",
                     error_excerpt(name, strlen(name)).text);
  return error_set(error, ERROR_SYSTEM,
                   "this search needs a SAT solver: install the package cadical or cryptominisat, "
                   "or name another program in LIFE_SAT_SOLVER");
}

/* Puts the solver's name before the message, and is false. */
static bool blame(const Solvers *solvers, Error *error) {
  error_prefix(error, "the SAT solver %s ",
               error_excerpt(solvers->path, strlen(solvers->path)).text);
  return false;
}

bool solvers_add(Solvers *solvers, const Formula *formula, size_t memory, Error *error) {
  int input = memfd_create("formula", MFD_CLOEXEC);
  if (input < 0)
    return error_set(error, ERROR_SYSTEM, "cannot make a file for the SAT solver: %s",
                     strerror(errno));
  Solver *solver = &solvers->running[solvers->count];
  *solver = (Solver){.reader.variables = formula->variables, .memory = memory};
  solver->reader.truths = budget_calloc((size_t)formula->variables + 1, error);
  bool started = solver->reader.truths && formula_write(formula, solvers->count, input, error);
  (void)lseek(input, 0, SEEK_SET);
  started = started && (child_start(&solver->child, solvers->path, input, memory, error) ||
                        blame(solvers, error));
  close(input);
  if (!started) budget_free(solver->reader.truths);
  solvers->count += started;
  return started;
}

/* Reads at most a megabyte, which is all that a pipe can hold, so that a flood cannot keep us. */
static bool read_streams(Solver *solver, Error *error) {
  char bytes[1 << 14];
  for (int round = 0; round < 64; round++) {
    size_t errors = child_read(&solver->child, CHILD_ERRORS, bytes, sizeof bytes);
    size_t room = sizeof solver->complaint - solver->complaint_length;
    size_t kept = errors < room ? errors : room;
    memcpy(solver->complaint + solver->complaint_length, bytes, kept);
    solver->complaint_length += kept;
    size_t output = child_read(&solver->child, CHILD_OUTPUT, bytes, sizeof bytes);
    if (!answer_read(&solver->reader, bytes, output, error)) return false;
    if (errors + output == 0) break;
  }
  return true;
}

/* The exit status must be 0, or the one that goes with the answer. */
static bool check_ending(Solver *solver, int status, Error *error) {
  enum { EXIT_SATISFIABLE = 10, EXIT_UNSATISFIABLE = 20 };
  int code = WEXITSTATUS(status);
  if (WIFEXITED(status) && (code == 0 || code == EXIT_SATISFIABLE || code == EXIT_UNSATISFIABLE)) {
    if (!answer_finish(&solver->reader, error)) return false;
    bool is_satisfiable = solver->reader.answer == ANSWER_SATISFIABLE;
    if (code == 0 || is_satisfiable == (code == EXIT_SATISFIABLE)) return true;
    return error_set(error, ERROR_SYSTEM, "contradicted its answer with the exit status %d", code);
  }
  size_t length = solver->complaint_length;
  while (length > 0 && solver->complaint[length - 1] == '\n') length--;
  return error_set(error, ERROR_SYSTEM, "failed with %s %d, and had %zu MB of memory to use%s%s",
                   WIFEXITED(status) ? "exit status" : "signal",
                   WIFEXITED(status) ? code : WTERMSIG(status), solver->memory >> 20,
                   length > 0 ? ": " : "", error_excerpt(solver->complaint, length).text);
}

static bool take_solution(const Solver *solver, int variant, const Formula *formula,
                          uint8_t *truths, Error *error) {
  for (Literal variable = 1; variable <= formula->variables; variable++) {
    Literal spelt = formula_respell(formula, variant, variable);
    truths[variable] = solver->reader.truths[abs(spelt)] == (spelt > 0);
  }
  return formula_holds(formula, truths) ||
         error_set(error, ERROR_SYSTEM, "gave a solution that is wrong");
}

static void wait_for_output(const Solvers *solvers, int milliseconds) {
  struct pollfd streams[MOST_SOLVERS * CHILD_STREAMS];
  nfds_t count = 0;
  for (int i = 0; i < solvers->count; i++) {
    const Child *child = &solvers->running[i].child;
    for (int stream = 0; stream < CHILD_STREAMS; stream++)
      streams[count++] = (struct pollfd){.fd = child->streams[stream], .events = POLLIN};
    if (child->streams[CHILD_OUTPUT] < 0 && milliseconds > 1) milliseconds = 1; /* it is ending */
  }
  (void)poll(streams, count, milliseconds);
}

bool solvers_wait(Solvers *solvers, const Formula *formula, int milliseconds, Answer *answer,
                  uint8_t *truths, Error *error) {
  wait_for_output(solvers, milliseconds);
  *answer = ANSWER_NONE;
  for (int i = 0; i < solvers->count && *answer == ANSWER_NONE; i++) {
    Solver *solver = &solvers->running[i];
    int status;
    bool has_ended = child_has_ended(&solver->child, &status);
    if (!read_streams(solver, error)) return blame(solvers, error);
    if (!has_ended) continue;
    if (!check_ending(solver, status, error)) return blame(solvers, error);
    *answer = solver->reader.answer;
    if (*answer == ANSWER_SATISFIABLE && !take_solution(solver, i, formula, truths, error))
      return blame(solvers, error);
  }
  return true;
}

void solvers_pause(const Solvers *solvers, bool paused) {
  for (int i = 0; i < solvers->count; i++) child_pause(&solvers->running[i].child, paused);
}

void solvers_stop(Solvers *solvers) {
  for (; solvers->count > 0; solvers->count--) {
    Solver *solver = &solvers->running[solvers->count - 1];
    child_stop(&solver->child);
    budget_free(solver->reader.truths);
  }
}
