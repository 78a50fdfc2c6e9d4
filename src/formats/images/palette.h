/* The colours of a rule's states, for pictures and for the terminal. */
#ifndef LIFE_FORMATS_IMAGES_PALETTE_H
#define LIFE_FORMATS_IMAGES_PALETTE_H

#include "engine/rule/rule.h"

typedef struct {
  uint8_t red, green, blue;
} Colour;

/* From 0xRRGGBB. Higher bits are ignored. */
static inline Colour colour_of(uint32_t value) {
  return (Colour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
}

/* The colour that lies a share of the way, from 0 to 1, between two. */
Colour colour_mix(Colour from, Colour to, double share);

/* How unlike two colours look, from 0 to 1. */
double colour_contrast(Colour a, Colour b);

/* Whether it looks more like black than like white. */
bool colour_is_dark(Colour colour);

/* What the user asked for, each as 0xRRGGBB with COLOUR_GIVEN, or 0. `alive` is for state 1. */
typedef struct {
  uint32_t alive, dead;
} ChosenColours;

/* Whether the rule names a colour for any state. */
bool palette_is_given(const Rule *rule);

/* Gives each of the rule's states a colour: the user's, or else the rule's, or else one that suits
 * the kind of rule and the background, which is the colour of state 0.
 *
 * If nobody names a background it is white, or dark grey if the rule's colours show better on that.
 * A colour of the rule's that would vanish on the background is made darker or lighter. */
void palette_fill(Colour colours[MAX_STATES], const Rule *rule, ChosenColours chosen);

#endif
