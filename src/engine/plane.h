/* The unbounded plane. Its cells are either on tiles or in a tree, and move between the two as
 * stepping sees fit; no result depends on where they are. */
#ifndef LIFE_ENGINE_PLANE_H
#define LIFE_ENGINE_PLANE_H

#include "engine/hashlife/tree.h"
#include "engine/pattern.h"
#include "engine/tiles/tiles.h"

typedef enum { ENGINE_AUTO, ENGINE_TILES, ENGINE_HASHLIFE } Engine;

/* What the engine `auto` has learnt about a Plane. Times are in seconds. See plane_step.c. */
typedef struct {
  double tile_cost; /* One generation on tiles takes this long for each live cell; 0 if unknown. */
  double loss;      /* The tree has taken this much longer than tiles would, since it last led. */
  double wait;      /* Tiles must run this much longer before the tree is tried again. */
  double unchecked; /* The tree has run this long since tile_cost was measured. */
  int exponent;     /* The next jump may be 2^exponent times as long as the first one. */
  int caution;      /* This many jumps must succeed before they may grow again. */
} EngineChoice;

typedef struct {
  Pattern pattern;
  Engine engine;
  bool on_tree;
  Tiles tiles; /* empty while on the tree */
  Tree tree;   /* while on tiles: closed, or empty and keeping its forest as a cache */
  EngineChoice choice;
} Plane;

/* Empty, under B3/S23. Free it with pattern_free. */
Plane *plane_new(Error *error);

/* The Plane that this pattern is, or NULL. */
Plane *plane_of(const Pattern *pattern);

/* A Plane with any pattern's cells, rule and generation. Fails for B0. */
Plane *plane_from(const Pattern *pattern, Error *error);

/* A new Plane, moved by a point of BOX_ALL. */
Plane *plane_shifted(const Plane *plane, Point by, Error *error);

/* Chooses how it is stepped, which changes only the speed. */
void plane_set_engine(Plane *plane, Engine engine);

/* A cheap way to the places where a small spaceship may be alone. Gives, for each rank from 0 until
 * it returns false, the bounds of some changing cells that have at most `most_cells` near them, or
 * BOX_EMPTY. It may miss any or all such places. */
bool plane_lone_activity(const Plane *plane, int32_t rank, int most_cells, Box *place);

/* Move the cells, or on failure leave them where they are. After plane_to_tree, `tree` may be
 * changed with the functions of tree.h. */
bool plane_to_tree(Plane *plane, Error *error);
bool plane_to_tiles(Plane *plane, Error *error);

/* Opens a tree with any pattern's cells. It is in `forest`, or if that is NULL in whichever is
 * cheapest. Close it whether or not this fails. */
bool tree_open_pattern(Tree *tree, Forest *forest, const Pattern *pattern, Error *error);

/* Between plane.c and plane_step.c */

/* Puts a tree's cells on empty tiles, which stay empty on failure. */
bool plane_unfold(Tiles *tiles, const Tree *tree, Error *error);

/* Gives the plane the cells and generation of a clone of it, which is freed. */
void plane_revert(Plane *plane, Plane *earlier);

bool plane_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error);

#endif
