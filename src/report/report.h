/* A run's folder with its report, and the comparison of two. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "flurry/results.h"
#include "report/ranges.h"
#include "world/world.h"

flurry_status report_save(World *world, const char *folder, const flurry_save_options *options,
                          flurry_error *error);

/* Puts a verification's ranges into the report of the run in a folder, if that is a run of its
 * scene, with a report as Flurry wrote it, and no one is writing there. Returns whether it did. */
bool report_add_ranges(const char *folder, const Ranges *ranges);

/* Writes no files if `folder` is NULL. */
flurry_status report_compare(const char *first, const char *second, const char *folder,
                             const Notifier *notifier, flurry_format format, Text *report,
                             flurry_error *error);

#endif
