// What a shape looks like from very near a point: the directions that its pieces fill, and the gaps
// between them. Flush pieces leave no gap, so this is where seams disappear.
#ifndef ELLIPSA_PLANE_COMPOSITE_WEDGES_H
#define ELLIPSA_PLANE_COMPOSITE_WEDGES_H

#include "plane/shape.h"
#include "plane/work.h"

enum { MAX_WEDGES = 64 }; // any more separate ones at a point are left out

// The unit directions passed in turning positively from one to the other.
typedef struct Wedge {
    Vec2 from, to;
    double angle;
    double slack; // how far its sides may turn and stay within a touch of where they are
} Wedge;

typedef struct Wedges {
    Wedge items[MAX_WEDGES];
    int count;
    bool is_full; // of wedges that cannot be joined
} Wedges;

typedef struct Surroundings {
    Wedges filled;
    Wedges gaps;  // none if the point is in the interior
    int pieces;   // that touch the point
    double touch; // within which they were taken to touch it
} Surroundings;

// `touch` is the distance within which a piece counts as at the point.
void el_look_around(const Shape *shape, Vec2 point, double touch, Surroundings *around);

// The same, unless over `most` pieces have to be tried there. Returns how many were, and adds to
// `work`.
int el_look_around_within(const Shape *shape, Vec2 point, double touch, int most,
                          Surroundings *around, Work *work);

// The positive turn from one direction to another, from 0 up to a whole turn.
double el_turn_between(Vec2 from, Vec2 to);

// Whether a direction is in a wedge or on a side of it, give or take both slacks.
bool el_wedge_holds(const Wedge *wedge, Vec2 direction, double slack);

// Whether a direction runs along one of a wedge's two sides.
bool el_wedge_has_side(const Wedge *wedge, Vec2 direction);

// Two directions that tell which gap a visitor is in: the one it came from, and one into it.
typedef struct Side {
    Vec2 approach, body;
} Side;

// The normal nearest to that of one piece which the whole shape has at the point, on one side.
Vec2 el_outer_normal(const Surroundings *around, Vec2 normal, Side side);

// Whether a point on a piece's boundary is at a corner, where its normal may be that of a seam.
bool el_is_at_corner(const Convex *piece, Vec2 point, Vec2 normal, double touch);

// Whether a piece is no wider than a touch, and if so its ends.
bool el_find_spine(const Convex *piece, double touch, Vec2 ends[2]);

#endif
