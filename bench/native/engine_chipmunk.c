// Chipmunk's three broad phases, each used as cpSpaceStep uses it. cpCollide is private, but unlike
// cpShapesCollide it starts from what it found in the last frame, as it does in a space.
#include "engine.h"

#include <chipmunk/chipmunk_private.h>

enum { FRAMES_PER_SECOND = 60 };

// With one bucket to a shape, this was faster than smaller cells in more buckets.
#define CELL_SIZE 64.0

typedef struct Mover {
    cpPolyShape polygon; // first, so that a mover is a shape
    cpVect velocity;
} Mover;

typedef struct Detector {
    Crowd *crowd;
    cpSpatialIndex *index;
    Mover movers[];
} Detector;

static cpBB bounds_of(void *mover) {
    return ((const cpShape *)mover)->bb;
}

static cpVect velocity_of(void *mover) {
    return ((const Mover *)mover)->velocity;
}

static void place(Mover *mover, Pose pose) {
    cpShapeUpdate(&mover->polygon.shape, cpTransformRigid(cpv(pose.x, pose.y), pose.angle));
}

static Detector *create(Crowd *crowd, cpSpatialIndex *index) {
    Detector *detector = calloc(1, sizeof *detector + (size_t)crowd->count * sizeof(Mover));
    detector->crowd = crowd;
    detector->index = index;
    cpVect corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = cpv(crowd->outline[i][0], crowd->outline[i][1]);
    }
    for (int i = 0; i < crowd->count; i++) {
        Mover *mover = &detector->movers[i];
        cpPolyShapeInit(&mover->polygon, NULL, CORNERS, corners, cpTransformIdentity, 0);
        mover->velocity = cpvmult(cpv(crowd->steps[i].x, crowd->steps[i].y), FRAMES_PER_SECOND);
        place(mover, crowd->poses[i]);
        cpSpatialIndexInsert(index, mover, (cpHashValue)i);
    }
    return detector;
}

static void *with_tree(Crowd *crowd) {
    cpSpatialIndex *tree = cpBBTreeNew(bounds_of, NULL);
    cpBBTreeSetVelocityFunc(tree, velocity_of);
    return create(crowd, tree);
}

static void *with_hash(Crowd *crowd) {
    return create(crowd, cpSpaceHashNew(CELL_SIZE, crowd->count, bounds_of, NULL));
}

static void *with_sweep(Crowd *crowd) {
    return create(crowd, cpSweep1DNew(bounds_of, NULL));
}

static cpCollisionID test_pair(void *a, void *b, cpCollisionID last_time, void *state) {
    if (!cpBBIntersects(bounds_of(a), bounds_of(b))) {
        return last_time;
    }
    Detector *detector = state;
    struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
    struct cpCollisionInfo collision = cpCollide(a, b, last_time, contacts);
    if (collision.count > 0) {
        add_pair(detector->crowd, (int)((Mover *)a - detector->movers),
                 (int)((Mover *)b - detector->movers));
    }
    return collision.id;
}

static void find_pairs(void *state) {
    Detector *detector = state;
    for (int i = 0; i < detector->crowd->count; i++) {
        place(&detector->movers[i], detector->crowd->poses[i]);
    }
    cpSpatialIndexReindexQuery(detector->index, test_pair, detector);
}

static void destroy(void *state) {
    Detector *detector = state;
    cpSpatialIndexFree(detector->index);
    for (int i = 0; i < detector->crowd->count; i++) {
        cpShapeDestroy(&detector->movers[i].polygon.shape);
    }
    free(detector);
}

const Engine engines[] = {
    {"Chipmunk: cpBBTree, cpCollide", with_tree, find_pairs, destroy},
    {"Chipmunk: cpSpaceHash, cpCollide", with_hash, find_pairs, destroy},
    {"Chipmunk: cpSweep1D, cpCollide", with_sweep, find_pairs, destroy},
    {0},
};
