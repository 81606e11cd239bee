// The classic approximate ellipse test, kept for comparison. Nothing else in the library samples.
#ifndef ELLIPSA_PLANE_MEASURES_SAMPLED_H
#define ELLIPSA_PLANE_MEASURES_SAMPLED_H

#include "plane/shape.h"

// Whether one of the ellipse's evenly spaced polar points lies in the other shape, or either
// position lies in the other shape.
bool el_overlaps_sampled(const Shape *ellipse, const Shape *other, int samples);

#endif
