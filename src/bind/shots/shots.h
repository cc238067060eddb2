// The userdata of a group of shots. Its user value is its world's anchor, which keeps the world alive.
#ifndef THUD_BIND_SHOTS_SHOTS_H
#define THUD_BIND_SHOTS_SHOTS_H

#include "bind/tools/handle.h"
#include "shots/shots.h"

// Of a velocity or an acceleration, on each axis.
#define MOST_SPEED 1e12
#define MOST_SECONDS 1e9

typedef struct ShotsHandle {
  const HandleType *type;
  Shots shots;
} ShotsHandle;

PRIVATE const HandleType *shots_type(void);

static inline double check_speed(lua_State *L, Field field) {
  return check_between(L, field, -MOST_SPEED, MOST_SPEED, "a number from -1e12 to 1e12");
}

// False for a number that does not fit in a ShotData, or would not come back from one as the same value.
static inline bool number_fits_shot_data(double number) {
  return !signbit(number) && number < SHOT_NUMBER && number == (int32_t)number;
}

#endif
