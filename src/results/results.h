/* What is said about a scene, a run and a benchmark. Reports are appended to a Text. */
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include "flurry/results.h"
#include "sim/sim.h"

flurry_status results_check(const Scene *scene, const SimOptions *options, flurry_format format,
                            Text *report, flurry_error *error);

flurry_status results_summary(Sim *sim, flurry_format format, Text *report, flurry_error *error);

flurry_status results_bench(const Scene *scene, const SimOptions *options, uint64_t steps,
                            flurry_format format, Text *report, flurry_error *error);

flurry_status results_save(Sim *sim, const char *folder, const flurry_save_options *options,
                           flurry_error *error);

/* Writes no files if `folder` is NULL. */
flurry_status results_compare(const char *first, const char *second, const char *folder,
                              const Notifier *notifier, flurry_format format, Text *report,
                              flurry_error *error);

#endif
