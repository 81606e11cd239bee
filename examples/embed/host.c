// A C host with two Lua states on two threads. docs/embedding.md says how to build it.
#include <ellipsa.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>

// Walks an ellipse toward a circle, and returns where it stops.
static const char SCRIPT[] = "package.path, package.cpath = '', ''\n" // no file is needed
                             "local el = require 'ellipsa'\n"
                             "local world = el.world()\n"
                             "world:add(el.circle(100, 0, 10))\n"
                             "local hero = world:add(el.ellipse(0, 0, ..., 5))\n"
                             "for _ = 1, 10000 do world:move(hero, 0.01, 0) end\n"
                             "return (hero:position())\n";

typedef struct Job {
    double semi_axis;
    double stopped_at;
} Job;

static int run_script(lua_State *L, Job *job) {
    luaL_openlibs(L);
    if (ellipsa_preload(L) != 0 || luaL_loadstring(L, SCRIPT) != 0) {
        return 1;
    }
    lua_pushnumber(L, job->semi_axis);
    return lua_pcall(L, 1, 1, 0);
}

static void *run_job(void *argument) {
    Job *job = argument;
    lua_State *L = luaL_newstate();
    if (L == NULL) {
        return NULL;
    }
    if (run_script(L, job) == 0) {
        job->stopped_at = lua_tonumber(L, -1);
    } else {
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    }
    lua_close(L);
    return NULL;
}

int main(void) {
    Job jobs[2] = {{20, NAN}, {30, NAN}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        if (pthread_create(&threads[i], NULL, run_job, &jobs[i]) != 0) {
            return 1;
        }
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        printf("semi-axis %g stops at x = %.6f\n", jobs[i].semi_axis, jobs[i].stopped_at);
    }
    return isnan(jobs[0].stopped_at) || isnan(jobs[1].stopped_at);
}
