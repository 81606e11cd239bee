#include "plane/convex/distance.h"

#include "plane/convex/ellipse_distance.h"
#include "plane/convex/hull_distance.h"

static Separation core_distance(const Convex *a, const Convex *b) {
    if (b->form == FORM_ELLIPSE) {
        return el_ellipse_distance(a, b);
    }
    if (a->form == FORM_ELLIPSE) {
        return separation_reversed(el_ellipse_distance(b, a));
    }
    return el_hull_distance(a, b);
}

Separation el_convex_distance(const Convex *a, const Convex *b) {
    Separation core = core_distance(a, b);
    return (Separation){core.distance - (a->radius + b->radius), core.normal,
                        vec2_along(core.on_a, core.normal, -a->radius),
                        vec2_along(core.on_b, core.normal, b->radius)};
}
