#include "plane/opening.h"

enum {
    // Each halving takes three quarters off the area between an arc and its chord.
    MAX_HALVINGS = 80,
    ARC_WORK = 8,
    FOOT_BISECTIONS = 60
};

typedef struct Search {
    Course *course;
    Vec2 start;
    double least;
    int64_t most_work;
    Opening *best;
    Barrier best_barrier;
    bool improved;
    // The barrier being searched. Points of its arcs are relative to its centre.
    const Barrier *barrier;
    Vec2 centre;
    double rounding;
    Cover cover; // the last one met, which is likely to cover the next point too
} Search;

static bool is_over(const Search *search) {
    return search->course->work > search->most_work ||
           (search->best->found && search->best->distance <= search->least + search->rounding);
}

// A tie goes to what was found first.
static bool would_improve(const Search *search, double distance) {
    const Opening *best = search->best;
    return distance < best->distance + (best->found ? -search->rounding : search->rounding);
}

static double distance_to(const Search *search, Vec2 position) {
    return vec2_length(vec2_sub(position, search->start));
}

// How deep a position is in search->cover, which is replaced unless it is deeper than `enough`.
// A free position is kept as the best, and gives 0.
static double try_position(Search *search, Vec2 position, double enough) {
    if (search->cover.count == 1) {
        Room room = el_cover_room(search->course, &search->cover, position);
        if (-room.amount > enough + EL_CONTACT * room.scale) {
            return -room.amount;
        }
    }
    double depth = el_course_depth(search->course, position, &search->cover);
    if (depth == 0) {
        *search->best = (Opening){position, distance_to(search, position), true};
        search->best_barrier = *search->barrier;
        search->improved = true;
    }
    return depth;
}

// Goes from a position in search->cover toward `end`, from cover to cover, to the first free one.
static void walk(Search *search, Vec2 position, Vec2 end) {
    while (!is_over(search) && !vec2_equal(position, end)) {
        Vec2 exit = end;
        if (!el_cover_leave(search->course, &search->cover, position, &exit) ||
            !would_improve(search, distance_to(search, exit)) ||
            try_position(search, exit, 0) == 0) {
            return;
        }
        position = exit;
    }
}

static Vec2 nearest_on_chord(Vec2 from, Vec2 to, Vec2 point) {
    Vec2 chord = vec2_sub(to, from);
    double along = vec2_dot(vec2_sub(point, from), chord);
    if (along <= 0) {
        return from;
    }
    return along < vec2_dot(chord, chord) ? vec2_along(from, chord, along / vec2_dot(chord, chord))
                                          : to;
}

static void search_edge(Search *search, Vec2 from, Vec2 nearest, Vec2 to) {
    Vec2 foot = vec2_add(search->centre, nearest);
    if (try_position(search, foot, 0) > 0) {
        Cover at_foot = search->cover;
        walk(search, foot, vec2_add(search->centre, from));
        search->cover = at_foot;
        walk(search, foot, vec2_add(search->centre, to));
    }
}

static bool is_deeper(Search *search, Vec2 point, double depth) {
    Room room = el_cover_room(search->course, &search->cover, vec2_add(search->centre, point));
    return -room.amount > depth + EL_PLACED * room.scale;
}

// A cover is convex: if it holds both ends of a chord by more than the arc's height, it holds the
// arc.
static bool is_covered(Search *search, Vec2 from, Vec2 middle, Vec2 to, double height) {
    Vec2 position = vec2_add(search->centre, middle);
    return would_improve(search, distance_to(search, position)) &&
           try_position(search, position, height) > height && is_deeper(search, from, height) &&
           is_deeper(search, to, height);
}

// An arc turns by at most a quarter, so it lies over its chord.
static void search_arc(Search *search, Vec2 from, Vec2 to, int halvings) {
    if (vec2_equal(from, to) || is_over(search)) {
        return;
    }
    search->course->work += ARC_WORK;
    Vec2 start = vec2_sub(search->start, search->centre);
    Vec2 normal = vec2_perp(vec2_unit(vec2_sub(from, to)));
    Vec2 middle = el_barrier_support(search->barrier, normal);
    double height = vec2_dot(vec2_sub(middle, from), normal);
    // The normal of a chord as short as rounding means nothing, and an arc is never that high.
    height = lesser(height, vec2_length(vec2_sub(to, from)));
    Vec2 nearest = nearest_on_chord(from, to, start);
    double bulge = vec2_dot(vec2_sub(start, from), normal) > 0 ? height : 0;
    if (!would_improve(search, vec2_length(vec2_sub(nearest, start)) - bulge)) {
        return;
    }
    if (height <= search->rounding) {
        search_edge(search, from, nearest, to);
    } else if (halvings == MAX_HALVINGS) {
        EL_CAP_REACHED("halving a barrier's boundary");
    } else if (!is_covered(search, from, middle, to, height)) {
        bool from_first =
            vec2_dot(vec2_sub(start, vec2_lerp(from, to, 0.5)), vec2_sub(to, from)) < 0;
        search_arc(search, from_first ? from : middle, from_first ? middle : to, halvings + 1);
        search_arc(search, from_first ? middle : from, from_first ? to : middle, halvings + 1);
    }
}

static bool search_barrier(void *context, const Barrier *barrier) {
    Search *search = context;
    search->barrier = barrier;
    search->centre = barrier_centre(barrier);
    search->rounding = 4 * EL_ROUNDING * barrier_scale(barrier, search->start);
    Vec2 direction = vec2(1, 0);
    Vec2 from = el_barrier_support(barrier, direction);
    for (int quarter = 0; quarter < 4; quarter++) {
        direction = vec2_perp(direction);
        Vec2 to = el_barrier_support(barrier, direction);
        search_arc(search, from, to, 0);
        from = to;
    }
    return !is_over(search);
}

// The rate at which a barrier's tangent line moves away from a point as its normal turns.
static double receding(const Barrier *barrier, Vec2 point, Vec2 normal) {
    return vec2_cross(normal, vec2_sub(el_barrier_support(barrier, normal), point));
}

// The normal near `guess` at which the barrier's boundary is locally nearest to a point inside it.
static bool find_foot(const Barrier *barrier, Vec2 point, Vec2 guess, Vec2 *normal) {
    double sense = receding(barrier, point, guess) > 0 ? -1 : 1;
    Vec2 downhill = vec2_scale(vec2_perp(guess), sense);
    double before = 0, after = 0x1p-30;
    while (sense * receding(barrier, point, vec2_unit(vec2_along(guess, downhill, after))) < 0) {
        if (after >= 1) {
            return false;
        }
        before = after;
        after *= 8;
    }
    for (int i = 0; i < FOOT_BISECTIONS && after - before > DBL_EPSILON / 2; i++) {
        double middle = (before + after) / 2;
        Vec2 trial = vec2_unit(vec2_along(guess, downhill, middle));
        *(sense * receding(barrier, point, trial) < 0 ? &before : &after) = middle;
    }
    *normal = vec2_unit(vec2_along(guess, downhill, before));
    return true;
}

// Where only one curve is touched the distance is stationary, so comparing distances finds the
// position to half the digits. Solving for the normal finds the rest.
static void polish(Search *search) {
    const Barrier *barrier = &search->best_barrier;
    Opening *best = search->best;
    double scale = barrier_scale(barrier, best->position);
    Vec2 guess = vec2_unit(vec2_sub(best->position, search->start));
    Vec2 normal;
    if (!barrier_is_curved(barrier) ||
        el_barrier_room_along(barrier, best->position, guess) < -1e-6 * scale ||
        !find_foot(barrier, vec2_sub(search->start, barrier_centre(barrier)), guess, &normal)) {
        return;
    }
    double distance = -el_barrier_room_along(barrier, search->start, normal);
    Vec2 foot = vec2_along(search->start, normal, distance);
    if (distance <= best->distance + EL_TOUCH * scale &&
        el_barrier_room(barrier, foot).amount <= EL_PLACED * scale &&
        el_course_depth(search->course, foot, &search->cover) == 0) {
        *best = (Opening){foot, distance, true};
    }
}

void el_find_opening(Course *course, Vec2 start, double least, int64_t most_work,
                     Opening *opening) {
    Search search = {
        .course = course, .start = start, .least = least, .most_work = most_work, .best = opening};
    el_course_search(course, start, &opening->distance, search_barrier, &search);
    if (search.improved) {
        polish(&search);
    }
}
