// Walks the trees of two shapes together, to find the pairs of pieces that matter to a query.
#ifndef ELLIPSA_PLANE_COMPOSITE_PIECE_SEARCH_H
#define ELLIPSA_PLANE_COMPOSITE_PIECE_SEARCH_H

#include "plane/query.h"

typedef enum SearchOrder {
    BY_TIME,    // at which a, moving by `motion` in each unit of time, comes within `margin`
    BY_DISTANCE // less `margin`
} SearchOrder;

// Visits the pairs whose time or distance may be within `limit`, the likely first ones first.
// The visitor may lower the limit as it goes. Rounding is allowed for on top of the margin.
typedef struct PieceSearch {
    SearchOrder order;
    Vec2 motion;
    double margin;
    double limit;
    PiecePairVisitor *visit;
    void *context;
    Work work; // the search adds its own, but not the visitor's
} PieceSearch;

// False if the visitor stopped it.
bool el_search_pieces(PieceSearch *search, const Shape *a, const Shape *b);

// The farthest that a shape reaches from the origin along a unit direction.
double el_shape_extent(const Shape *shape, Vec2 direction);

// A convex, as a shape for a query.
EL_INLINE Shape shape_of_convex(Convex convex) {
    return (Shape){.convex = convex};
}

EL_INLINE Shape shape_of_point(Vec2 point) {
    return shape_of_convex(el_convex_disc(point, 0));
}

#endif
