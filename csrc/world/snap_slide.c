#include "world/snap_slide.h"

#include "world/snap_grid.h"

enum { MAX_ADVANCES = 128, MAX_CURVE_STEPS = 32 };

typedef struct Support {
    Rest rest;
    Barrier barrier;
    bool found;
} Support;

static bool seek_support(void *context, const Barrier *barrier) {
    Support *support = context;
    Vec2 position = support->rest.position;
    double slack = EL_CONTACT * barrier_scale(barrier, position);
    if (fabs(el_barrier_room_along(barrier, position, support->rest.normal)) > slack ||
        !room_is_contact(el_barrier_room(barrier, position))) {
        return true;
    }
    bool same_wall = barrier->index == support->rest.wall;
    if (!support->found || same_wall) {
        support->barrier = *barrier;
        support->found = true;
    }
    return !same_wall;
}

// The barrier that is touched with the rest's normal; one of the rest's own wall if there is one.
static Support find_support(Course *course, Rest rest) {
    Support support = {.rest = rest};
    el_course_visit(course, rest.position, 0, seek_support, &support);
    return support;
}

// Takes a new rest if it is one.
static bool move_to(Course *course, Rest wanted, Rest *rest) {
    Support support = find_support(course, wanted);
    if (!support.found || el_course_is_crowded(course, wanted.position)) {
        return false;
    }
    *rest = wanted;
    rest->wall = support.barrier.index;
    return true;
}

// Whether the line along the wall goes into a barrier. It does not go into a flush tile.
static bool bars_the_way(const Course *course, const Barrier *barrier, Rest rest) {
    double slack =
        EL_TOUCH / 2 * barrier_scale(barrier, rest.position) + barrier->gap - course->gap;
    return el_barrier_room_along(barrier, rest.position, rest.normal) < -slack &&
           el_barrier_room_along(barrier, rest.position, vec2_neg(rest.normal)) < -slack;
}

typedef struct Corner {
    Rest rest;
    double distance;
} Corner;

typedef struct CornerSearch {
    Course *course;
    Rest start;
    Corner straight[2]; // the first barrier each way along the wall's tangent
    Barrier support;
    Corner best;
} CornerSearch;

// Newton's method on a convex function, from outside: it never passes the first contact.
static bool seek_straight(void *context, const Barrier *barrier) {
    CornerSearch *search = context;
    Rest rest = search->start;
    if (!bars_the_way(search->course, barrier, rest)) {
        return true;
    }
    Room room = el_barrier_room(barrier, rest.position);
    Vec2 tangent = vec2_perp(rest.normal);
    bool backward = vec2_dot(room.normal, tangent) > 0;
    Vec2 direction = backward ? vec2_neg(tangent) : tangent;
    Corner *first = &search->straight[backward];
    double distance = 0;
    for (int step = 0; room.amount > (step == 0 ? EL_CONTACT : 2 * EL_ROUNDING) * room.scale;
         step++) {
        double advance = room.amount / -vec2_dot(room.normal, direction);
        distance += advance;
        if (!(advance > 0 && distance <= first->distance + EL_PLACED * room.scale)) {
            return true;
        }
        if (step == MAX_ADVANCES) {
            EL_CAP_REACHED("sliding to a corner");
            return true;
        }
        rest.position = vec2_along(rest.position, direction, advance);
        room = el_barrier_room(barrier, rest.position);
    }
    if (first->rest.second < 0 || distance < first->distance - EL_PLACED * room.scale) {
        rest.second = barrier->index;
        *first = (Corner){rest, distance};
    }
    return true;
}

// Newton's method for the position that touches two barriers. There may be none, or the two may
// merge without a corner, so running out of steps is an answer.
static bool meet(const Barrier *a, const Barrier *b, Rest *rest) {
    for (int step = 0; step < MAX_CURVE_STEPS; step++) {
        Room of_a = el_barrier_room(a, rest->position);
        Room of_b = el_barrier_room(b, rest->position);
        double sine = vec2_cross(of_a.normal, of_b.normal);
        double scale = greater(of_a.scale, of_b.scale);
        if (square(sine) * a->piece.reach <= EL_CONTACT * scale || scale > EL_FARTHEST) {
            return false;
        }
        if (greater(fabs(of_a.amount), fabs(of_b.amount)) <= 4 * EL_ROUNDING * scale) {
            rest->normal = of_a.normal;
            return true;
        }
        Vec2 mixed =
            vec2_sub(vec2_scale(of_b.normal, of_a.amount), vec2_scale(of_a.normal, of_b.amount));
        rest->position = vec2_along(rest->position, vec2_perp(mixed), 1 / sine);
    }
    return false;
}

static void offer(CornerSearch *search, Rest rest) {
    double distance = vec2_length(vec2_sub(rest.position, search->start.position));
    double slack = EL_CONTACT * greater(vec2_max_abs(rest.position), search->support.piece.reach);
    double to_beat = search->best.distance + (search->best.rest.second < 0 ? slack : -slack);
    if (rest.second >= 0 && distance < to_beat &&
        move_to(search->course, rest, &search->best.rest)) {
        search->best.distance = distance;
    }
}

// A slide follows a curved wall all the way, but does not go round the end of a straight one.
static bool seek_curved(void *context, const Barrier *barrier) {
    CornerSearch *search = context;
    Rest rest = search->start;
    rest.second = barrier->index;
    if (meet(&search->support, barrier, &rest) &&
        (convex_is_curved(&search->support.wall) ||
         vec2_dot(rest.normal, search->start.normal) > 0x1p-20)) {
        offer(search, rest);
    }
    return true;
}

static CornerSearch search_straight(Course *course, double radius, Rest rest) {
    Corner none = {rest, radius};
    CornerSearch search = {.course = course, .start = rest, .straight = {none, none}, .best = none};
    el_course_visit(course, rest.position, radius, seek_straight, &search);
    return search;
}

void el_slide_to_corner(Course *course, double radius, Rest *rest) {
    Rest start = *rest;
    Touch touch;
    if (el_course_touch(course, start.position, &touch) && touch.at_vertex) {
        start.normal = touch.room.normal; // that of a face, where the way here was diagonal
    }
    Support support = find_support(course, start);
    if (!support.found) {
        return;
    }
    CornerSearch search = search_straight(course, radius, start);
    search.support = support.barrier;
    offer(&search, search.straight[0].rest);
    offer(&search, search.straight[1].rest);
    if (barrier_is_curved(&support.barrier) && search.best.distance > 0) {
        el_course_search(course, rest->position, &search.best.distance, seek_curved, &search);
    }
    if (search.best.rest.second >= 0) {
        *rest = search.best.rest;
    }
}

bool el_slide_to_grid(Course *course, double step, Rest *rest) {
    // The same way along a wall from either side, so that halves round alike.
    Vec2 tangent = vec2_perp(rest->normal);
    if ((fabs(tangent.x) >= fabs(tangent.y) ? tangent.x : tangent.y) < 0) {
        tangent = vec2_neg(tangent);
    }
    double along = vec2_dot(rest->position, tangent);
    double rounded = nearest_multiple(along, step);
    if (fabs(rounded - along) <= EL_CONTACT * vec2_max_abs(rest->position)) {
        return false;
    }
    CornerSearch here = search_straight(course, 0, *rest);
    Touch touch;
    if (here.straight[0].rest.second >= 0 || here.straight[1].rest.second >= 0 ||
        !el_course_touch(course, rest->position, &touch) || touch.at_vertex) {
        return false;
    }
    // Built from its components, the position on an upright wall is an exact multiple.
    Rest wanted = *rest;
    Vec2 across = vec2_scale(rest->normal, vec2_dot(rest->position, rest->normal));
    wanted.position = vec2_along(across, tangent, rounded);
    return move_to(course, wanted, rest);
}
