// A closed form for the commonest pair: an ellipse against a side of a box.
#ifndef ELLIPSA_PLANE_ESCAPE_BOX_SIDE_H
#define ELLIPSA_PLANE_ESCAPE_BOX_SIDE_H

#include "plane/escape/barrier.h"

// The signed distance. False for other shapes, and where it cannot show that a side decides.
bool el_room_at_side(const Convex *ellipse, const Convex *box, Room *room);

#endif
