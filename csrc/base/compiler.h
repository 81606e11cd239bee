// Every compiler extension, behind a macro. Each source file includes this before anything else.
//
// LuaRocks builds with -O2 -fPIC alone, so what the results depend on is set here, not by flags.
#ifndef ELLIPSA_BASE_COMPILER_H
#define ELLIPSA_BASE_COMPILER_H

// A fused multiply-add rounds differently, and would make results depend on the processor.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

// The standard headers come before the visibility pragma, which must not apply to them.
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
#define EL_EXPORT __declspec(dllexport)
#define EL_BEGIN_FOREIGN
#define EL_END_FOREIGN
#elif defined(__GNUC__)
#define EL_EXPORT __attribute__((visibility("default")))
#define EL_BEGIN_FOREIGN _Pragma("GCC visibility push(default)")
#define EL_END_FOREIGN _Pragma("GCC visibility pop")
#pragma GCC visibility push(hidden)
#else
#define EL_EXPORT
#define EL_BEGIN_FOREIGN
#define EL_END_FOREIGN
#endif

#if defined(__GNUC__)
#define EL_INLINE static inline __attribute__((always_inline))
#define EL_NORETURN __attribute__((noreturn, cold))
#define EL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#elif defined(_MSC_VER)
#define EL_INLINE static __forceinline
#define EL_NORETURN __declspec(noreturn)
#define EL_UNLIKELY(condition) (condition)
#else
#define EL_INLINE static inline
#define EL_NORETURN _Noreturn
#define EL_UNLIKELY(condition) (condition)
#endif

#define EL_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Marks where a solver runs out of iterations and settles for its best answer so far. Test builds
// define ELLIPSA_CHECK_CAPS, to show that valid input never gets there.
#ifdef ELLIPSA_CHECK_CAPS
#define EL_CAP_REACHED(solver) ((void)fputs("iteration cap reached: " solver "\n", stderr), abort())
#else
#define EL_CAP_REACHED(solver) ((void)0)
#endif

#endif
