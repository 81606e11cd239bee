// Where a piece with no width is inside a shape, or through it, and yet overlaps none of its
// pieces: it lies along a seam, or crosses a chain at a joint.
#ifndef ELLIPSA_PLANE_CRACKS_H
#define ELLIPSA_PLANE_CRACKS_H

#include "plane/cast.h"
#include "plane/shape.h"

// A piece, and the shape that it belongs to.
typedef struct OwnedPiece {
    const Convex *piece;
    const Shape *shape;
} OwnedPiece;

// Whether `thin` has no width, and is caught in the other's shape where it touches the other.
bool el_is_in_crack(OwnedPiece thin, OwnedPiece other);

// The same for a piece that moves along its own length: the first time at which it is caught.
bool el_enters_crack(const Convex *thin, Vec2 motion, OwnedPiece other, Impact *impact);

#endif
