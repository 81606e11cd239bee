// What bench/timer.lua and spec/support/random.lua are to the benchmarks in Lua.
#ifndef ELLIPSA_BENCH_TIMER_H
#define ELLIPSA_BENCH_TIMER_H

#include "base/compiler.h"

EL_BEGIN_FOREIGN
#include <time.h>
EL_END_FOREIGN

typedef struct Work {
    void (*run)(void *context); // does the work `count` times
    void *context;
    int count;
    double seconds; // for each of those, at best
} Work;

// The works take turns, so that noise falls on all alike.
static inline void compare(Work *works, int count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (Work *work = works; work < works + count; work++) {
            clock_t start = clock();
            work->run(work->context);
            double seconds = (double)(clock() - start) / CLOCKS_PER_SEC / work->count;
            work->seconds = round == 0 ? seconds : fmin(work->seconds, seconds);
        }
    }
}

// Starts a line, which the caller ends with how the work compares.
static inline void report(const char *label, const Work *work) {
    printf("  %-52s %10.1f ns  ", label, work->seconds * 1e9);
}

// In [low, high), from the high bits of a linear congruential generator.
static inline double random_number(uint64_t *state, double low, double high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

#endif
