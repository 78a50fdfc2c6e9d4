/* Reading and spelling long-range rules:
 *
 *   R5,C0,M1,S34..58,B34..45,NM   Larger than Life, where M1 counts the cell itself
 *   R5,C0,S33-57,B34-45           with lists of counts, which never include the cell itself
 *   5,34,45,34,58                 Evans's: range, births, survivals; like the first with M1
 *   r5b34t45s34t58                Catagolue's, likewise; g4 before it gives the states
 *
 * As in Golly, the second stays as it is, and the others are spelt like the first. */
#include "base/array.h"
#include "base/intern.h"
#include "engine/rule/notations/long_range_shapes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_NUMBER = 2000000000 };

typedef ARRAY(CountInterval) Intervals;

typedef struct {
  const char *start, *at, *end;
  Error *error;

  int range, states, middle;
  bool has_lists;
  Intervals births, survivals;
  char shape;                        /* the letter after N */
  const char *digits, *state_digits; /* after N@ or NW, and after a further comma */
  size_t digit_count, state_digit_count;
  char grid_letter; /* after those: H, L or NUL */
} Reading;

static int peek(const Reading *reading) {
  return reading->at < reading->end ? toupper((unsigned char)*reading->at) : '\0';
}

static void skip_spaces(Reading *reading) {
  while (isspace(peek(reading))) reading->at++;
}

/* Passes these characters, in either case and with any spaces around them, if they come next. */
static bool accept(Reading *reading, const char *characters) {
  const char *before = reading->at;
  for (; *characters; characters++, reading->at++) {
    skip_spaces(reading);
    if (peek(reading) == *characters) continue;
    reading->at = before;
    return false;
  }
  skip_spaces(reading);
  return true;
}

PRINTF_LIKE(2) static bool refuse(const Reading *reading, const char *format, ...) {
  char reason[200];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  return error_set(reading->error, ERROR_INVALID, "rule '%s': %s",
                   error_excerpt(reading->start, (size_t)(reading->end - reading->start)).text,
                   reason);
}

static bool expect(Reading *reading, const char *characters) {
  return accept(reading, characters) || refuse(reading,
                                               "'%s' should come at character %td, as in "
                                               "R5,C0,M1,S34..58,B34..45,NM or R3,C2,S2,B3,N+",
                                               characters, reading->at - reading->start + 1);
}

static bool read_number(Reading *reading, int *number) {
  if (!isdigit(peek(reading)))
    return refuse(reading, "a number should come at character %td",
                  reading->at - reading->start + 1);
  int64_t value = 0;
  for (; isdigit(peek(reading)); reading->at++)
    value = min64(10 * value + peek(reading) - '0', LARGEST_NUMBER);
  *number = (int)value;
  return true;
}

/* Two numbers with the separator between them, or where `may_be_single` just one. */
static bool read_interval(Reading *reading, const char *separator, bool may_be_single,
                          Intervals *list) {
  int least = 0, most = 0;
  if (!read_number(reading, &least)) return false;
  if (may_be_single && !accept(reading, separator))
    most = least;
  else if ((!may_be_single && !expect(reading, separator)) || !read_number(reading, &most))
    return false;
  if (most < least) return refuse(reading, "the counts from %d to %d run backwards", least, most);
  return array_push(list, ((CountInterval){least, most}), reading->error);
}

static bool read_counts(Reading *reading, Intervals *list) {
  if (!reading->has_lists) return read_interval(reading, "..", false, list);
  while (isdigit(peek(reading))) {
    if (!read_interval(reading, "-", true, list)) return false;
    const char *before = reading->at;
    if (accept(reading, ",") && !isdigit(peek(reading))) reading->at = before;
  }
  return true;
}

static size_t read_digits(Reading *reading, const char **digits) {
  for (*digits = reading->at; isxdigit(peek(reading));) reading->at++;
  return (size_t)(reading->at - *digits);
}

static bool read_shape(Reading *reading) {
  reading->shape = (char)peek(reading);
  if (reading->shape == 'G')
    return refuse(reading,
                  "the Gaussian neighbourhood is not supported; give its weights after NW");
  if (!reading->shape || !strchr(RANGE_SHAPE_LETTERS "@W", reading->shape))
    return refuse(reading, "the neighbourhood after N is one of %s", RANGE_SHAPE_LETTERS "@W");
  reading->at++;
  if (!strchr("@W", reading->shape)) return true;
  reading->digit_count = read_digits(reading, &reading->digits);
  if (reading->shape == 'W' && accept(reading, ","))
    reading->state_digit_count = read_digits(reading, &reading->state_digits);
  if (peek(reading) && strchr("HL", peek(reading)))
    reading->grid_letter = (char)toupper(*reading->at++);
  return true;
}

/* After the range. */
static bool read_golly(Reading *reading) {
  if (!expect(reading, ",C") || !read_number(reading, &reading->states)) return false;
  reading->has_lists = !accept(reading, ",M");
  reading->middle = 0;
  return (reading->has_lists || read_number(reading, &reading->middle)) && expect(reading, ",S") &&
         read_counts(reading, &reading->survivals) && expect(reading, ",B") &&
         read_counts(reading, &reading->births) && (!accept(reading, ",N") || read_shape(reading));
}

static bool read_notation(Reading *reading) {
  if (accept(reading, "G") && !read_number(reading, &reading->states)) return false;
  bool is_evans = !accept(reading, "R");
  if (!read_number(reading, &reading->range)) return false;
  if (is_evans)
    return expect(reading, ",") && read_interval(reading, ",", false, &reading->births) &&
           expect(reading, ",") && read_interval(reading, ",", false, &reading->survivals);
  if (accept(reading, "B"))
    return read_interval(reading, "T", false, &reading->births) && expect(reading, "S") &&
           read_interval(reading, "T", false, &reading->survivals);
  return read_golly(reading);
}

/* Checking */

static size_t cells_in_square(int radius) {
  return (2 * (size_t)radius + 1) * (2 * (size_t)radius + 1);
}

static bool check_digits(const Reading *reading) {
  size_t cells = cells_in_square(reading->range), count = reading->digit_count;
  if (reading->shape == '@' && count != cells / 4)
    return refuse(reading, "range %d takes %zu digits after N@, not %zu", reading->range, cells / 4,
                  count);
  if (reading->shape == 'W' && count != cells && count != 2 * cells)
    return refuse(reading, "range %d takes %zu or %zu digits after NW, not %zu", reading->range,
                  cells, 2 * cells, count);
  return !reading->state_digits || reading->state_digit_count == (size_t)reading->states ||
         refuse(reading, "%d states take as many weights, not %zu", reading->states,
                reading->state_digit_count);
}

static bool check_numbers(Reading *reading) {
  skip_spaces(reading);
  if (reading->at < reading->end)
    return refuse(reading, "it should end before character %td", reading->at - reading->start + 1);
  int longest = LONGEST_RANGE / range_shape_radius(reading->shape, 1);
  if (reading->range < 1 || reading->range > longest)
    return refuse(reading, "the range is from 1 to %d", longest);
  if (reading->states > MAX_STATES)
    return refuse(reading, "a rule has at most %d states", MAX_STATES);
  if (reading->middle > 1) return refuse(reading, "M is 0 or 1");
  if (reading->states < 2) reading->states = 2;
  return check_digits(reading);
}

static int by_least(const void *first, const void *second) {
  const CountInterval *a = first, *b = second;
  return (a->least > b->least) - (a->least < b->least);
}

/* Sorts them, and joins those that overlap or touch. */
static bool merge_intervals(const Reading *reading, Intervals *list, int64_t most) {
  if (list->count == 0) return true;
  qsort(list->items, list->count, sizeof *list->items, by_least);
  CountInterval *last = list->items;
  for (const CountInterval *next = last + 1; next < list->items + list->count; next++) {
    if (next->least > last->most + 1) *++last = *next;
    if (next->most > last->most) last->most = next->most;
  }
  list->count = (size_t)(last - list->items) + 1;
  return last->most <= most ||
         refuse(reading, "the count %d is more than the %" PRId64 " that a cell can have",
                last->most, most);
}

static bool make_state_weights(const Reading *reading, LongRange *range) {
  range->heaviest_state = 1;
  if (!reading->state_digits) return true;
  uint8_t weights[MAX_STATES];
  for (int state = 0; state < reading->states; state++) {
    weights[state] = (uint8_t)hex_digit_at(reading->state_digits, (size_t)state);
    if (weights[state] > range->heaviest_state) range->heaviest_state = weights[state];
  }
  return (range->state_weights = intern(weights, (size_t)reading->states, reading->error));
}

/* Spelling */

enum { INTERVAL_ROOM = sizeof ",2000000000..2000000000", FIELDS_ROOM = 64 };

static char *spell_intervals(char *out, const Reading *reading, const Intervals *list) {
  for (size_t i = 0; i < list->count; i++) {
    CountInterval interval = list->items[i];
    out += snprintf(out, INTERVAL_ROOM, "%s%d", i > 0 ? "," : "", interval.least);
    if (!reading->has_lists || interval.most > interval.least)
      out += snprintf(out, INTERVAL_ROOM, "%s%d", reading->has_lists ? "-" : "..", interval.most);
  }
  return out;
}

static char *spell_digits(char *out, const char *digits, size_t count) {
  for (size_t i = 0; i < count; i++) *out++ = (char)toupper((unsigned char)digits[i]);
  return out;
}

static const char *spell(const Reading *reading) {
  size_t room = FIELDS_ROOM + (reading->births.count + reading->survivals.count) * INTERVAL_ROOM +
                reading->digit_count + reading->state_digit_count;
  char *text = budget_calloc(room, reading->error), *out = text;
  if (!text) return NULL;
  out += snprintf(out, room, "R%d,C%d", reading->range, reading->states > 2 ? reading->states : 0);
  if (!reading->has_lists) out = stpcpy(out, reading->middle ? ",M1" : ",M0");
  out = spell_intervals(stpcpy(out, ",S"), reading, &reading->survivals);
  out = spell_intervals(stpcpy(out, ",B"), reading, &reading->births);
  if (!reading->has_lists || reading->shape != 'M')
    out = spell_digits(stpcpy(out, ",N"), &reading->shape, 1);
  out = spell_digits(out, reading->digits, reading->digit_count);
  if (reading->state_digits)
    out = spell_digits(stpcpy(out, ","), reading->state_digits, reading->state_digit_count);
  *out = reading->grid_letter;
  const char *kept = intern(text, strlen(text) + 1, reading->error);
  budget_free(text);
  return kept;
}

/* The whole rule */

/* Where the footprint has a centre that the rule does not count, a live cell's count is one higher.
 */
static bool complete(Reading *reading, int radius, LongRange *range) {
  char letter = (char)(reading->grid_letter ? reading->grid_letter : reading->shape);
  RangeShape shape = {reading->shape, reading->range, reading->digits, reading->digit_count};
  range->grid = range_shape_grid(letter);
  range->has_extra_centre = reading->shape != 'W';
  if (!range_shape_footprints(&shape, range, reading->error) || !make_state_weights(reading, range))
    return false;
  const Footprint *footprint = range->footprints[0];
  int64_t most = footprint->most * range->heaviest_state;
  if (!merge_intervals(reading, &reading->births, most) ||
      !merge_intervals(reading, &reading->survivals, most) || !(range->text = spell(reading)))
    return false;
  int raised = range->has_extra_centre && !reading->middle;
  CountInterval *out = range->intervals;
  for (size_t i = 0; i < reading->births.count; i++) *out++ = reading->births.items[i];
  for (size_t i = 0; i < reading->survivals.count; i++)
    *out++ = (CountInterval){reading->survivals.items[i].least + raised,
                             reading->survivals.items[i].most + raised};
  range->birth_count = (int)reading->births.count;
  range->survival_count = (int)reading->survivals.count;
  int64_t fewest = reading->births.count > 0 ? reading->births.items[0].least : INT64_MAX;
  range->birth_reach = range->state_weights ? radius : footprint_reach(footprint, radius, fewest);
  return !long_range_lives(range, 0,
                           (footprint->least + footprint->most) * long_range_weight(range, 0)) ||
         refuse(reading, "a long-range rule cannot have B0, a birth among dead cells");
}

static size_t size_with(const Reading *reading) {
  return sizeof(LongRange) +
         (reading->births.count + reading->survivals.count) * sizeof(CountInterval);
}

static bool make_rule(Reading *reading, Rule *rule) {
  int radius = range_shape_radius(reading->shape, reading->range);
  LongRange *range = budget_calloc(size_with(reading), reading->error);
  const LongRange *kept = range && complete(reading, radius, range)
                              ? intern(range, size_with(reading), reading->error)
                              : NULL;
  budget_free(range);
  if (kept)
    *rule = (Rule){.kind = RULE_RANGE,
                   .ring = RING_MOORE,
                   .states = (uint16_t)reading->states,
                   .radius = (uint16_t)radius,
                   .range = kept};
  return kept != NULL;
}

static bool skip_number(Reading *reading) {
  const char *start = reading->at;
  while (isdigit(peek(reading))) reading->at++;
  return reading->at > start;
}

bool long_range_is_meant(const char *text, size_t length) {
  Reading reading = {.start = text, .at = text, .end = text + length};
  skip_spaces(&reading);
  if (accept(&reading, "G") && !skip_number(&reading)) return false;
  bool has_letter = accept(&reading, "R");
  return skip_number(&reading) &&
         (accept(&reading, ",") ||
          (has_letter && accept(&reading, "B") && skip_number(&reading) && accept(&reading, "T")));
}

bool long_range_parse(Rule *rule, const char *text, size_t length, Error *error) {
  Reading reading = {text, text, text + length, error, .middle = 1, .shape = 'M'};
  skip_spaces(&reading);
  bool done = read_notation(&reading) && check_numbers(&reading) && make_rule(&reading, rule);
  array_free(&reading.births);
  array_free(&reading.survivals);
  return done;
}
