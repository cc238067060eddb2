// Passages: the ways through openings that an agent fits, but that no step between the centres of cells goes through.
//
// Four neighbouring centres make a square, with nine spots. If half steps between those lead somewhere that the
// square's whole steps do not, the square is a passage and all its half steps are kept. Spots are half a cell apart, so
// every opening that is half a cell wider than the agent has a line of them. Routes and steering take half steps; paths
// of cells do not. The nodes of a grid are the centres of its open cells, and the spots of its passages.
#ifndef THUD_NAV_PASSAGE_H
#define THUD_NAV_PASSAGE_H

#include "nav/grid.h"

// For a patch whose steps are final. Marks the cells that have half steps, and fills in the patch's `half_steps`.
PRIVATE void patch_find_passages(Patch *patch, Grid *grid);

#endif
