/* Timing a scene. */
#ifndef RESULTS_BENCHMARK_H
#define RESULTS_BENCHMARK_H

#include "world/world.h"

typedef struct Benchmark {
    char device[sizeof((DeviceFacts){0}.name)];
    Plan plan;
    double cells;
    double device_bytes;
    double peak_bytes; /* of the whole process, before the bandwidth is measured */
    double copy_bandwidth;

    /* Of the steps on the clock. */
    uint64_t steps;
    double seconds;
    double courant; /* the mean, at the scene's wind speed */
    double cycles;
    double divergence; /* the worst */

    /* A plane model's ticks among those steps, and what a plain C loop takes for one. */
    uint64_t ticks;
    double reference_tick_seconds;

    KernelTime kernels[64]; /* of as many steps again, slowest first */
    size_t kernel_count;
} Benchmark;

flurry_status benchmark_run(const Scene *scene, const SimOptions *options, uint64_t steps,
                            Benchmark *benchmark, flurry_error *error);

#endif
