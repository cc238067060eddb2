#include "base/trig.h"

// Taylor's series in nested form: of the cosine for power 0, of sin(x) / x for power 1.
static double taylor_series(double x, int power) {
  double sum = 1;
  for (int n = 18 + power; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return sum;
}

Vec direction_of_angle(double angle) {
  double within_turn = fmod(angle, 4 * QUARTER_TURN);
  double quarters = floor(within_turn / QUARTER_TURN + 0.5);
  double rest = within_turn - quarters * QUARTER_TURN;
  // However a game computes a quarter turn, it lands within a few roundings of one.
  if (fabs(rest) <= 1e-15 * lesser(fabs(angle), 1e3)) rest = 0;

  Vec direction = vec(taylor_series(rest, 0), rest * taylor_series(rest, 1));
  for (int turns = ((int)quarters + 4) % 4; turns > 0; turns--) direction = vec_turn(direction);
  return direction;
}
