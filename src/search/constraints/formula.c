#include "search/constraints/formula.h"

#include "base/bits.h"
#include "base/interrupt.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void push(Formula *formula, Literal literal) {
  formula->has_failed =
      formula->has_failed || !array_push(&formula->literals, literal, &formula->failure);
}

static void end_clause(Formula *formula) {
  if (formula->is_satisfied) {
    formula->literals.count = formula->clause_start;
  } else {
    if (formula->literals.count == formula->clause_start) push(formula, LITERAL_FALSE);
    push(formula, 0);
    formula->clauses++;
  }
  formula->clause_start = formula->literals.count;
  formula->is_satisfied = false;
  formula->has_failed = formula->has_failed || !interrupt_check(&formula->failure);
}

void formula_add(Formula *formula, Literal literal) {
  if (literal == 0)
    end_clause(formula);
  else if (literal == LITERAL_TRUE)
    formula->is_satisfied = true;
  else if (literal != LITERAL_FALSE)
    push(formula, literal);
}

void formula_add_clause(Formula *formula, Literal a, Literal b, Literal c) {
  formula_add(formula, a);
  formula_add(formula, b);
  formula_add(formula, c);
  formula_add(formula, 0);
}

bool formula_check(const Formula *formula, Error *error) {
  if (formula->has_failed) *error = formula->failure;
  return !formula->has_failed;
}

bool formula_holds(const Formula *formula, const uint8_t *truths) {
  bool holds = false;
  for (size_t i = 0; i < formula->literals.count; i++) {
    Literal literal = formula->literals.items[i];
    if (literal == 0 && !holds) return false;
    holds = literal != 0 && (holds || truths[abs(literal)] == (literal > 0));
  }
  return truths[LITERAL_TRUE];
}

/* Solvers begin with an order of the variables and a first value that follow from the numbering. */
Literal formula_respell(const Formula *formula, int variant, Literal literal) {
  if (variant == 0 || literal == 0) return literal;
  uint64_t turned = (uint64_t)abs(literal) + (bits_mix((uint64_t)variant) >> 1);
  Literal variable = (Literal)(turned % (uint64_t)formula->variables) + 1;
  return (literal < 0) != (variant % 2 == 1) ? -variable : variable;
}

static bool write_all(int descriptor, const char *bytes, size_t length, Error *error) {
  while (length > 0) {
    ssize_t written = write(descriptor, bytes, length);
    if (written < 0 && errno != EINTR)
      return error_set(error, ERROR_SYSTEM, "cannot write the problem for the SAT solver: %s",
                       strerror(errno));
    if (written > 0) bytes += written, length -= (size_t)written;
  }
  return interrupt_check(error);
}

/* Returns the end. It is several times as fast as printf. */
static char *spell(char *at, Literal literal) {
  char digits[12];
  int count = 0;
  if (literal < 0) *at++ = '-';
  for (int rest = abs(literal); count == 0 || rest > 0; rest /= 10)
    digits[count++] = (char)('0' + rest % 10);
  while (count > 0) *at++ = digits[--count];
  *at++ = literal == 0 ? '\n' : ' ';
  return at;
}

bool formula_write(const Formula *formula, int variant, int descriptor, Error *error) {
  enum { ROOM = 1 << 15, LONGEST_LITERAL = 16 };
  char text[ROOM + LONGEST_LITERAL];
  char *at = text + snprintf(text, ROOM, "p cnf %d %zu\n%d 0\n", formula->variables,
                             formula->clauses + 1, formula_respell(formula, variant, LITERAL_TRUE));
  for (size_t i = 0; i < formula->literals.count; i++) {
    at = spell(at, formula_respell(formula, variant, formula->literals.items[i]));
    if (at < text + ROOM) continue;
    if (!write_all(descriptor, text, (size_t)(at - text), error)) return false;
    at = text;
  }
  return write_all(descriptor, text, (size_t)(at - text), error);
}

void formula_free(Formula *formula) {
  array_free(&formula->literals);
  *formula = (Formula){0};
}
