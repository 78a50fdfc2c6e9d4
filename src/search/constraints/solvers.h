/* A SAT solver at work on a formula, or several copies of it in a race.
 *
 * The program is the one that LIFE_SAT_SOLVER names, or else cadical or cryptominisat5. It reads
 * DIMACS from its standard input. A crash, an answer that is not well formed and a solution that
 * breaks a clause are all errors. */
#ifndef LIFE_SEARCH_CONSTRAINTS_SOLVERS_H
#define LIFE_SEARCH_CONSTRAINTS_SOLVERS_H

#include "search/constraints/child.h"
#include "search/constraints/solver_answer.h"

enum { MOST_SOLVERS = 64 };

typedef struct {
  Child child;
  AnswerReader reader;
  size_t memory;
  char complaint[256]; /* how its standard error began */
  size_t complaint_length;
} Solver;

/* Zeroed, none runs. */
typedef struct {
  char path[PATH_MAX];
  Solver running[MOST_SOLVERS];
  int count;
} Solvers;

/* Whether the user has named a solver, or one is installed. */
bool solvers_are_expected(void);

/* Fails, saying what to install, unless there is one. */
bool solvers_locate(Solvers *solvers, Error *error);

/* Starts one more, which may use this much memory. All have the same formula. */
bool solvers_add(Solvers *solvers, const Formula *formula, size_t memory, Error *error);

/* Waits for an answer for up to this long. For ANSWER_SATISFIABLE it fills `truths`, by variable.
 * After an answer or a failure, they must be stopped. */
bool solvers_wait(Solvers *solvers, const Formula *formula, int milliseconds, Answer *answer,
                  uint8_t *truths, Error *error);

void solvers_pause(const Solvers *solvers, bool paused);

/* Stops all that run. */
void solvers_stop(Solvers *solvers);

#endif
