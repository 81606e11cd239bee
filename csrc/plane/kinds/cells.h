// Cuts a polygon into convex cells, and finds its real outline.
#ifndef ELLIPSA_PLANE_KINDS_CELLS_H
#define ELLIPSA_PLANE_KINDS_CELLS_H

#include "plane/kinds/path_plan.h"

// Fills in a plan's edges and corners from its points. The outline may touch itself, and a stretch
// that it runs in both directions is no edge. False, with the place, if it crosses itself.
bool el_cut_into_cells(PathPlan *plan, Scratch *scratch, Vec2 *crossing);

#endif
