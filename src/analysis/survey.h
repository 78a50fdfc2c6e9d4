/* Every neighbourhood of a list of cells that is not empty, with the cells that are in it. */
#ifndef LIFE_ANALYSIS_SURVEY_H
#define LIFE_ANALYSIS_SURVEY_H

#include "analysis/cells.h"

typedef struct {
  Point centre;
  unsigned neighbourhood;
  size_t cells[9]; /* for each set bit of the neighbourhood, that cell's index in the list */
} Sight;

/* Returns false, having filled the error, to stop. */
typedef bool SightVisitor(void *context, const Sight *sight, Error *error);

/* The cells are in reading order, and so are the visits. */
bool survey(const Cells *cells, SightVisitor *visitor, void *context, Error *error);

#endif
