// Take two discs through the crossing, one inside each barrier. A third disc through it lies in
// their union if its centre is in the triangle of the crossing and their centres.
#include "plane/escape/nook.h"

// In a sharper nook than this, rounding in the discs would move their crossing too far.
enum { LONGEST_RADIUS = 16 }; // in lengths of the move

static bool holds_disc(const Barrier *barrier, Vec2 on_rim, Vec2 normal, double radius) {
    Room room = el_barrier_room(barrier, vec2_along(on_rim, normal, -radius));
    return room.amount + radius <= 4 * EL_ROUNDING * room.scale;
}

bool el_find_nook(const Barrier *a, const Barrier *b, Vec2 start, Vec2 guess, Nook *nook) {
    nook->position = guess;
    Vec2 normals[2];
    if (!el_barriers_meet(a, b, &nook->position, normals)) {
        return false;
    }
    Vec2 move = vec2_sub(nook->position, start);
    double sine = vec2_cross(normals[0], normals[1]);
    double along_a = vec2_cross(move, normals[1]) / sine;
    double along_b = vec2_cross(normals[0], move) / sine;
    double radius = along_a + along_b;
    if (along_a < 0 || along_b < 0) {
        return false;
    }
    nook->is_nearest = radius <= LONGEST_RADIUS * vec2_length(move) &&
                       holds_disc(a, nook->position, normals[0], radius) &&
                       holds_disc(b, nook->position, normals[1], radius);
    return true;
}
