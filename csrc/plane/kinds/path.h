// Polygons and chains. They keep the points they were given, and derive all else from those and a
// stretch, so that no amount of resizing wears them down.
#ifndef ELLIPSA_PLANE_KINDS_PATH_H
#define ELLIPSA_PLANE_KINDS_PATH_H

#include "plane/composite/pieces.h"
#include "plane/kinds/path_plan.h"

typedef struct PathShape {
    Shape shape;
    PathPlan plan; // its arrays are in the block; the corners are in order of their cells
    Vec2 centroid; // of the points given, which is the origin of the own frame
    Vec2 extent;   // their width and height
    Vec2 stretch;
    bool reversed; // whether their winding is negative
    Measures measures;
    Vec2 *hull_vertices, *hull_normals;
    Pieces edges; // segments; a polygon's have their first normal pointing outward
    Pieces cells;
} PathShape;

extern const ShapeClass el_polygon_class;
extern const ShapeClass el_chain_class;

size_t el_path_bytes(const PathPlan *plan);

// Fills a new shape in a block of that size, and puts its position at the centroid.
void el_path_build(PathShape *path, const PathPlan *plan, Scratch *scratch);

// Sets the stretch. Returns NULL, or says why not and changes nothing.
const char *el_path_stretch(PathShape *path, Vec2 stretch);

#endif
