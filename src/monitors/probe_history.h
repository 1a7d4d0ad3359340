/* The wind at the points of the probes that keep a history, at every step.
 *
 * The device fills a page, a line a step. A full page travels to the host while the next is being
 * filled, so no step waits, and the memory does not grow with the run. */
#ifndef MONITORS_PROBE_HISTORY_H
#define MONITORS_PROBE_HISTORY_H

#include "device/readback.h"
#include "monitors/shared.h"
#include "sim/sim.h"

enum { MOST_LINES = 256 };

typedef struct Page {
    int lines;
    double storm_seconds[MOST_LINES];
    const float *winds; /* u, v and w of each point of each line, in its level's frame */
} Page;

typedef struct ProbeHistory {
    Sim *sim;
    size_t point_count; /* 0 if no probe keeps a history */
    int page_lines;
    Program *programs[MOST_LEVELS]; /* NULL for a level with none of the points */
    Buffer *points;
    Buffer *winds;
    Readback *readback;
    Page open; /* being filled */
    Page sent; /* on its way to the host */
} ProbeHistory;

/* Device memory that probe_history_init takes. */
double probe_history_bytes(const Scene *scene);

/* Its buffers belong to the device, where a failure latches. */
void probe_history_init(ProbeHistory *history, Sim *sim, EntityList entities);

/* The same for points that have been placed. */
void probe_history_open(ProbeHistory *history, Sim *sim, const HistoryPoint *points, size_t bytes);

/* Adds a line for the wind as it is now. True if that fills the page, which must then be sent. */
bool probe_history_note(ProbeHistory *history, double storm_seconds);

/* Sends the open page, in the place of the one sent before, and opens a new one. */
void probe_history_send(ProbeHistory *history);

/* Waits for the page that was sent last. It has no lines if there is none, or the device failed. */
const Page *probe_history_receive(ProbeHistory *history);

#endif
