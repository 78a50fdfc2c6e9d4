/* The names of common objects. */
#ifndef LIFE_ANALYSIS_NAMES_H
#define LIFE_ANALYSIS_NAMES_H

#include <stddef.h>

/* The common name for an apgcode of B3/S23, or NULL. */
const char *common_name(const char *apgcode, size_t length);

#endif
