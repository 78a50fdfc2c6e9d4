/* What this process may use of the machine, containers and batch schedulers considered. */
#ifndef LIFE_BASE_MACHINE_H
#define LIFE_BASE_MACHINE_H

#include <stddef.h>

/* The least of physical memory, the cgroup limits and the resource limits, in bytes. */
size_t machine_memory(void);

/* The bytes of the third-level cache, or 0 if that is not known. */
size_t machine_shared_cache(void);

/* The cores in the affinity mask, or the cgroup's quota if that is less. At least 1. */
int machine_cores(void);

#endif
