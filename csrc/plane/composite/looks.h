// A query that looked round a point for each pair of pieces would take cubic time where many meet.
// So it remembers its last few crowded points, and has a budget for the others.
#ifndef ELLIPSA_PLANE_COMPOSITE_LOOKS_H
#define ELLIPSA_PLANE_COMPOSITE_LOOKS_H

#include "plane/composite/wedges.h"

typedef struct Crowd {
    const struct Pieces *pieces;
    Vec2 position, axis; // of their shape
    Vec2 point;
    double touch;
    Surroundings around;
} Crowd;

enum { KNOWN_CROWDS = 4 };

typedef struct Looks {
    Work work;
    Work work_in_crowds;
    unsigned crowds_seen;
    Crowd crowds[KNOWN_CROWDS];
} Looks;

EL_INLINE void looks_begin(Looks *looks) {
    looks->work = looks->work_in_crowds = 0;
    looks->crowds_seen = 0;
}

// el_look_around; but false, with nothing seen, at a new crowded point once the budget is spent.
bool el_look_around_sharing(Looks *looks, const Shape *shape, Vec2 point, double touch,
                            Surroundings *around);

#endif
