// A moving shape among walls, seen as a point among barriers. Nothing here allocates.
#ifndef ELLIPSA_PLANE_ESCAPE_COURSE_H
#define ELLIPSA_PLANE_ESCAPE_COURSE_H

#include "plane/escape/barrier.h"
#include "plane/query.h"

typedef struct Course {
    const Shape *mover; // its position plays no part
    const Shape *const *walls;
    int count;
    double gap;
    Work work;         // done so far
    Work most_work;    // at which the search under way gives up
    Work earlier_work; // of the same call, on other courses
} Course;

EL_INLINE Course course_among(const Shape *mover, const Shape *const *walls, int count,
                              double gap) {
    return (Course){mover, walls, count, gap, 0, 0, 0};
}

EL_INLINE void course_allow(Course *course, Work budget) {
    course->most_work = course->work + budget;
}

EL_INLINE bool course_is_spent(const Course *course) {
    return course->work > course->most_work;
}

// A convex set of positions that are not free: one barrier, or what two have in common.
typedef struct Cover {
    Barrier barriers[2];
    int count;
    Room room; // of the first barrier, where the cover was found
} Cover;

typedef struct Touch {
    Barrier barrier;
    Room room;
    bool at_vertex; // where a corner meets a corner, and the normal is one of many
} Touch;

// Returns false to stop.
typedef bool BarrierVisitor(void *context, const Barrier *barrier);

// Visits, wall by wall, at least the barriers that come within `margin` of a position or touch it.
// Returns false if the visitor stopped it.
bool el_course_visit(Course *course, Vec2 position, double margin, BarrierVisitor *visit,
                     void *context);

// The same, near pieces first, for a visitor that lowers the margin as it goes, at most to 0.
bool el_course_search(Course *course, Vec2 position, const double *margin, BarrierVisitor *visit,
                      void *context);

// Finds a cover that a position is deeper in than `enough`, or else its deepest, and returns the
// depth; 0 if it is free. `cover` holds the last one found, or has a count of 0. A segment held
// between two flush pieces overlaps neither, but is not free. Once the course is spent, no
// segment that touches anything is.
double el_course_depth(Course *course, Vec2 position, double enough, Cover *cover);

Room el_cover_room(Course *course, const Cover *cover, Vec2 position);

// Where the line from a position in the cover to `*end` leaves it: false if it never does.
bool el_cover_leave(Course *course, const Cover *cover, Vec2 inside, Vec2 *end);

// The first barrier that a position touches. One that it touches only at a vertex comes last, since
// that normal may point along a floor of tiles.
bool el_course_touch(Course *course, Vec2 position, Touch *touch);

// The same as el_shape_overlaps with one wall, and quicker for a mover that rests on it.
bool el_course_overlaps(Course *course, Vec2 position, int index);

// Whether the mover overlaps a wall at a position, or is nearer to one than the gap.
bool el_course_is_crowded(Course *course, Vec2 position);

#endif
