/* The commands. Each prints its results, and leaves printing its error to the caller. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"
#include "cli/progress.h"

typedef struct Invocation {
    Arguments arguments;
    Progress progress;
    flurry_sim_options options; /* from the two above */
    flurry_error error;
} Invocation;

flurry_status command_run(Invocation *call);
flurry_status command_view(Invocation *call);
flurry_status command_check(Invocation *call);
flurry_status command_bench(Invocation *call);
flurry_status command_schema(Invocation *call);
flurry_status command_devices(Invocation *call);

flurry_status command_load_scene(Invocation *call, flurry_scene **scene);
flurry_format command_format(const Invocation *call);

/* Prints and frees a report, which may be NULL. */
void command_print(Invocation *call, char *report);

#endif
