#include "formats/images/palette.h"

#include <math.h>

enum { WHITE = 0xffffff, DARK_GREY = 0x202020, DARK_INK = 0x1f2937 };

static uint8_t mix_channel(uint8_t from, uint8_t to, double share) {
  return (uint8_t)lround(from + (to - from) * share);
}

Colour colour_mix(Colour from, Colour to, double share) {
  return (Colour){mix_channel(from.red, to.red, share), mix_channel(from.green, to.green, share),
                  mix_channel(from.blue, to.blue, share)};
}

/* The eye weighs green most, and blue least. */
double colour_contrast(Colour a, Colour b) {
  double red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
  return sqrt(0.3 * red * red + 0.59 * green * green + 0.11 * blue * blue) / 255;
}

bool colour_is_dark(Colour colour) {
  return colour_contrast(colour, colour_of(0)) < colour_contrast(colour, colour_of(WHITE));
}

/* A colour that stands well apart from the background. */
static Colour ink_on(Colour background) {
  return colour_of(colour_is_dark(background) ? WHITE : DARK_INK);
}

/* Default colours */

/* `age` runs from 0 to 1. The oldest cells are nearest to the background. */
static Colour dying_colour(double age, Colour background) {
  static const uint32_t on_light[] = {0x7b2cbf, 0xe8453c, 0xfcc96b};
  static const uint32_t on_dark[] = {0xffc533, 0xe8413c, 0x5b2a86};
  const uint32_t *stops = colour_is_dark(background) ? on_dark : on_light;
  int half = age >= 0.5;
  return colour_mix(colour_of(stops[half]), colour_of(stops[half + 1]), 2 * age - half);
}

/* The odd states are alive, and strong. The even ones are marks on dead cells, and faint. */
static Colour history_colour(int state, Colour background) {
  static const uint32_t hues[HISTORY_STATES] = {
      [2] = 0x2f81f7, [3] = 0x1a9e4b, [4] = 0xe8453c, [5] = 0xe69500, [6] = 0x808080};
  static const double strengths[HISTORY_STATES] = {[2] = 0.4, 1, 0.6, 1, 1};
  return colour_mix(background, colour_of(hues[state]), strengths[state]);
}

/* Neither light nor dark. Each hue is a golden angle from the last, so any few lie far apart. */
static Colour distinct_colour(int index) {
  const double golden_angle = 2.399963, third = 2.094395, blue = 3.7;
  double hue = blue + index * golden_angle, middle = 135 + 22 * ((index / 5 + 1) % 3 - 1);
  return (Colour){(uint8_t)(middle + 95 * cos(hue)), (uint8_t)(middle + 75 * cos(hue - third)),
                  (uint8_t)(middle + 95 * cos(hue + third))};
}

static Colour default_colour(const Rule *rule, int state, Colour background, uint32_t alive) {
  if (rule->states == 2 && !palette_is_given(rule)) return colour_of(DARK_INK);
  if (state == 1) return ink_on(background);
  if (rule->kind == RULE_HISTORY) return history_colour(state, background);
  if (rule->kind == RULE_TREE) return distinct_colour(state - 2);
  double age = (state - 1.5) / (rule->states - 2);
  return alive ? colour_mix(colour_of(alive), background, 0.3 + 0.5 * age)
               : dying_colour(age, background);
}

/* The rule's own colours */

static uint32_t given_colour(const Rule *rule, int state) {
  return rule->definition ? rule->definition->colours[state] : 0;
}

bool palette_is_given(const Rule *rule) {
  for (int state = 0; state < rule->states; state++)
    if (given_colour(rule, state)) return true;
  return false;
}

static const double least_contrast = 0.12, good_contrast = 0.35;

/* Of the rule's colours, the contrast of the one that shows worst. */
static double worst_contrast(const Rule *rule, uint32_t background) {
  double worst = 1;
  for (int state = 1; state < rule->states; state++)
    if (given_colour(rule, state))
      worst =
          fmin(worst, colour_contrast(colour_of(given_colour(rule, state)), colour_of(background)));
  return worst;
}

static uint32_t choose_background(const Rule *rule) {
  if (given_colour(rule, 0)) return given_colour(rule, 0);
  double on_white = worst_contrast(rule, WHITE);
  return on_white < good_contrast && on_white < worst_contrast(rule, DARK_GREY) ? DARK_GREY : WHITE;
}

/* A rule may want a colour that is close to its own background. But one that equals it is meant to
 * lie under one of Golly's icons, which we do not draw. */
static Colour kept_visible(const Rule *rule, uint32_t given, uint32_t dead) {
  Colour colour = colour_of(given), background = colour_of(dead);
  bool vanishes = dead == given_colour(rule, 0)
                      ? given == dead
                      : colour_contrast(colour, background) < least_contrast;
  return vanishes ? colour_mix(colour, ink_on(background), 0.3) : colour;
}

void palette_fill(Colour colours[MAX_STATES], const Rule *rule, ChosenColours chosen) {
  uint32_t dead = chosen.dead ? chosen.dead : choose_background(rule);
  Colour background = colours[0] = colour_of(dead);
  for (int state = 1; state < rule->states; state++) {
    uint32_t given = given_colour(rule, state);
    colours[state] = given ? kept_visible(rule, given, dead)
                           : default_colour(rule, state, background, chosen.alive);
  }
  if (chosen.alive) colours[1] = colour_of(chosen.alive);
}
