// Jump point search (Harabor and Grastien, 2011), without corner cutting, for grids with diagonal steps.
//
// Among equally cheap paths it follows only those that take their diagonals first, so it can scan across uniform cells
// without queueing them. A cell that is not uniform ends a scan and is expanded every way, which keeps paths cheapest
// among costs, thin walls, one-way faces and ledges.
#ifndef THUD_NAV_JUMP_POINTS_H
#define THUD_NAV_JUMP_POINTS_H

#include "nav/search.h"

// Offers the jump points in view of a settled cell. Each lies some diagonal steps, then some straight ones, away.
PRIVATE void search_offer_jump_points(const PathSearch *search, uint32_t index);

#endif
