// Where a piece with no width is inside a shape, or through it, and yet overlaps none of its
// pieces: it lies along a seam, or crosses a chain at a joint.
#ifndef ELLIPSA_PLANE_COMPOSITE_CRACKS_H
#define ELLIPSA_PLANE_COMPOSITE_CRACKS_H

#include "plane/convex/cast.h"
#include "plane/shape.h"

// A piece, and the shape that it belongs to.
typedef struct OwnedPiece {
    const Convex *piece;
    const Shape *shape;
} OwnedPiece;

// Whether `thin` has no width, and is caught in the other's shape where it touches the other.
bool el_is_in_crack(OwnedPiece thin, OwnedPiece other);

// As a moves, the first time at which either piece, going along its own length, is caught in the
// other's shape.
bool el_pieces_enter_crack(OwnedPiece a, Vec2 motion, OwnedPiece b, Impact *impact);

#endif
