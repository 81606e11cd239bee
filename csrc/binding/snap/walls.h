// What el.snap.to_walls does alike for shapes and for solids.
#ifndef ELLIPSA_BINDING_SNAP_WALLS_H
#define ELLIPSA_BINDING_SNAP_WALLS_H

#include "binding/snap/options.h"
#include "binding/snap/targets.h"

#include "space/solid.h"
#include "world/snap/walls.h"

typedef struct WallRequest {
    Source source;
    WallRules rules;
    bool preview;
    int up; // the stack index of that option
} WallRequest;

// The rest of el.snap.to_walls, for a solid at argument 1.
int el_snap_solid_to_walls(lua_State *L, Solid *solid, WallRequest *request);

// Pushes a result that holds `wall` and `second`.
void el_push_wall_result(lua_State *L, const Targets *walls, Rest rest);

// "+x" to "-z": the largest of three components, or the first of those that tie within rounding.
const char *el_side_name(double x, double y, double z);

#endif
