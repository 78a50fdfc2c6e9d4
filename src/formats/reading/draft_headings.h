/* The lines around the cells, which all formats mark in much the same way: #N, #C, #R, #CXRLE. */
#ifndef LIFE_FORMATS_READING_DRAFT_HEADINGS_H
#define LIFE_FORMATS_READING_DRAFT_HEADINGS_H

#include "formats/reading/draft.h"

/* Keeps a line of text, with or without a mark such as #C, #N or !, as the name, the author or a
 * comment. */
bool draft_read_comment(Draft *draft, Span line);

/* As draft_read_comment, for a line above the cells, where it may also give the rule, the position
 * or the generation. */
bool draft_read_heading(Draft *draft, Span line);

#endif
