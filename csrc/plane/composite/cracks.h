// Where a piece with no width is inside a shape, or through it, and yet overlaps none of its
// pieces: it lies along a seam, or crosses a chain at a joint.
#ifndef ELLIPSA_PLANE_COMPOSITE_CRACKS_H
#define ELLIPSA_PLANE_COMPOSITE_CRACKS_H

#include "plane/composite/looks.h"
#include "plane/convex/cast.h"

// A piece, and the shape that it belongs to.
typedef struct OwnedPiece {
    const Convex *piece;
    const Shape *shape;
} OwnedPiece;

// The two ways that a shape leaves a point, if it is no more than a line there.
typedef struct Bend {
    bool is_line;
    Wedge ways[2];
} Bend;

// What there is to know of a point at which a thin piece touches another shape.
typedef struct Junction {
    const Shape *thin_shape;
    Vec2 point;
    double touch;
    bool is_caught;
    Bend of_thin, of_other;
} Junction;

enum { KNOWN_JUNCTIONS = 64 };

// What one query keeps from pair to pair, since many pairs of pieces may touch at one point.
typedef struct CrackSearch {
    Looks looks;
    bool is_cautious; // a point that could not be looked at is a crack, so that no motion tunnels
    int known, next;
    Junction junctions[KNOWN_JUNCTIONS];
} CrackSearch;

// For when either shape has moved.
EL_INLINE void crack_search_forget(CrackSearch *search) {
    search->known = search->next = 0;
}

EL_INLINE void crack_search_begin(CrackSearch *search, bool is_cautious) {
    looks_begin(&search->looks);
    search->is_cautious = is_cautious;
    crack_search_forget(search);
}

// Whether either piece has no width, and is caught in the other's shape where the two touch.
bool el_pieces_in_crack(CrackSearch *search, OwnedPiece a, OwnedPiece b);

// As a moves, the first time at which either piece, going along its own length, is caught in the
// other's shape.
bool el_pieces_enter_crack(CrackSearch *search, OwnedPiece a, Vec2 motion, OwnedPiece b,
                           Impact *impact);

#endif
