#include "search/ships/band.h"

#include "base/primes.h"
#include "search/two_states.h"

#include <stdlib.h>

static bool check_ship(const ShipQuery *query, Error *error) {
  int64_t down = llabs(query->shift.row), across = llabs(query->shift.column);
  if (!check_two_state_rule(&query->rule, error)) return false;
  if (down + across == 0 || (down != across && down != 0 && across != 0))
    return error_set(error, ERROR_INVALID,
                     "a width takes only ships that move orthogonally or diagonally; "
                     "for anything else give a box of rows and columns");
  if (query->period > MOST_SHIP_PERIOD)
    return error_set(error, ERROR_INVALID,
                     "a width takes periods up to %d; beyond that give a box of rows and columns",
                     MOST_SHIP_PERIOD);
  return true;
}

Orientation band_mirror_along(Point shift) {
  if (shift.column == 0) return FLIP_COLUMNS;
  if (shift.row == 0) return FLIP_ROWS;
  return shift.row == shift.column ? TRANSPOSE : ANTITRANSPOSE;
}

static bool choose_mirror(Band *band, Error *error) {
  const ShipQuery *query = &band->query;
  Orientation mirror = band_mirror_along(query->shift);
  bool is_allowed = rule_has_symmetry(&query->rule, mirror), is_even = query->width % 2 == 0;
  if (query->symmetries & ~(1U | 1U << mirror))
    return error_set(error, ERROR_INVALID,
                     "with a width, the only symmetry is the mirror along the ship's way");
  if (!(query->symmetries >> mirror & 1) && !query->has_gutter) {
    band->has_reflections = is_allowed && !band->shear;
    return true;
  }
  if (!is_allowed)
    return error_set(error, ERROR_INVALID, "%s does not have the mirror along the ship's way",
                     rule_spell(&query->rule));
  if (is_even && (query->has_gutter || band->shear))
    return error_set(error, ERROR_INVALID, "%s needs an odd width",
                     query->has_gutter ? "a gutter" : "a diagonal mirror");
  band->mirror = query->has_gutter ? MIRROR_GUTTER : is_even ? MIRROR_EVEN : MIRROR_ODD;
  return true;
}

static bool count_cells(Band *band, Error *error) {
  int64_t width = band->query.width;
  int64_t cells = band->mirror == MIRROR_NONE ? width : width / 2 + (band->mirror == MIRROR_ODD);
  band->cells = (int)cells;
  if (cells <= MOST_ROW_CELLS) return true;
  return error_set(error, ERROR_INVALID,
                   "a width may have at most %d cells, or so many on each side of a mirror; "
                   "beyond that give a box of rows and columns",
                   MOST_ROW_CELLS);
}

/* If the period and the distance have a common divisor, so many generations would get the same
 * place. They follow each other instead. */
static int rank_of(const Band *band, int generation) {
  return generation * (int)common_divisor(band->period, abs(band->distance)) / band->period;
}

/* The place of row 0. Generation `period` is generation 0 of another row. */
static int place_of(const Band *band, int generation) {
  return generation * band->distance + rank_of(band, generation % band->period);
}

static Phase *phase_of(Band *band, int generation) {
  return &band->phases[floor_mod(place_of(band, generation), band->period)];
}

static void list_phases(Band *band) {
  band->window = 2 * band->period;
  for (int t = 0; t < band->period; t++) {
    Phase *phase = phase_of(band, t);
    phase->generation = t;
    phase->parity = rule_strobes(&band->query.rule) && t % 2;
    phase->ahead = phase_of(band, t + 1)->behind = place_of(band, t + 1) - place_of(band, t);
    band->window = (int)max64(band->window, band->period - phase->ahead);
  }
}

/* A ship that repeats sooner does so after a whole fraction of the period and of the distance. */
static void list_early_repeats(Band *band) {
  int divisor = (int)common_divisor(band->period, abs(band->distance));
  band->has_phases = divisor > 1 || rule_strobes(&band->query.rule);
  Primes primes = prime_factors(divisor);
  for (int i = 0; i < primes.count; i++) {
    int prime = (int)primes.items[i];
    if (!delay_keeps_behaviour(&band->query.rule, band->period / prime)) continue;
    for (int t = band->period / prime; t < band->period; t++)
      phase_of(band, t)->repeat_distances[band->primes] = divisor / prime;
    band->primes++;
  }
}

bool band_make(Band *band, const ShipQuery *query, Error *error) {
  *band = (Band){.query = *query, .shear = query->shift.row != 0 && query->shift.column != 0};
  if (!check_ship(query, error) || !choose_mirror(band, error) || !count_cells(band, error))
    return false;
  int64_t distance = shift_length(query->shift);
  band->is_hopeless = distance > query->period || band->cells == 0 ||
                      !delay_keeps_behaviour(&query->rule, query->period);
  if (band->is_hopeless) return true;
  band->period = (int)query->period;
  /* At the speed of light a new row would be its own outcome, so that ship is built from behind. */
  band->distance = (int)(distance == query->period ? -distance : distance);
  Point shift = {-band->distance, band->shear ? -band->distance : 0};
  while (!point_equal(point_turned(shift, band->turn), query->shift)) band->turn++;
  list_phases(band);
  list_early_repeats(band);
  /* Every part tries all ways to begin, so they should be few, but still spread evenly. */
  enum { SPARE_CELLS = 20 };
  int64_t dealt_cells = bits_last((uint64_t)query->parts) + SPARE_CELLS;
  band->deal_depth = (int)min64(ceil_div(dealt_cells, band->cells), band->window);
  return true;
}

/* The image of a cell in the mirror. */
static Point mirrored(const Band *band, Point at) {
  return (Point){at.row + band->shear * at.column, -at.column - (band->mirror == MIRROR_EVEN)};
}

RowCell band_locate(const Band *band, int row, int column) {
  Point at = {row, column};
  if (band->mirror != MIRROR_NONE && column < 0) at = mirrored(band, at);
  int bit = (int)at.column - (band->mirror == MIRROR_GUTTER);
  return (RowCell){(int)at.row, bit >= 0 && bit < band->cells ? bit : -1};
}

static bool add_cell(const Band *band, Point at, Cells *cells, Error *error) {
  at.column += band->shear * at.row;
  return array_push(cells, ((Cell){point_turned(at, band->turn), 1}), error);
}

bool band_list_cells(const Band *band, const Row *rows, size_t count, int first, Cells *cells,
                     Error *error) {
  cells->count = 0;
  int64_t y = 0;
  for (size_t i = (size_t)floor_mod(-first, band->period); i < count; i += (size_t)band->period) {
    for (unsigned left = rows[i]; left != 0; left &= left - 1) {
      Point at = {y, bits_first(left) + (band->mirror == MIRROR_GUTTER)};
      Point image = band->mirror == MIRROR_NONE ? at : mirrored(band, at);
      if (!add_cell(band, at, cells, error)) return false;
      if (!point_equal(at, image) && !add_cell(band, image, cells, error)) return false;
    }
    y++;
  }
  Box bounds = cells_bounds(cells);
  cells_move(cells, (Point){-bounds.top, -bounds.left});
  cells_sort(cells);
  return true;
}
