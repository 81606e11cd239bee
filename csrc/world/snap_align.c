#include "world/snap_align.h"

#include "world/snap.h"

// The search for the face whose outward normal is nearest to a direction.
typedef struct Facing {
    Vec2 wanted;
    Vec2 normal; // `wanted`, until one is found
    double cosine;
    Vec2 contact; // on a wall, the point that the face must pass through
    double rounding;
} Facing;

static Facing facing(Vec2 wanted) {
    return (Facing){.wanted = wanted, .normal = wanted, .cosine = -2};
}

static void offer(Facing *facing, Vec2 normal) {
    double cosine = vec2_dot(normal, facing->wanted);
    if (cosine > facing->cosine + EL_ROUNDING) {
        facing->cosine = cosine;
        facing->normal = normal;
    }
}

// The wall's own direction counts, not the contact's, which at a corner is the mover's.
static bool seek_wall_face(void *context, const Convex *stretch) {
    Facing *facing = context;
    if (convex_is_curved(stretch)) {
        return true;
    }
    Vec2 contact = convex_to_own(stretch, facing->contact);
    for (int i = 0; i < stretch->count; i++) {
        double height = vec2_dot(vec2_sub(contact, stretch->vertices[i]), stretch->normals[i]);
        if (fabs(height) <= facing->rounding) {
            offer(facing, hull_face_normal(stretch, i));
        }
    }
    return true;
}

static bool seek_own_face(void *context, const Convex *stretch) {
    Facing *facing = context;
    if (stretch->form == FORM_ELLIPSE) {
        Vec2 axis = stretch->axis;
        for (int quarter = 0; quarter < 4; quarter++, axis = vec2_perp(axis)) {
            offer(facing, axis);
        }
    }
    for (int i = 0; i < stretch->count && stretch->form != FORM_DISC; i++) {
        offer(facing, hull_face_normal(stretch, i));
    }
    return true;
}

typedef struct Alignment {
    const Course *course;
    Vec2 position;
    double angle;
    double turn; // the least so far
} Alignment;

static Vec2 wall_normal(const Shape *wall, Separation separation, double scale) {
    Facing face = facing(separation.normal);
    face.contact = separation.on_b;
    face.rounding = EL_CONTACT * scale;
    Bounds near_contact = bounds_grow(bounds_of_point(face.contact), face.rounding);
    el_shape_visit_pieces(wall, near_contact, seek_wall_face, &face);
    return face.normal;
}

static bool align_to_barrier(void *context, const Barrier *barrier) {
    Alignment *alignment = context;
    const Shape *mover = alignment->course->mover;
    Convex piece = barrier_piece_at(barrier, alignment->position);
    Separation separation = el_convex_distance(&piece, &barrier->wall);
    double scale = pair_scale(&piece, &barrier->wall);
    if (separation.distance - barrier->gap > EL_CONTACT * scale) {
        return true;
    }
    Vec2 inward =
        vec2_neg(wall_normal(alignment->course->walls[barrier->index], separation, scale));

    // Faces are found at angle 0, so that an upright wall gives an exact angle.
    Shape upright = *mover;
    upright.convex.axis = vec2(1, 0);
    Facing face = facing(vec2_unrotate(inward, mover->convex.axis));
    Bounds whole = bounds_grow(bounds_of_point(mover->convex.position), 2 * mover->convex.reach);
    el_shape_visit_pieces(&upright, whole, seek_own_face, &face);
    Vec2 axis = vec2_unrotate(inward, face.normal);
    double angle = same_angle_near(atan2(axis.y, axis.x), mover->angle);
    double turn = fabs(angle - mover->angle);
    if (face.cosine < -1 || turn * mover->convex.reach <= EL_PLACED * scale) {
        alignment->angle = mover->angle;
        return false;
    }
    if (turn < alignment->turn - EL_TOUCH) {
        alignment->angle = angle;
        alignment->turn = turn;
    }
    return true;
}

double el_aligned_angle(Course *course, Vec2 position) {
    Alignment alignment = {course, position, course->mover->angle, HUGE_VAL};
    el_course_visit(course, position, 0, align_to_barrier, &alignment);
    return alignment.angle;
}
