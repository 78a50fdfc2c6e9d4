#include "search/catalysts/problem.h"

#include "analysis/turns.h"
#include "engine/plane/plane.h"
#include "search/two_states.h"

static bool check_rule(const Rule *rule, Error *error) {
  if (!check_two_state_rule(rule, error)) return false;
  return !rule_strobes(rule) ||
         error_set(error, ERROR_INVALID,
                   "the catalyst search needs a steady background, but that of %s strobes",
                   rule_spell(rule));
}

static bool read_active(CatalystProblem *problem, const Pattern *active, Error *error) {
  if (!(problem->plane = (Pattern *)plane_from(active, error))) return false;
  Box bounds = pattern_bounds(problem->plane);
  if (box_is_empty(bounds)) return error_set(error, ERROR_INVALID, "the pattern has no live cells");
  int64_t reach = problem->terms.generations + INT64_C(64) * (problem->terms.count + 1);
  if (!box_covers(box_grown(BOX_ALL, -reach), bounds)) return pattern_refuse_leaving(error);
  return cells_of_pattern(&problem->cells, problem->plane, error) &&
         bitmap_of_cells(&problem->start, &problem->cells, error);
}

static bool read_two_states(Cells *cells, const Pattern *pattern, Error *error) {
  if (!cells_of_pattern(cells, pattern, error)) return false;
  for (size_t i = 0; i < cells->count; i++)
    if (cells->items[i].state > 1)
      return error_set(error, ERROR_INVALID, "has more than two states");
  return cells->count > 0 || error_set(error, ERROR_INVALID, "has no live cells");
}

static bool is_still_life(const Cells *cells, const Logic *logic, bool *is_still, Error *error) {
  Bitmap now = {0}, next = {0};
  bool done = bitmap_of_cells(&now, cells, error) && bitmap_after(&next, &now, logic, error);
  *is_still = done && bitmap_equal(&now, &next);
  bitmap_free(&now);
  bitmap_free(&next);
  return done;
}

static bool add_still_life(CatalystProblem *problem, const CatalystEntry *entry, const Cells *cells,
                           Error *error) {
  Box bounds = box_grown(cells_bounds(cells), 1);
  if (entry->required) bounds = box_join(bounds, pattern_bounds(entry->required));
  if (box_longer_side(bounds) > HALO_MAX_SIDE)
    return error_set(error, ERROR_INVALID, "is more than %d cells across with its required cells",
                     CATALYST_MAX_SIDE);
  Cells required = {0};
  bool added = (!entry->required || cells_of_pattern(&required, entry->required, error)) &&
               catalyst_table_add(&problem->table, cells, &required, entry->recovery,
                                  turns_allowed(&problem->plane->rule), error);
  array_free(&required);
  return added;
}

/* Its messages lack their subject. */
static bool add_catalyst(CatalystProblem *problem, const CatalystEntry *entry, bool is_optional,
                         Cells *cells, Error *error) {
  if (box_longer_side(pattern_bounds(entry->pattern)) > CATALYST_MAX_SIDE)
    return error_set(error, ERROR_INVALID, "is more than %d cells across", CATALYST_MAX_SIDE);
  bool is_still;
  if (!read_two_states(cells, entry->pattern, error) ||
      !is_still_life(cells, &problem->logic, &is_still, error))
    return false;
  if (is_still) return add_still_life(problem, entry, cells, error);
  return is_optional || error_set(error, ERROR_INVALID, "is not a still life in %s",
                                  rule_spell(&problem->plane->rule));
}

static bool add_catalysts(CatalystProblem *problem, const CatalystQuery *query, Cells *cells,
                          Error *error) {
  for (size_t i = 0; i < query->catalyst_count; i++)
    if (!add_catalyst(problem, &query->catalysts[i], query->are_defaults, cells, error)) {
      if (error->kind == ERROR_INVALID) error_prefix(error, "catalyst %zu ", i + 1);
      return false;
    }
  return problem->table.catalysts.count > 0 ||
         error_set(error, ERROR_INVALID,
                   "none of the usual catalysts is a still life in %s, so name some that are",
                   rule_spell(&problem->plane->rule));
}

static bool add_targets(CatalystProblem *problem, const Pattern *target, Cells *cells,
                        Error *error) {
  if (!read_two_states(cells, target, error)) {
    if (error->kind == ERROR_INVALID) error_prefix(error, "the target ");
    return false;
  }
  unsigned allowed = turns_allowed(&problem->plane->rule);
  for (Orientation o = 0; o < ORIENTATIONS; o++)
    if (allowed >> o & 1 && !(problem->targets[o] = pattern_turned(target, o, error))) return false;
  return true;
}

bool catalyst_problem_init(CatalystProblem *problem, const CatalystQuery *query, Error *error) {
  problem->terms = query->terms;
  if (!check_rule(&query->active->rule, error) || !read_active(problem, query->active, error))
    return false;
  Rule room[2];
  const Rule *rule = rule_on_plane(&problem->plane->rule, room).even;
  problem->logic = rule->logic;
  Cells cells = {0};
  bool done = add_catalysts(problem, query, &cells, error) &&
              (!query->target || add_targets(problem, query->target, &cells, error)) &&
              catalyst_table_finish(&problem->table, rule, error);
  array_free(&cells);
  return done;
}

static bool draw_catalyst(Pattern *plane, Place place, Error *error) {
  for (int r = 0; r < place.catalyst->rows; r++)
    for (uint64_t cells = place.catalyst->cells[r]; cells != 0; cells &= cells - 1)
      if (!pattern_set(plane, point_moved(place.corner, (Point){r, bits_first(cells)}), 1, error))
        return false;
  return true;
}

Pattern *catalyst_problem_plane(const CatalystProblem *problem, bool with_active,
                                const Place *places, int count, Error *error) {
  const Cells *cells = with_active ? &problem->cells : &(Cells){0};
  Pattern *plane = cells_to_plane(cells, &problem->plane->rule, problem->plane->generation, error);
  for (int i = 0; plane && i < count; i++)
    plane = pattern_keep_if(draw_catalyst(plane, places[i], error), plane);
  return plane;
}

void catalyst_problem_free(CatalystProblem *problem) {
  pattern_free(problem->plane);
  array_free(&problem->cells);
  bitmap_free(&problem->start);
  catalyst_table_free(&problem->table);
  for (Orientation o = 0; o < ORIENTATIONS; o++) pattern_free(problem->targets[o]);
}
