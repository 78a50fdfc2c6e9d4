#include "search/constraints/solver_answer.h"

#include <stdlib.h>
#include <string.h>

static bool refuse(const AnswerReader *reader, Error *error) {
  return error_set(error, ERROR_SYSTEM, "printed '%s', which is no answer",
                   error_excerpt(reader->word, reader->length).text);
}

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static bool word_is(const AnswerReader *reader, const char *text) {
  return reader->length == strlen(text) && memcmp(reader->word, text, reader->length) == 0;
}

static bool take_status(AnswerReader *reader, Error *error) {
  while (is_blank(reader->word[reader->length - 1])) reader->length--;
  if (reader->answer != ANSWER_NONE) return refuse(reader, error);
  if (word_is(reader, "s SATISFIABLE")) reader->answer = ANSWER_SATISFIABLE;
  if (word_is(reader, "s UNSATISFIABLE")) reader->answer = ANSWER_UNSATISFIABLE;
  return reader->answer != ANSWER_NONE || refuse(reader, error);
}

static bool take_literal(AnswerReader *reader, Error *error) {
  if (reader->length == 0) return true;
  char *end;
  reader->word[reader->length] = '\0';
  long long literal = strtoll(reader->word, &end, 10);
  if (end != reader->word + reader->length || reader->has_all_values ||
      literal < -reader->variables || literal > reader->variables)
    return refuse(reader, error);
  if (literal > 0) reader->truths[literal] = 1;
  reader->has_all_values = literal == 0;
  reader->length = 0;
  return true;
}

static bool end_line(AnswerReader *reader, Error *error) {
  char kind = reader->kind;
  bool taken = kind == 0 || kind == 'c' ||
               (kind == 'v' ? take_literal(reader, error) : take_status(reader, error));
  reader->kind = 0;
  reader->length = 0;
  return taken;
}

static bool take_character(AnswerReader *reader, char c, Error *error) {
  if (c == '\n') return end_line(reader, error);
  if (reader->kind == 0) {
    if (is_blank(c)) return true;
    reader->kind = 's'; /* any other line must be that one */
    if (c == 'c' || (c == 'v' && reader->answer == ANSWER_SATISFIABLE)) reader->kind = c;
    if (reader->kind != 's') return true;
  }
  if (reader->kind == 'c') return true;
  if (reader->kind == 'v' && is_blank(c)) return take_literal(reader, error);
  if (reader->length == sizeof reader->word - 1) return refuse(reader, error);
  reader->word[reader->length++] = c;
  return true;
}

bool answer_read(AnswerReader *reader, const char *bytes, size_t length, Error *error) {
  for (size_t i = 0; i < length; i++)
    if (!take_character(reader, bytes[i], error)) return false;
  return true;
}

bool answer_finish(AnswerReader *reader, Error *error) {
  if (!end_line(reader, error)) return false;
  if (reader->answer == ANSWER_NONE) return error_set(error, ERROR_SYSTEM, "gave no answer");
  if (reader->answer == ANSWER_SATISFIABLE && !reader->has_all_values)
    return error_set(error, ERROR_SYSTEM, "did not print its whole solution");
  return true;
}
