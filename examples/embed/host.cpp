// A C++ host with two Lua states on two threads. docs/embedding.md says how to build it.
#include <ellipsa.h>

extern "C" {
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
}

#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>

// Scenes are written in Lua, and are embedded like the rest.
static const char SCRIPT[] = R"(
  package.path, package.cpath = "", "" -- no file is needed
  local el = require "ellipsa"
  local scene, collected = el.scene(), 0
  local hero = scene:spawn { shape = el.ellipse(0, 0, 20, 10), layer = "player" }
  for i = 1, ... do
    scene:spawn { shape = el.circle(50 * i, 0, 5), layer = "coin", sensor = true }
  end
  scene:on("enter", "player", "coin", function(_, coin)
    collected = collected + 1
    coin:destroy()
  end)
  for _ = 1, 1000 do
    hero:move(5, 0)
    scene:update(1 / 60)
  end
  return collected
)";

static lua_Integer collect_coins(int coins) {
    std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    lua_State *L = state.get();
    if (L == nullptr) {
        throw std::bad_alloc();
    }
    auto check = [L](int status) {
        if (status != 0) {
            throw std::runtime_error(lua_tostring(L, -1));
        }
    };
    luaL_openlibs(L);
    check(ellipsa_preload(L));
    check(luaL_loadstring(L, SCRIPT));
    lua_pushinteger(L, coins);
    check(lua_pcall(L, 1, 1, 0));
    return lua_tointeger(L, -1);
}

int main() try {
    auto first = std::async(std::launch::async, collect_coins, 30);
    auto second = std::async(std::launch::async, collect_coins, 70);
    std::cout << "collected " << first.get() << " and " << second.get() << " coins\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
