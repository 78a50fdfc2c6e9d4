#include "analysis/motion.h"

#include <math.h>

typedef struct {
  double from, until;
} Times;

/* Narrows the times to those at which speed * time lies between `least` and `most`. */
static void narrow(Times *times, double speed, double least, double most) {
  if (speed == 0) {
    if (least > 0 || most < 0) times->until = -1;
    return;
  }
  times->from = fmax(times->from, (speed > 0 ? least : most) / speed);
  times->until = fmin(times->until, (speed > 0 ? most : least) / speed);
}

bool motion_hits(Box moving, Point velocity, Box fixed) {
  Times times = {0, INFINITY};
  narrow(&times, (double)velocity.row, motion_distance(moving.bottom, fixed.top),
         motion_distance(moving.top, fixed.bottom));
  narrow(&times, (double)velocity.column, motion_distance(moving.right, fixed.left),
         motion_distance(moving.left, fixed.right));
  return times.from <= times.until;
}
