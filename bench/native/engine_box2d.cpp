// Box2D's broad phase, used as its own contact manager uses it: only proxies that left their fat
// bounds look for new pairs, and a pair is kept until its fat bounds part.
#include "engine.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <vector>

namespace {

// Box2D's margins are fixed in metres, so this tunes its broad phase. Of 32 to 400, it was the
// best.
const double PIXELS_PER_METRE = 100;

b2Vec2 in_metres(double x, double y) {
    return b2Vec2(float(x / PIXELS_PER_METRE), float(y / PIXELS_PER_METRE));
}

struct Mover {
    b2Transform transform;
    b2AABB bounds;
    int32 proxy;
    std::vector<Mover *> neighbours; // later movers whose fat bounds meet its own
};

using OverlapTest = bool(const b2PolygonShape &, const b2Transform &, const b2Transform &);

bool by_distance(const b2PolygonShape &shape, const b2Transform &a, const b2Transform &b) {
    return b2TestOverlap(&shape, 0, &shape, 0, a, b);
}

bool by_manifold(const b2PolygonShape &shape, const b2Transform &a, const b2Transform &b) {
    b2Manifold manifold;
    b2CollidePolygons(&manifold, &shape, a, &shape, b);
    return manifold.pointCount > 0;
}

class Detector {
  public:
    Detector(Crowd *crowd, OverlapTest *test) : crowd(crowd), test(test), movers(crowd->count) {
        b2Vec2 corners[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            corners[i] = in_metres(crowd->outline[i][0], crowd->outline[i][1]);
        }
        shape.Set(corners, CORNERS);
        shape.m_radius = 0; // the skin is for the solver, and would make near misses overlap
        for (int i = 0; i < crowd->count; i++) {
            place(i);
            movers[i].proxy = broad_phase.CreateProxy(movers[i].bounds, &movers[i]);
        }
    }

    void find_pairs() {
        for (int i = 0; i < crowd->count; i++) {
            place(i);
            b2Vec2 step = in_metres(crowd->steps[i].x, crowd->steps[i].y);
            broad_phase.MoveProxy(movers[i].proxy, movers[i].bounds, step);
        }
        broad_phase.UpdatePairs(this);
        for (Mover &mover : movers) {
            test_neighbours(mover);
        }
    }

    // Called by UpdatePairs, also for pairs that it has given before.
    void AddPair(void *a, void *b) {
        Mover *later = static_cast<Mover *>(std::max(a, b));
        std::vector<Mover *> &known = static_cast<Mover *>(std::min(a, b))->neighbours;
        if (std::find(known.begin(), known.end(), later) == known.end()) {
            known.push_back(later);
        }
    }

  private:
    void place(int index) {
        const Pose &pose = crowd->poses[index];
        Mover &mover = movers[index];
        mover.transform.Set(in_metres(pose.x, pose.y), float(pose.angle));
        shape.ComputeAABB(&mover.bounds, mover.transform, 0);
    }

    void test_neighbours(Mover &mover) {
        for (size_t i = mover.neighbours.size(); i-- > 0;) {
            const Mover &other = *mover.neighbours[i];
            if (b2TestOverlap(mover.bounds, other.bounds)) {
                if (test(shape, mover.transform, other.transform)) {
                    add_pair(crowd, int(&mover - movers.data()), int(&other - movers.data()));
                }
            } else if (!broad_phase.TestOverlap(mover.proxy, other.proxy)) {
                mover.neighbours[i] = mover.neighbours.back();
                mover.neighbours.pop_back();
            }
        }
    }

    Crowd *crowd;
    OverlapTest *test;
    std::vector<Mover> movers;
    b2PolygonShape shape;
    b2BroadPhase broad_phase;
};

template <OverlapTest *test> void *create(Crowd *crowd) {
    return new Detector(crowd, test);
}

void find_pairs(void *state) {
    static_cast<Detector *>(state)->find_pairs();
}

void destroy(void *state) {
    delete static_cast<Detector *>(state);
}

} // namespace

const Engine engines[] = {
    {"Box2D: b2BroadPhase, b2TestOverlap", create<by_distance>, find_pairs, destroy},
    {"Box2D: b2BroadPhase, b2CollidePolygons", create<by_manifold>, find_pairs, destroy},
    {},
};
