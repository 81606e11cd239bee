#include "plane/kinds/ellipse.h"

static Vec2 ellipse_size(const Shape *shape) {
    return shape->convex.half;
}

static const char *ellipse_resize(Shape *shape, Vec2 size) {
    shape->convex = el_convex_ellipse(shape->convex.position, size, shape->convex.axis);
    return NULL;
}

static const char *circle_resize(Shape *shape, Vec2 size) {
    return ellipse_resize(shape, vec2(size.x, size.x));
}

const ShapeClass el_ellipse_class = {
    .name = "ellipse",
    .size_names = {"a", "b"},
    .size = ellipse_size,
    .resize = ellipse_resize,
    .scale_problem = el_sizes_scale_problem,
    .scale = el_sizes_scale,
    .measure = el_shape_measure_convex,
};

const ShapeClass el_circle_class = {
    .name = "circle",
    .size_names = {"r"},
    .size = ellipse_size,
    .resize = circle_resize,
    .scale_problem = el_sizes_scale_problem,
    .scale = el_sizes_scale,
    .measure = el_shape_measure_convex,
};

PolarPoint el_ellipse_polar(const Convex *ellipse, Vec2 direction) {
    double a = ellipse->half.x;
    double b = ellipse->half.y;
    Vec2 own = vec2_unrotate(direction, ellipse->axis);
    double radius = a * (b / vec2_length(vec2(b * own.x, a * own.y)));
    Vec2 normal = vec2_unit(vec2(b * b * own.x, a * a * own.y));
    double support = vec2_length(vec2(a * normal.x, b * normal.y));
    return (PolarPoint){
        .radius = radius,
        .point = vec2_along(ellipse->position, direction, radius),
        .normal = vec2_rotate(normal, ellipse->axis),
        .curvature = support * square(support / (a * b)),
    };
}

Vec2 el_ellipse_focus(const Convex *ellipse) {
    double a = ellipse->half.x;
    double b = ellipse->half.y;
    Vec2 major_axis = a >= b ? ellipse->axis : vec2_perp(ellipse->axis);
    return vec2_scale(major_axis, sqrt(fabs(a - b) * (a + b)));
}
