#include "plane/measures/intersections.h"

#include "base/sort.h"
#include "plane/composite/pieces.h"
#include "plane/composite/wedges.h"
#include "plane/measures/meeting.h"
#include "plane/query.h"

// Meetings within this many touches are one point.
enum { MERGED_TOUCHES = 4 };

typedef bool StrokePairVisitor(void *context, const Stroke *a, const Stroke *b);

typedef struct Pair {
    const Shape *shapes[2]; // the smaller first
    double touch;
} Pair;

typedef struct PairWalk {
    const Pair *pair;
    Bounds region;
    StrokePairVisitor *visit;
    void *context;
    const Stroke *first;
} PairWalk;

static Bounds common_bounds(Bounds a, Bounds b) {
    return (Bounds){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                    {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}

static bool take_second(void *context, const Stroke *stroke) {
    const PairWalk *walk = context;
    return walk->visit(walk->context, walk->first, stroke);
}

static bool take_first(void *context, const Stroke *stroke) {
    PairWalk *walk = context;
    Bounds around = bounds_grow(el_stroke_bounds(stroke, 0, 1), 2 * walk->pair->touch);
    walk->first = stroke;
    return el_shape_visit_strokes(walk->pair->shapes[1], common_bounds(around, walk->region),
                                  take_second, walk);
}

static bool visit_stroke_pairs(const Pair *pair, Bounds region, StrokePairVisitor *visit,
                               void *context) {
    PairWalk walk = {pair, bounds_grow(region, 2 * pair->touch), visit, context, NULL};
    return el_shape_visit_strokes(pair->shapes[0], walk.region, take_first, &walk);
}

static bool is_a_side(const Wedge *gap, Vec2 direction) {
    return el_wedge_holds(&(Wedge){gap->from, gap->from, 0, gap->slack}, direction, 0) ||
           el_wedge_holds(&(Wedge){gap->to, gap->to, 0, gap->slack}, direction, 0);
}

// Whether a point of a stroke is on the outline of the whole shape, and whether that outline leaves
// the point in a direction, unless that is NULL.
static bool shows(const Shape *shape, Vec2 point, const Vec2 *direction, double touch) {
    if (!pieces_may_overlap(shape)) {
        return true;
    }
    Surroundings around;
    el_look_around(shape, point, touch, &around);
    for (int i = 0; i < around.gaps.count; i++) {
        if (direction == NULL || is_a_side(&around.gaps.items[i], *direction)) {
            return true;
        }
    }
    return false;
}

static bool both_show(const Pair *pair, Vec2 point, const Vec2 *direction) {
    return shows(pair->shapes[0], point, direction, 2 * pair->touch) &&
           shows(pair->shapes[1], point, direction, 2 * pair->touch);
}

typedef struct Junction {
    const Pair *pair;
    Vec2 point;
    Bounds directions; // in which the outlines run together from it
} Junction;

// Stops at a second direction.
static bool add_directions(void *context, const Stroke *a, const Stroke *b) {
    Junction *junction = context;
    double touch = junction->pair->touch;
    if ((a->span == 0) != (b->span == 0) || !el_stroke_passes(a, junction->point, 2 * touch) ||
        !el_stroke_passes(b, junction->point, 2 * touch)) {
        return true;
    }
    Meetings meetings;
    el_stroke_meetings(a, b, touch, &meetings);
    Vec2 directions[2];
    int count =
        meetings.together ? el_shared_directions(a, b, junction->point, 2 * touch, directions) : 0;
    for (int i = 0; i < count; i++) {
        if (both_show(junction->pair, junction->point, &directions[i])) {
            junction->directions =
                bounds_union(junction->directions, bounds_of_point(directions[i]));
        }
    }
    Vec2 spread = bounds_size(junction->directions);
    return greater(spread.x, spread.y) < 1e-3;
}

static bool is_end(const Stroke *stroke, Vec2 point) {
    return vec2_equal(stroke->ends[0], point) || vec2_equal(stroke->ends[1], point);
}

// Whether the outlines run together on both sides of a meeting.
static bool is_midway(const Pair *pair, const Stroke *a, const Stroke *b, Vec2 point) {
    // Only the parts of a compound can join an outline anywhere but at the end of a stroke.
    return (is_end(a, point) || is_end(b, point) || pieces_may_overlap(pair->shapes[0]) ||
            pieces_may_overlap(pair->shapes[1])) &&
           !visit_stroke_pairs(pair, bounds_of_point(point), add_directions,
                               &(Junction){pair, point, bounds_empty()});
}

typedef struct Search {
    Pair pair;
    IntersectionVisitor *visit;
    void *context;
} Search;

static bool report_meetings(void *context, const Stroke *a, const Stroke *b) {
    const Search *search = context;
    Meetings meetings;
    el_stroke_meetings(a, b, search->pair.touch, &meetings);
    for (int i = 0; i < meetings.count; i++) {
        Vec2 point = meetings.points[i];
        if (both_show(&search->pair, point, NULL) && !is_midway(&search->pair, a, b, point) &&
            !search->visit(search->context, point)) {
            return false;
        }
    }
    return true;
}

bool el_shape_visit_intersections(const Shape *a, const Shape *b, Bounds region,
                                  IntersectionVisitor *visit, void *context) {
    if (a->convex.reach > b->convex.reach) {
        return el_shape_visit_intersections(b, a, region, visit, context);
    }
    Search search = {{{a, b}, EL_TOUCH * pair_scale(&a->convex, &b->convex)}, visit, context};
    Bounds of_b = bounds_grow(el_shape_bounds(b), 2 * search.pair.touch);
    return !bounds_meet(region, of_b) ||
           visit_stroke_pairs(&search.pair, common_bounds(region, of_b), report_meetings, &search);
}

static bool precedes_by_x(const void *a, const void *b) {
    const Vec2 *p = a;
    const Vec2 *q = b;
    return p->x != q->x ? p->x < q->x : p->y < q->y;
}

static bool precedes_by_y(const void *a, const void *b) {
    const Vec2 *p = a;
    const Vec2 *q = b;
    return p->y != q->y ? p->y < q->y : p->x < q->x;
}

// Rounding must not decide the order of points that share an x, nor part the copies of one point.
static void sort_points(Vec2 *points, int count, double same) {
    sort_items(points, (size_t)count, sizeof *points, precedes_by_x);
    int start = 0;
    for (int i = 1; i <= count; i++) {
        if (i == count || points[i].x - points[i - 1].x > same) {
            sort_items(points + start, (size_t)(i - start), sizeof *points, precedes_by_y);
            start = i;
        }
    }
}

int el_merge_intersections(const Shape *a, const Shape *b, Vec2 *points, int count) {
    double same = MERGED_TOUCHES * EL_TOUCH * pair_scale(&a->convex, &b->convex);
    sort_points(points, count, same);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || vec2_max_abs(vec2_sub(points[i], points[kept - 1])) > same) {
            points[kept++] = points[i];
        }
    }
    return kept;
}
