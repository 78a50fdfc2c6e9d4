#include "binding/limit_options.h"

const char *limit_key(Limit limit) {
  static const char *const keys[] = {LIMIT_KEYS, NULL};
  return keys[limit];
}

/* The allowance, or four times what the pattern starts with if that is more. */
static int64_t with_room_for(int64_t allowance, uint64_t start) {
  return start > INT64_MAX / 4 ? INT64_MAX : max64(allowance, 4 * (int64_t)start);
}

Limits check_limits(lua_State *L, int index, LimitDefaults defaults, const Pattern *pattern) {
  static const Limits allowances[] = {
      [LIMITS_TO_SETTLE] = {200000, 20000, 1000000},
      [LIMITS_TO_GROW] = {200000, 100000, 1000000},
      [LIMITS_FOR_RULES] = {200, 200, 64},
  };
  /* A tube is only stepped in search of a cycle. Nothing there proves that a spaceship has escaped,
   * so it is this length that ends the run. */
  enum { TUBE_LENGTH = 4096 };
  Limits limits = allowances[defaults];
  if (pattern && pattern_tube(pattern)) limits.size = min64(limits.size, TUBE_LENGTH);
  if (pattern && pattern_topology(pattern) && defaults != LIMITS_FOR_RULES) {
    limits.population = limits.size = INT64_MAX; /* a Board cannot outgrow itself */
  } else if (pattern) {
    limits.population = with_room_for(limits.population, pattern_population(pattern));
    limits.size = with_room_for(limits.size, (uint64_t)limited_size(pattern));
  }
  int64_t *values[] = {&limits.generations, &limits.population, &limits.size};
  for (int i = 0; i < LIMIT_NONE; i++)
    *values[i] = optional_integer(L, index + 1 + i, limit_key((Limit)i), 0, INT64_MAX, *values[i]);
  return limits;
}
