-- Written by `make rockspec`, from .make/write-rockspec.
rockspec_format = "3.0"
package = "ellipsa"
version = "scm-1"

source = {
  -- A placeholder: `luarocks make` builds the checkout and never reads it. For a
  -- release, `make rock VERSION=... URL=... TAG=...` writes a copy with the real one.
  url = "git+file:///path/to/ellipsa",
}

description = {
  summary = "Exact ellipses, collision, 3D rotations and snapping",
  detailed = [[
A geometry module in C for Lua and LuaJIT: collision that treats an ellipse as an ellipse, a world
with movement and snapping, 3D rotations, scenes and Tiled maps.]],
  license = "MIT",
  labels = { "geometry", "collision", "game", "love" },
}

dependencies = { "lua >= 5.1, ~= 5.2, < 5.6" }

build = {
  type = "builtin",
  copy_directories = { "docs" },
  platforms = {
    unix = { modules = { ["ellipsa.core"] = { libraries = { "m" } } } },
  },
  modules = {
    ["ellipsa"] = "lua/ellipsa/init.lua",
    ["ellipsa.loader"] = "lua/ellipsa/loader.lua",
    ["ellipsa.loader.binary"] = "lua/ellipsa/loader/binary.lua",
    ["ellipsa.loader.love"] = "lua/ellipsa/loader/love.lua",
    ["ellipsa.scene.check"] = "lua/ellipsa/scene/check.lua",
    ["ellipsa.scene.roster"] = "lua/ellipsa/scene/roster.lua",
    ["ellipsa.core"] = {
      incdirs = { "csrc" },
      sources = {
        "csrc/binding/arguments.c",
        "csrc/binding/loader/label.c",
        "csrc/binding/measures/arcs.c",
        "csrc/binding/module.c",
        "csrc/binding/objects.c",
        "csrc/binding/pairs/queries.c",
        "csrc/binding/shapes/constructors.c",
        "csrc/binding/shapes/ellipse_methods.c",
        "csrc/binding/shapes/methods.c",
        "csrc/binding/space/rotation_forms.c",
        "csrc/binding/space/rotation_matrices.c",
        "csrc/binding/space/rotation_methods.c",
        "csrc/plane/arc.c",
        "csrc/plane/barrier.c",
        "csrc/plane/box.c",
        "csrc/plane/capsule.c",
        "csrc/plane/contact_normal.c",
        "csrc/plane/convex.c",
        "csrc/plane/course.c",
        "csrc/plane/curve_search.c",
        "csrc/plane/distance.c",
        "csrc/plane/ellipse.c",
        "csrc/plane/ellipse_distance.c",
        "csrc/plane/entry.c",
        "csrc/plane/escape.c",
        "csrc/plane/gap_bound.c",
        "csrc/plane/hull_distance.c",
        "csrc/plane/measure.c",
        "csrc/plane/opening.c",
        "csrc/plane/overlap.c",
        "csrc/plane/query.c",
        "csrc/plane/raycast.c",
        "csrc/plane/sampled.c",
        "csrc/plane/shape.c",
        "csrc/plane/sweep.c",
        "csrc/space/euler.c",
        "csrc/space/matrix_fit.c",
        "csrc/space/rotation.c",
      },
    },
  },
}
