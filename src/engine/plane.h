/* The unbounded plane. Its cells are either on tiles or in a tree, and move between the two as
 * stepping sees fit; no result depends on where they are. */
#ifndef LIFE_ENGINE_PLANE_H
#define LIFE_ENGINE_PLANE_H

#include "engine/hashlife/tree.h"
#include "engine/pattern.h"
#include "engine/tiles/tiles.h"

typedef enum { ENGINE_AUTO, ENGINE_TILES, ENGINE_HASHLIFE } Engine;

/* What `auto` has learnt, in seconds. See plane_step.c. */
typedef struct {
  double tile_cost; /* of a generation on tiles, for each live cell; 0 if not measured */
  double loss;      /* of the tree against tiles, since it last was ahead */
  double wait;      /* on tiles, before the tree gets another chance */
  double unchecked; /* on the tree, since tile_cost was measured */
  int exponent;     /* of the longest jump to try next, less that of the first */
  int caution;      /* jumps to make before they may grow again */
} Pace;

typedef struct {
  Pattern pattern;
  Engine engine;
  bool on_tree;
  Tiles tiles; /* empty while on the tree */
  Tree tree;   /* while on tiles: closed, or empty and keeping its forest as a cache */
  Pace pace;
} Plane;

/* Empty, under B3/S23. Free it with pattern_free. */
Plane *plane_new(Error *error);

/* The Plane that this pattern is, or NULL. */
Plane *plane_of(const Pattern *pattern);

/* A Plane with any pattern's cells, rule and generation. Fails for B0. */
Plane *plane_from(const Pattern *pattern, Error *error);

/* A new Plane, moved by a point of BOX_ALL. */
Plane *plane_shifted(const Plane *plane, Point by, Error *error);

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
