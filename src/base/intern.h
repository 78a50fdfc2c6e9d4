/* Values that are kept once each, unchanged, for as long as the process runs. Thread-safe. */
#ifndef LIFE_BASE_INTERN_H
#define LIFE_BASE_INTERN_H

#include "base/error.h"

/* The lasting copy of these bytes, which is the same for equal bytes, so that its address can stand
 * for them. It is aligned for any vector, and counts against the budget. Padding must be zeroed. */
const void *intern(const void *bytes, size_t size, Error *error);

#endif
