// A sine and cosine of our own, from Taylor's series.
#include "base/trig.h"

// However a game computes a quarter turn, it lands within a few roundings of one. An angle that is off by less than
// this share of itself counts as exact. The allowance stops growing at the second figure, in radians.
#define ANGLE_ROUNDING 1e-15
#define ANGLE_ROUNDING_CAP 1e3

// For an angle of at most an eighth of a turn, where later terms would not show. Even and odd powers of the square are
// summed apart, so that the processor can work on all four sums at once.
static inline Vec taylor_direction(double angle) {
  double square = angle * angle;
  double fourth = square * square;
  double cos_even = 1 / 24.0 + fourth * (1 / 40320.0 + fourth * (1 / 479001600.0 + fourth * (1 / 20922789888000.0)));
  double cos_odd = 1 / 720.0 + fourth * (1 / 3628800.0 + fourth * (1 / 87178291200.0));
  double sin_even =
      1 / 120.0 + fourth * (1 / 362880.0 + fourth * (1 / 6227020800.0 + fourth * (1 / 355687428096000.0)));
  double sin_odd = 1 / 5040.0 + fourth * (1 / 39916800.0 + fourth * (1 / 1307674368000.0));
  return vec(1 - (square / 2 - fourth * (cos_even - square * cos_odd)),
             angle - angle * (square * (1 / 6.0) - fourth * (sin_even - square * sin_odd)));
}

Vec direction_of_angle(double angle) {
  if (fabs(angle) < QUARTER_TURN / 2) return taylor_direction(angle);
  double within_turn = fabs(angle) < 4 * QUARTER_TURN ? angle : fmod(angle, 4 * QUARTER_TURN);
  // Counted from a whole turn back, so that it is positive and the cast rounds it down.
  int quarters = (int)(within_turn * (1 / QUARTER_TURN) + 4.5);
  double rest = within_turn - (quarters - 4) * QUARTER_TURN;
  if (fabs(rest) <= ANGLE_ROUNDING * lesser(fabs(angle), ANGLE_ROUNDING_CAP)) rest = 0;

  Vec direction = taylor_direction(rest);
  if (quarters & 1) direction = vec_turn(direction);
  return quarters & 2 ? vec_negate(direction) : direction;
}
