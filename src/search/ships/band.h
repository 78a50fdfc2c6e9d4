/* A spaceship in a band as one sequence of rows (Eppstein, "Searching for Spaceships", 2000).
 *
 * Turn the ship so that it flies up, by `distance` rows in a period. Row y of generation t gets the
 * place y * period + t * distance in the sequence, so the rows above and below it lie a period
 * away, and its own next generation lies about `distance` ahead. Each new row then obeys one
 * equation on three earlier ones, and the last few rows are all that the rest depends on.
 *
 * A diagonal band is sheared, so that a column is a diagonal. With a mirror, a row holds only the
 * cells from the axis on. */
#ifndef LIFE_SEARCH_SHIPS_BAND_H
#define LIFE_SEARCH_SHIPS_BAND_H

#include "analysis/cells.h"

typedef uint16_t Row;

enum { MOST_ROW_CELLS = 16, MOST_SHIP_PERIOD = 60, MOST_WINDOW = 3 * MOST_SHIP_PERIOD };

enum { MOST_PERIOD_PRIMES = 3 };
_Static_assert(MOST_SHIP_PERIOD < 2 * 3 * 5 * 7, "no period has a fourth prime factor");

typedef struct {
  Rule rule;
  int64_t width, period;
  Point shift;
  unsigned symmetries; /* bit o is set if Orientation o leaves the ship as it is */
  bool has_gutter;     /* The cells of the axis stay dead. */
  int64_t part, parts; /* the first counts from 0 */
} ShipQuery;

typedef enum { MIRROR_NONE, MIRROR_ODD, MIRROR_EVEN, MIRROR_GUTTER } Mirror;

/* What holds for the rows whose places leave the same remainder by the period. */
typedef struct {
  int generation;
  int ahead, behind; /* the distances to the same row in the next and the last generation */
  int parity;        /* of the generation if the rule strobes, and otherwise 0 */
  /* For each prime by which the period could be shorter, the distance back to the row that this one
   * would then equal, or 0 if that row comes later. */
  int repeat_distances[MOST_PERIOD_PRIMES];
} Phase;

typedef struct {
  ShipQuery query;
  Orientation turn; /* from the band to the Plane */
  Mirror mirror;
  int shear; /* 1 for a diagonal band, and otherwise 0 */
  int cells; /* in a Row */
  int period, distance;
  int window;           /* the number of rows that the rest depends on */
  int deal_depth;       /* the number of first rows that decide the part of a ship */
  int primes;           /* by which the period could be shorter */
  bool has_phases;      /* Without them, a sequence means the same from any place on. */
  bool has_reflections; /* The mirror image of a ship is another sequence of this band. */
  bool is_hopeless;     /* It can be seen without a search that there is no ship. */
  Phase phases[MOST_SHIP_PERIOD];
} Band;

/* The mirror whose axis runs along an orthogonal or a diagonal shift. */
Orientation band_mirror_along(Point shift);

/* Refuses what a band cannot take. The band holds no reference to the rule's definition. */
bool band_make(Band *band, const ShipQuery *query, Error *error);

/* Where a cell is kept. Its `bit` is -1 if the cell is always dead. */
typedef struct {
  int row, bit;
} RowCell;

RowCell band_locate(const Band *band, int row, int column);

/* Replaces the list with generation 0 of a sequence that begins at place `first`, on the Plane. */
bool band_list_cells(const Band *band, const Row *rows, size_t count, int first, Cells *cells,
                     Error *error);

#endif
