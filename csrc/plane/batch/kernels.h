// The tests of batch.h against an ellipse, compiled once for each kind of vector (see
// base/lanes.h). They settle the clear cases, and leave the rest to the scalar test.
#ifndef ELLIPSA_PLANE_BATCH_KERNELS_H
#define ELLIPSA_PLANE_BATCH_KERNELS_H

#include "plane/batch/batch.h"

#include "base/lanes.h"
#include "plane/convex/ellipse_overlap.h"

enum { ALL_LANES = (1 << LANE_COUNT) - 1 };

// A bit for each lane.
typedef struct Verdicts {
    unsigned meets, unsure;
} Verdicts;

// b^2 x^2 + a^2 y^2 in the ellipse's frame: (a b)^2 on its boundary.
EL_LANES_INLINE Lanes level(const Convex *ellipse, Lanes dx, Lanes dy) {
    Vec2 axis = ellipse->axis;
    Lanes x = lanes_add(lanes_scale(dx, axis.x), lanes_scale(dy, axis.y));
    Lanes y = lanes_sub(lanes_scale(dy, axis.x), lanes_scale(dx, axis.y));
    return lanes_add(lanes_square(lanes_scale(x, ellipse->half.y)),
                     lanes_square(lanes_scale(y, ellipse->half.x)));
}

EL_LANES_INLINE Verdicts test_points(const Convex *ellipse, const double *numbers) {
    Lanes dx = lanes_sub(lanes_gather(numbers, (ptrdiff_t)2), lanes_all(ellipse->position.x));
    Lanes dy = lanes_sub(lanes_gather(numbers + 1, (ptrdiff_t)2), lanes_all(ellipse->position.y));
    Lanes found = level(ellipse, dx, dy);
    double boundary = ellipse->half.x * ellipse->half.y;
    double beyond = boundary + EL_CLOSED_FORM_BAND * convex_scale(ellipse) * ellipse->reach;
    unsigned inside = lanes_at_most(found, lanes_all(square(boundary)));
    return (Verdicts){inside, lanes_at_most(found, lanes_all(square(beyond))) & ~inside};
}

// ellipses_verdict, with a circle for b.
EL_LANES_INLINE Verdicts test_circles(const Convex *ellipse, const double *numbers) {
    Lanes x = lanes_gather(numbers, (ptrdiff_t)3);
    Lanes y = lanes_gather(numbers + 1, (ptrdiff_t)3);
    Lanes radius = lanes_gather(numbers + 2, (ptrdiff_t)3);
    Lanes dx = lanes_sub(x, lanes_all(ellipse->position.x));
    Lanes dy = lanes_sub(y, lanes_all(ellipse->position.y));
    Lanes rr = lanes_square(radius);
    Lanes det_a = lanes_all(square(ellipse->half.x * ellipse->half.y));
    Lanes det_b = lanes_square(rr);
    Lanes m = lanes_scale(rr, vec2_dot(ellipse->half, ellipse->half));
    Lanes p = level(ellipse, dx, dy);
    Lanes q = lanes_mul(rr, lanes_add(lanes_square(dx), lanes_square(dy)));
    Lanes c1 = lanes_sub(p, lanes_add(m, det_a));
    Lanes c2 = lanes_sub(q, lanes_add(m, det_b));
    Lanes dets = lanes_mul(det_a, det_b);
    Lanes product = lanes_mul(c1, c2);
    Lanes cubes = lanes_add(lanes_mul(lanes_mul(det_a, c2), lanes_square(c2)),
                            lanes_mul(lanes_mul(det_b, c1), lanes_square(c1)));
    Lanes discriminant =
        lanes_add(lanes_sub(lanes_mul(product, lanes_add(product, lanes_scale(dets, 18))),
                            lanes_scale(lanes_square(dets), 27)),
                  lanes_scale(cubes, 4));

    Lanes scale = lanes_max(lanes_max(lanes_abs(x), lanes_abs(y)),
                            lanes_max(radius, lanes_all(convex_scale(ellipse))));
    Lanes doubt = lanes_div(lanes_scale(scale, EL_CLOSED_FORM_BAND),
                            lanes_min(radius, lanes_all(lesser(ellipse->half.x, ellipse->half.y))));
    Lanes sum1 = lanes_add(p, lanes_add(m, det_a));
    Lanes sum2 = lanes_add(q, lanes_add(m, det_b));
    Lanes rising =
        lanes_max(lanes_add(c1, lanes_mul(doubt, sum1)), lanes_add(c2, lanes_mul(doubt, sum2)));
    Lanes margin =
        lanes_scale(lanes_mul(doubt, lanes_square(lanes_mul(sum1, sum2))), EL_DISCRIMINANT_DOUBT);
    Lanes zero = lanes_all(0.0);
    return (Verdicts){lanes_at_most(lanes_min(lanes_max(c1, c2), discriminant), zero),
                      lanes_at_most(lanes_abs(discriminant), margin) & lanes_at_most(zero, rising)};
}

EL_LANES_INLINE int find_all(const Shape *shape, const double *numbers, int count, int *found,
                             bool circles) {
    const Convex ellipse = shape->convex; // a copy, which writing to `found` cannot change
    ptrdiff_t stride = circles ? 3 : 2;
    int total = 0;
    for (int first = 0; first < count; first += LANE_COUNT) {
        const double *items = numbers + first * stride;
        Verdicts verdicts = {0, ALL_LANES};
        if (first + LANE_COUNT <= count) {
            verdicts = circles ? test_circles(&ellipse, items) : test_points(&ellipse, items);
        }
        if (EL_UNLIKELY(verdicts.unsure != 0)) {
            for (int lane = 0; lane < LANE_COUNT && first + lane < count; lane++) {
                found[total] = first + lane;
                total += (circles ? el_meets_circle : el_meets_point)(shape, items + lane * stride);
            }
            continue;
        }
        EL_UNROLL
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            found[total] = first + lane; // written either way: a branch here cannot be predicted
            total += (int)(verdicts.meets >> lane & 1U);
        }
    }
    return total;
}

EL_KERNEL int find_points(const Shape *shape, const double *numbers, int count, int *found) {
    return find_all(shape, numbers, count, found, false);
}

EL_KERNEL int find_circles(const Shape *shape, const double *numbers, int count, int *found) {
    return find_all(shape, numbers, count, found, true);
}

#endif
