// A strand is a stretch of boundary that is the graph of a function of x: an edge, or the upper or
// lower half of an ellipse.
#ifndef ELLIPSA_PLANE_MEASURES_STRAND_H
#define ELLIPSA_PLANE_MEASURES_STRAND_H

#include "plane/convex/convex.h"

typedef struct Strand {
    double from, to; // the range of x that counts
    // An ellipse's half is its diameter from `left` to `right`, plus `bulge` times a semicircle.
    Vec2 left, right;
    double bulge;
    Vec2 centre, half, axis; // of that ellipse; zero for an edge
} Strand;

// The ends must differ in x.
Strand el_strand_edge(Vec2 one_end, Vec2 other_end);

// `side` is 1 for the half of greater y, and -1 for the other.
Strand el_strand_half(Vec2 centre, Vec2 semi_axes, Vec2 axis, int side);

// The mean of y over a range of x, which may be a single value.
double el_strand_mean(const Strand *strand, double from, double to);

// The least x, from `x` on, at which `lower` is above `upper`; infinite if there is none. Of two
// strands in one array, never are both above the other at one x.
double el_strand_overtakes(const Strand *lower, const Strand *upper, double x);

// A total order, by `from` first. Only strands that are the same compare as 0.
int el_strand_compare(const Strand *a, const Strand *b);

#endif
