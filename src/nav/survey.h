// Works out one chunk's cells from the world.
#ifndef THUD_NAV_SURVEY_H
#define THUD_NAV_SURVEY_H

#include "nav/grid.h"

// `corner` is the chunk's first cell. A failure is left in the agent's status.
PRIVATE void survey_chunk(Grid *grid, Place corner, Patch *patch);

#endif
