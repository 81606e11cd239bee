// What a shape that is not convex is made of: hulls in its own frame, or whole shapes.
#ifndef ELLIPSA_PLANE_PIECES_H
#define ELLIPSA_PLANE_PIECES_H

#include "plane/shape.h"
#include "plane/tree.h"

// A hull's place in the arrays of vertices and normals. It may have shrunk to one vertex.
typedef struct Span {
    int first, count;
} Span;

typedef struct Pieces {
    int count;
    FixedNode *tree; // in the shape's own frame
    // A polygon's cells or a chain's edges, and the hull of them all.
    Span *spans;
    Vec2 *vertices, *normals;
    const Convex *hull;
    const struct Pieces *edges; // the real outline, with no seams; see el_shape_visit_edges
    // Or else a compound's parts, posed in its frame.
    Shape **parts;
} Pieces;

// Whether the pieces of a shape may cover a place twice. A polygon's cells only touch.
EL_INLINE bool pieces_may_overlap(const Shape *shape) {
    return shape->pieces != NULL && shape->pieces->parts != NULL;
}

#endif
