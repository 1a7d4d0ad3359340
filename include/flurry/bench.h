/* Measuring speed. */
#ifndef FLURRY_BENCH_H
#define FLURRY_BENCH_H

#include "flurry/results.h"

/* Runs a scene: `steps` steps to let the flow develop, as many on the clock, and as many again
 * with each kernel timed. The report gives the cost of a step and of a crossing, the memory, and
 * each kernel's time and share of the device's copy bandwidth. Release it with flurry_free. */
flurry_status flurry_scene_bench(const flurry_scene *scene, const flurry_sim_options *options,
                                 uint64_t steps, flurry_format format, char **report,
                                 flurry_error *error);

#endif
