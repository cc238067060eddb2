// The test behind a rule's `when = "inside"`.
#ifndef THUD_REACT_ENCLOSURE_H
#define THUD_REACT_ENCLOSURE_H

#include "world/obstacle.h"

// Whether all of a shape lies within the area that the obstacles make together. Flush with its edge is within.
PRIVATE bool obstacles_enclose(const Obstacle *obstacles, size_t count, const Shape *shape, Vec position);

#endif
