#include "base/machine.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_ROOM = 1024 };

/* A file's number, or the ratio of its two numbers. Infinite for "max" or no file. */
static double read_limit(const char *path) {
  char line[64] = "", *rest = NULL;
  FILE *file = fopen(path, "re");
  if (!file) return INFINITY;
  bool got_line = fgets(line, sizeof line, file) != NULL;
  (void)fclose(file);
  double amount = strtod(line, &rest), period = strtod(rest, NULL);
  if (!got_line || amount <= 0) return INFINITY;
  return period > 0 ? amount / period : amount;
}

/* The least limit in the file `name` of a group and of the groups above it. */
static double least_above(const char *mount, char *group, const char *name) {
  double least = INFINITY;
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    char path[2 * PATH_ROOM];
    *end = '\0';
    (void)snprintf(path, sizeof path, "%s%s/%s", mount, group, name);
    least = fmin(least, read_limit(path));
  }
  return least;
}

/* `marker` picks the hierarchy's line of /proc/self/cgroup. */
static double cgroup_limit(const char *marker, const char *mount, const char *name) {
  FILE *file = fopen("/proc/self/cgroup", "re");
  if (!file) return INFINITY;
  double least = INFINITY;
  for (char line[PATH_ROOM]; fgets(line, sizeof line, file);) {
    line[strcspn(line, "\n")] = '\0';
    char *found = strstr(line, marker);
    if (found) least = fmin(least, least_above(mount, found + strlen(marker), name));
  }
  (void)fclose(file);
  return least;
}

static double resource_limit(int resource) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return INFINITY;
  return (double)limit.rlim_cur;
}

size_t machine_memory(void) {
  double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  bytes = fmin(bytes, fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
  bytes = fmin(bytes, cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"));
  bytes = fmin(bytes, cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
  return (size_t)bytes;
}

int machine_cores(void) {
  cpu_set_t allowed;
  bool masked = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  double cores = masked ? CPU_COUNT(&allowed) : (double)sysconf(_SC_NPROCESSORS_ONLN);
  cores = fmin(cores, ceil(cgroup_limit("0::", "/sys/fs/cgroup", "cpu.max")));
  return cores < 1 ? 1 : (int)cores;
}
