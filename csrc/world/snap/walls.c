#include "world/snap/walls.h"

#include "plane/escape/escape.h"
#include "world/snap/align.h"
#include "world/snap/slide.h"

// A long move is rounded at the scale where it starts. Each further pass gains thirteen digits.
enum { MAX_PASSES = 6 };

typedef struct Nearest {
    Vec2 position;
    double within;
    Room room;
    int index; // -1 until one is found
} Nearest;

// Stops at a wall that the mover touches, each at its own scale.
static bool seek_nearest(void *context, const Barrier *barrier) {
    Nearest *nearest = context;
    Room room = el_barrier_room(barrier, nearest->position);
    bool wins = nearest->index < 0
                    ? room.amount <= nearest->within + EL_CONTACT * room.scale
                    : room.amount < nearest->room.amount - 4 * EL_ROUNDING * room.scale;
    if (wins || room_is_contact(room)) {
        nearest->room = room;
        nearest->index = barrier->index;
        nearest->within = greater(room.amount, 0);
    }
    return !room_is_contact(room);
}

static Nearest find_nearest(Course *course, Vec2 position, double radius) {
    Nearest nearest = {.position = position, .within = radius, .index = -1};
    el_course_search(course, position, &nearest.within, seek_nearest, &nearest);
    return nearest;
}

// From a position that touches a wall, or is in one.
static SnapOutcome leave_walls(Course *course, Vec2 position, double radius, Rest *rest) {
    Shape mover = *course->mover;
    mover.convex.position = position;
    Escape escape;
    if (!el_escape(&mover, course->walls, course->count, course->gap, radius, &escape)) {
        return SNAP_NO_ROOM;
    }
    *rest = (Rest){escape.position, escape.normal, escape.obstacle, -1};
    if (escape.obstacle >= 0) {
        return SNAP_DONE;
    }
    Touch touch;
    if (!el_course_touch(course, position, &touch)) {
        return SNAP_NO_TARGET;
    }
    *rest = (Rest){position, touch.room.normal, touch.barrier.index, -1};
    return SNAP_DONE;
}

// Toward a much finer scale a move stops short, or rounding could carry it through a thin wall.
static double shortfall(const Course *course, Nearest nearest) {
    double final_scale =
        greater(shape_scale(course->walls[nearest.index]), course->mover->convex.reach);
    bool is_finer = 16 * (final_scale + course->gap) < nearest.room.scale;
    return is_finer ? 16 * EL_ROUNDING * nearest.room.scale : 0;
}

// No wall is nearer than the nearest, so the straight way to it is free.
static SnapOutcome approach(Course *course, Nearest nearest, Rest *rest) {
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        Room room = nearest.room;
        double left = shortfall(course, nearest);
        Vec2 position = vec2_along(nearest.position, room.normal, left - room.amount);
        *rest = (Rest){position, room.normal, nearest.index, -1};
        nearest = find_nearest(course, position, EL_CONTACT * room.scale);
        if (nearest.index < 0) {
            return SNAP_NO_TARGET;
        }
        if (room_is_contact(nearest.room)) {
            bool has_arrived = left == 0 && !el_course_is_crowded(course, position);
            return has_arrived ? SNAP_DONE : leave_walls(course, position, HUGE_VAL, rest);
        }
    }
    EL_CAP_REACHED("settling on a wall");
    return SNAP_DONE;
}

static SnapOutcome reach_wall(Course *course, double radius, Rest *rest) {
    Vec2 start = course->mover->convex.position;
    Escape escape;
    if (!el_escape(course->mover, course->walls, course->count, course->gap, radius, &escape)) {
        return SNAP_NO_ROOM;
    }
    if (escape.obstacle >= 0) {
        *rest = (Rest){escape.position, escape.normal, escape.obstacle, -1};
        return SNAP_DONE;
    }
    Nearest nearest = find_nearest(course, start, radius);
    if (nearest.index < 0) {
        return SNAP_NO_TARGET;
    }
    return room_is_contact(nearest.room) ? leave_walls(course, start, radius, rest)
                                         : approach(course, nearest, rest);
}

SnapOutcome el_snap_to_walls(const Shape *mover, const Shape *const *walls, int count,
                             WallRules rules, WallSnap *snap) {
    Shape turned = *mover;
    Course course = {&turned, walls, count, rules.gap, 0};
    rules.radius = lesser(rules.radius, EL_FARTHEST);
    SnapOutcome outcome = reach_wall(&course, rules.radius, &snap->rest);
    snap->angle = mover->angle;
    snap->cut_short = outcome != SNAP_DONE;
    if (rules.align && outcome != SNAP_NO_TARGET) {
        // A shape that finds no room may fit once it is turned to the walls that it is in.
        Vec2 against = outcome == SNAP_DONE ? snap->rest.position : mover->convex.position;
        snap->angle = el_aligned_angle(&course, against);
        if (snap->angle != mover->angle) {
            el_shape_set_angle(&turned, snap->angle);
            outcome = reach_wall(&course, rules.radius, &snap->rest);
        }
    }
    if (outcome != SNAP_DONE) {
        return outcome;
    }
    if (rules.corner || rules.grid > 0) {
        el_slide_along_wall(&course, rules, &snap->rest);
    }
    snap->cut_short |= rules.corner && snap->rest.second < 0;
    return vec2_max_abs(snap->rest.position) <= EL_MAX_MAGNITUDE ? SNAP_DONE : SNAP_NO_ROOM;
}
