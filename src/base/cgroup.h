/* The limits that Linux's control groups, of version 1 or 2, put on this process.
 *
 * Each is the least of its own group and those above it, and infinite if there is none. `root` is
 * put before the paths in /proc and /sys, and is "" except in tests. */
#ifndef LIFE_BASE_CGROUP_H
#define LIFE_BASE_CGROUP_H

/* In bytes. */
double cgroup_memory(const char *root);

/* The quota of processor time, in cores. It need not be whole. */
double cgroup_cores(const char *root);

#endif
