/* What Boards and Planes share. Formats, analyses and most Lua methods are written against this.
 *
 * A kind of pattern embeds a Pattern first and supplies a PatternType. A pattern belongs to one
 * thread at a time, together with those made from it; pattern_detached makes one that does not.
 * After any failure a pattern is whole, and its generation is true. */
#ifndef LIFE_ENGINE_PATTERN_H
#define LIFE_ENGINE_PATTERN_H

#include "engine/cells/count.h"
#include "engine/cells/layers.h"
#include "engine/cells/raster.h"
#include "engine/rule/rule.h"
#include "engine/topology.h"

typedef struct PatternType PatternType;

typedef struct {
  const PatternType *type;
  Rule rule;
  int64_t generation;
  uint64_t version; /* grows whenever the cells may have changed */
  Topology tube;    /* of a Plane that is bounded in one direction; otherwise zeroed */
} Pattern;

/* The functions below give the contracts. They check the arguments and keep `version`. */
struct PatternType {
  const char *name;
  void (*destroy)(Pattern *);
  Pattern *(*clone)(const Pattern *, bool detached, Error *);
  const Topology *(*topology)(const Pattern *);
  bool (*adopt_rule)(Pattern *, const Rule *, Error *);
  int (*get)(const Pattern *, Point);
  bool (*read_box)(const Pattern *, const Box *, Layer *, Error *);
  bool (*put)(Pattern *, const Patch *, Blend, Error *);
  bool (*reserve)(Pattern *, const Patch *, Error *); /* so that `put` cannot fail; or NULL */
  void (*tidy)(Pattern *); /* frees what edits have left behind, now and then; or NULL */
  void (*clear)(Pattern *);
  void (*become)(Pattern *, Pattern *clone);
  Count (*population)(const Pattern *);
  Box (*bounds)(const Pattern *);
  bool (*visit)(const Pattern *, Box region, PatchVisitor *, void *context, Error *);
  Box (*strip)(const Pattern *, int64_t row);
  bool (*rasterize)(const Pattern *, const Raster *, Error *);
  bool (*advance)(Pattern *, int64_t generations, bool *changed, Error *);
  bool (*equal)(const Pattern *, const Pattern *, bool *equal, Error *);
  bool (*paste)(Pattern *, const Pattern *, Point, Blend, Error *);
  Pattern *(*cropped)(const Pattern *, Box, Error *);
  Pattern *(*turned)(const Pattern *, Orientation, Error *);
  Pattern *(*with_states)(const Pattern *, const StateMap *, Error *);
  bool (*has_cache)(const Pattern *); /* NULL, with the next, for a type that never has one */
  void (*drop_cache)(Pattern *);
};

/* NULL is allowed. */
void pattern_free(Pattern *pattern);

/* Passes on a new pattern if all went well, and otherwise frees it. */
static inline Pattern *pattern_keep_if(bool succeeded, Pattern *pattern) {
  if (!succeeded) pattern_free(pattern);
  return succeeded ? pattern : NULL;
}

static inline Pattern *pattern_clone(const Pattern *pattern, Error *error) {
  return pattern->type->clone(pattern, false, error);
}

/* A clone that shares nothing. It only reads, so threads may detach one idle pattern at once. */
static inline Pattern *pattern_detached(const Pattern *pattern, Error *error) {
  return pattern->type->clone(pattern, true, error);
}

/* NULL for a Plane. */
static inline const Topology *pattern_topology(const Pattern *pattern) {
  return pattern->type->topology(pattern);
}

/* NULL unless it is a Plane that is bounded in one direction: a tube or a strip. */
static inline const Topology *pattern_tube(const Pattern *pattern) {
  return pattern->tube.surface ? &pattern->tube : NULL;
}

/* What its rule's suffix says: a Board's topology, a tube, or NULL for the whole plane. */
static inline const Topology *pattern_grid(const Pattern *pattern) {
  return pattern_tube(pattern) ? pattern_tube(pattern) : pattern_topology(pattern);
}

/* Where cells may lie. */
static inline Box pattern_extent(const Pattern *pattern) {
  if (pattern_tube(pattern)) return tube_box(&pattern->tube);
  const Topology *topology = pattern_topology(pattern);
  return topology ? topology_box(topology) : BOX_ALL;
}

/* Keeps the cells. Fails, with nothing changed, if one has a state that the rule lacks, or if this
 * kind of pattern cannot run the rule. */
bool pattern_set_rule(Pattern *pattern, const Rule *rule, Error *error);

/* Whether it holds memory that only makes it faster, and a way to give that back. */
static inline bool pattern_has_cache(const Pattern *pattern) {
  return pattern->type->has_cache && pattern->type->has_cache(pattern);
}

static inline void pattern_drop_cache(Pattern *pattern) {
  if (pattern_has_cache(pattern)) pattern->type->drop_cache(pattern);
}

/* Reading */

/* The point lies in the extent. Every state but 0 is alive. */
static inline int pattern_state(const Pattern *pattern, Point point) {
  return pattern->type->get(pattern, point);
}

static inline bool pattern_get(const Pattern *pattern, Point point) {
  return pattern_state(pattern, point) != 0;
}

/* The point lies in the extent or just off it, where the topology says what it stands for. */
int pattern_state_around(const Pattern *pattern, Point point);

static inline Count pattern_population(const Pattern *pattern) {
  return pattern->type->population(pattern);
}

/* The bounds of the live cells, or BOX_EMPTY. */
static inline Box pattern_bounds(const Pattern *pattern) { return pattern->type->bounds(pattern); }

/* The rectangle that a file or a text shows: a whole Board, or a Plane's bounds. */
static inline Box pattern_frame(const Pattern *pattern) {
  return pattern_topology(pattern) ? pattern_extent(pattern) : pattern_bounds(pattern);
}

/* Shows the visitor the live cells in the region, in patches that are not empty, in any order. The
 * patches lie on a grid: any two have the same rows or none in common, and no cell comes twice.
 * The visitor must not change this pattern, and one made from it only by pattern_put. For reading
 * order, see scan.h. */
static inline bool pattern_visit(const Pattern *pattern, Box region, PatchVisitor *visitor,
                                 void *context, Error *error) {
  return pattern->type->visit(pattern, region, visitor, context, error);
}

/* The rows from `row` on that are best visited in one go, skipping only dead ones. BOX_EMPTY when
 * there are no more. */
static inline Box pattern_strip(const Pattern *pattern, int64_t row) {
  return pattern->type->strip(pattern, row);
}

/* Reads a box into as many layers as the rule has. It lies in the extent, is not empty, and is no
 * larger than a layer. The columns beyond it are dead, and the rows beyond it undefined, which
 * makes a small box quick. */
static inline bool pattern_read_box(const Pattern *pattern, const Box *box, Layer *layers,
                                    Error *error) {
  return pattern->type->read_box(pattern, box, layers, error);
}

/* Fills the counts, in time that follows the pixels rather than the cells of a huge pattern. Where
 * scale is above 256, a cell within an eighth of a pixel of a border may count on its other side,
 * unless scale is a power of two and divides the origin. */
bool pattern_rasterize(const Pattern *pattern, const Raster *raster, Error *error);

/* Same type, extent and states. */
bool pattern_equal(const Pattern *a, const Pattern *b, bool *equal, Error *error);

/* Changing */

/* The patch's live cells lie in the extent, and the rule has their state. To draw many cells, see
 * pen.h. */
static inline bool pattern_put(Pattern *pattern, const Patch *patch, Blend blend, Error *error) {
  pattern->version++;
  return pattern->type->put(pattern, patch, blend, error);
}

/* The point lies in the extent, and the rule has the state. */
bool pattern_set(Pattern *pattern, Point point, int state, Error *error);

void pattern_clear(Pattern *pattern);

/* Takes the cells of a clone of the pattern that has been edited, and frees that. Several edits
 * can thus succeed or fail together. */
void pattern_become(Pattern *pattern, Pattern *clone);

/* Blends in `other`, which may be the same pattern, with its (0, 0) at `at`. Fails, with nothing
 * changed, if a live cell would land outside the extent, or has a state that the rule lacks. */
bool pattern_paste(Pattern *pattern, const Pattern *other, Point at, Blend blend, Error *error);

/* As pattern_paste, but keeps only the cells that live in both. */
bool pattern_intersect(Pattern *pattern, const Pattern *other, Point at, Error *error);

/* Advances by 0 or more generations. `changed`, unless NULL, tells whether any cell differs from
 * before. A failure may leave the pattern part of the way, except that with `changed` a lack of
 * memory leaves it at the start, so that the call can be repeated. */
bool pattern_advance(Pattern *pattern, int64_t generations, bool *changed, Error *error);

/* New patterns of the same type and rule. All but pattern_after keep the generation too. */

/* Some generations on. */
Pattern *pattern_after(const Pattern *pattern, int64_t generations, Error *error);

/* The region's corner becomes (0, 0). It is not empty, and lies within BOX_ALL. A piece of a tube
 * is on the whole plane. */
static inline Pattern *pattern_cropped(const Pattern *pattern, Box region, Error *error) {
  return pattern->type->cropped(pattern, region, error);
}

/* A Board turns as a whole, a Plane about (0, 0), and a tube about its middle line. */
static inline Pattern *pattern_turned(const Pattern *pattern, Orientation orientation,
                                      Error *error) {
  return pattern->type->turned(pattern, orientation, error);
}

/* A copy in which each state is changed by the map, to a state that the rule has. */
static inline Pattern *pattern_with_states(const Pattern *pattern, const StateMap *map,
                                           Error *error) {
  return pattern->type->with_states(pattern, map, error);
}

/* Refusals that many operations share */

/* Fails unless cells with these bounds, moved by `at`, lie in the extent. */
bool pattern_check_landing(const Pattern *pattern, Box bounds, Point at, Error *error);

/* Fails, saying that cells would leave the Plane. */
bool pattern_refuse_leaving(Error *error);

#endif
