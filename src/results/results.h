/* What is said about a scene, a run and a benchmark. Reports are appended to a Text. */
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include "flurry/results.h"
#include "world/world.h"

flurry_status results_check(const Scene *scene, const SimOptions *options, flurry_format format,
                            Text *report, flurry_error *error);

flurry_status results_summary(World *world, flurry_format format, Text *report,
                              flurry_error *error);

flurry_status results_bench(const Scene *scene, const SimOptions *options, uint64_t steps,
                            flurry_format format, Text *report, flurry_error *error);

#endif
