/* ellipsa for a program that embeds Lua. Link libellipsa.a, built by `make static`. */
#ifndef ELLIPSA_H
#define ELLIPSA_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Adds all of ellipsa to package.preload, so that `require "ellipsa"` and `require "ellipsa.svg"`
 * read no file. Call it once for each state, after luaL_openlibs. States share nothing, and may
 * run on different threads.
 *
 * It never raises an error. It returns 0; or, like lua_pcall, an error code with the message
 * pushed on the stack. */
int ellipsa_preload(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
