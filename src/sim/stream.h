/* Something to draw that a kernel rewrites for every frame, on its way to the host. */
#ifndef SIM_STREAM_H
#define SIM_STREAM_H

#include "device/readback.h"

/* While one copy is being drawn, the next is in flight. Start from {0}. */
typedef struct Stream {
    Buffer *buffer; /* what the kernel writes */
    Readback *copies[2];
    int next;
    bool in_flight;
    const float *shown; /* NULL until a copy has arrived */
} Stream;

typedef void StreamWriter(void *context, Buffer *buffer);

/* Shows the newest copy that has arrived and sends for another, or if `exact` waits for one of the
 * present state. `bytes` is the same at every call. */
void stream_update(Stream *stream, Device *device, size_t bytes, bool exact, StreamWriter *write,
                   void *context);

/* So that nothing stale is shown when it is next updated. */
void stream_pause(Stream *stream);

#endif
