// A segment that moves along its own length has no width, so it fits the crack between two flush
// tiles, or under a wall that stands on the floor. It must not get in.
#include "world/move/mover.h"

#include "plane/query.h"

// The segment is tried this many grazes to each side, where it would meet one lip of the crack.
enum { SIDESTEP = 3 * EL_SEAM_GRAZES, LIP_GRAZES = 3 * SIDESTEP };

// It is also tried from this share of its length farther back, as it may be at the lips already.
static const double RUN_UP = 1e-3;

typedef struct LipSearch {
    const Mover *mover;
    Convex lip; // a point
    Vec2 side;  // where the other lip would be
    double graze;
} LipSearch;

static bool lacks_lip(void *context, const Convex *piece) {
    const LipSearch *search = context;
    return el_convex_gap(&search->lip, piece, search->side) >= -LIP_GRAZES * search->graze ||
           el_convex_distance(&search->lip, piece).distance > LIP_GRAZES * search->graze;
}

static Bounds around_lip(const LipSearch *search) {
    return bounds_grow(bounds_of_point(search->lip.position), LIP_GRAZES * search->graze);
}

static bool shape_lacks_lip(void *context, uint32_t slot) {
    const LipSearch *search = context;
    Response response = mover_response(search->mover, slot);
    return !response_blocks(response) ||
           el_shape_visit_pieces(search->mover->world->entries[slot].shape, around_lip(search),
                                 lacks_lip, context);
}

bool el_mover_meets_crack(const Mover *mover, const Convex *a, Vec2 motion, const Convex *b,
                          double graze, Impact *impact) {
    Vec2 ahead = vec2_unit(motion);
    Vec2 span =
        vec2_unrotate(vec2_rotate(vec2_sub(a->vertices[1], a->vertices[0]), a->axis), ahead);
    double travel = vec2_dot(motion, ahead);
    if (fabs(span.y) > 2 * graze || travel == 0) {
        return false;
    }
    Vec2 left = vec2_perp(ahead);
    Vec2 sideways = el_convex_gaps(a, b, left);
    Vec2 toward_b = sideways.x > sideways.y ? vec2_neg(left) : left;
    double run_up = RUN_UP * fabs(span.x);
    Convex aside = *a;
    aside.position =
        vec2_along(vec2_along(a->position, toward_b, SIDESTEP * graze), ahead, -run_up);
    if (!el_convex_sweep(&aside, vec2_along(motion, ahead, run_up), b, graze, impact) ||
        impact->at == 0) {
        return false;
    }
    impact->at = clamp((impact->at * (travel + run_up) - run_up) / travel, 0, 1);
    LipSearch search = {mover, el_convex_disc(impact->point, 0), vec2_neg(toward_b), graze};
    const Tree *tree = &mover->world->tree;
    return !tree->kernels->in_region(tree, around_lip(&search), shape_lacks_lip, &search);
}
