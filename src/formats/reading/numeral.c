#include "formats/reading/numeral.h"

/* The number is `digits` times ten to the power of `exponent`. Zeros at the end go into the
 * exponent, so that any amount of them fits, and the number is whole exactly if the exponent is not
 * negative. */
typedef struct {
  int64_t digits, exponent;
} Decimal;

/* It stops once it is past NUMERAL_MOST. */
static int64_t times_power_of_ten(int64_t value, int64_t power) {
  for (; power > 0 && value > 0 && value <= NUMERAL_MOST; power--) value *= 10;
  return value;
}

static void append_digits(Decimal *number, Span digits) {
  for (; !span_is_empty(digits); digits.at++) {
    number->exponent++;
    if (*digits.at == '0') continue;
    int64_t shifted = times_power_of_ten(number->digits, number->exponent);
    *number = (Decimal){min64(shifted + (*digits.at - '0'), NUMERAL_MOST + 1), 0};
  }
}

static bool take_decimal(Span *text, Decimal *number) {
  Span whole = span_take_while(text, is_digit), fraction = span_at(NULL, 0);
  if (is_among(span_peek(*text), ".,")) {
    text->at++;
    fraction = span_take_while(text, is_digit);
  }
  int64_t exponent = 0;
  if (span_take(text, "e") && !span_take_integer(text, &exponent)) return false;
  append_digits(number, whole);
  append_digits(number, fraction);
  number->exponent +=
      max64(-INT32_MAX, min64(exponent, INT32_MAX)) - (int64_t)span_length(fraction);
  return !span_is_empty(whole);
}

int numeral_value(Span text) {
  if (span_length(text) == 1 && is_digit(*text.at)) return *text.at - '0';
  if (span_length(text) > NUMERAL_LONGEST) return NUMERAL_NONE;
  if (span_is_word(text, "true")) return 1;
  if (span_is_word(text, "false")) return 0;
  bool is_negative = span_take(&text, "-");
  if (!is_negative) span_take(&text, "+");
  Decimal number = {0};
  if (!take_decimal(&text, &number) || !span_is_empty(text)) return NUMERAL_NONE;
  if (number.digits == 0) return 0;
  int64_t value = times_power_of_ten(number.digits, number.exponent);
  return is_negative || number.exponent < 0 || value > NUMERAL_MOST ? NUMERAL_OTHER : (int)value;
}
