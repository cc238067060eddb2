#ifndef THUD_BASE_TRIG_H
#define THUD_BASE_TRIG_H

#include "base/vec.h"

#define QUARTER_TURN 1.5707963267948966

// The cosine and sine of a finite angle: exact at quarter turns and, unlike the C library's, the same everywhere.
PRIVATE Vec direction_of_angle(double angle);

#endif
