/* Progress and messages, on standard error. On a terminal one line is redrawn; elsewhere a line is
 * added every few seconds. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "flurry/sim.h"

typedef struct Progress {
    const char *prefix; /* of each line, where ranks share the stream */
    bool on_terminal;
    bool line_open;
    double shown_at;
    double started_at; /* of the bar's first sight, and how far it was then */
    double start_share;
} Progress;

Progress progress_make(void);

/* A flurry_notify whose context is a Progress. */
void progress_notify(void *context, flurry_notice kind, const char *text);

/* `share` is from 0 to 1; 1 ends the bar. */
void progress_show(Progress *progress, double share, const flurry_sim_info *info);

/* Makes way for other output. */
void progress_clear(Progress *progress);

#endif
