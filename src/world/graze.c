// Finds where two grazes, one on each side of a ray, pinch it.
#include "world/graze.h"

bool grazes_add(Grazes *grazes, Allocator *memory, const Graze *graze, PinchHandler *pinched, void *context) {
  int side = graze->crossing.passage == PASSAGE_GRAZES_RIGHT;
  Graze *added = list_add(memory, &grazes->sides[side]);
  if (!added) return false;
  *added = *graze;

  double instant = FLUSH / graze->ray.length;
  const GrazeList *opposite = &grazes->sides[!side];
  for (size_t i = 0; i < opposite->count; i++) {
    const Graze *other = &opposite->items[i];
    double enters = greater(graze->crossing.enters, other->crossing.enters);
    double leaves = lesser(graze->crossing.leaves, other->crossing.leaves);
    if (other->blocks != graze->blocks || leaves < enters - instant || leaves <= instant) continue;
    if (!vec_equal(other->ray.origin, graze->ray.origin) || !vec_equal(other->ray.motion, graze->ray.motion)) continue;
    // Only a solid that begins at the pinch is hit. The other may be a floor that the ray has long been running along.
    const Graze *pair[] = {graze, other};
    for (int j = 0; j < 2; j++) {
      if (pair[j]->crossing.enters < greater(enters, 0) - instant && enters > 0) continue;
      pinched(context, pair[j], greater(enters, 0), pair[j]->crossing.normal);
    }
  }
  return true;
}
