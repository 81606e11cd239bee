#include "plane/batch/kernels.h"

#include "plane/query.h"

static BatchKernels kernels(void) {
#ifdef EL_HAS_AVX2
    if (EL_CPU_HAS_AVX2()) {
        return el_batch_kernels_avx2;
    }
#endif
    return (BatchKernels){find_points, find_circles};
}

bool el_meets_point(const Shape *shape, const double point[2]) {
    return el_shape_contains(shape, vec2(point[0], point[1]));
}

bool el_meets_circle(const Shape *shape, const double circle[3]) {
    Shape other = {.convex = el_convex_disc(vec2(circle[0], circle[1]), circle[2]),
                   .kind = KIND_CIRCLE};
    return el_shape_overlaps(shape, &other);
}

static int find_one_by_one(const Shape *shape, const double *numbers, int count, int *found,
                           ptrdiff_t stride) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        found[total] = i;
        total += (stride == 3 ? el_meets_circle : el_meets_point)(shape, numbers + i * stride);
    }
    return total;
}

int el_find_points(const Shape *shape, const double *numbers, int count, int *found) {
    return shape->kind <= KIND_CIRCLE ? kernels().points(shape, numbers, count, found)
                                      : find_one_by_one(shape, numbers, count, found, 2);
}

int el_find_circles(const Shape *shape, const double *numbers, int count, int *found) {
    return shape->kind <= KIND_CIRCLE ? kernels().circles(shape, numbers, count, found)
                                      : find_one_by_one(shape, numbers, count, found, 3);
}
