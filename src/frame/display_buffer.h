/* Something to draw that a kernel rewrites for every frame, on its way to OpenGL: straight into a
 * shared buffer if the device has those, and otherwise through the host. */
#ifndef FRAME_DISPLAY_BUFFER_H
#define FRAME_DISPLAY_BUFFER_H

#include "device/readback.h"

/* Where the items are: one of the two, or neither if there is nothing to show yet. */
typedef struct DisplayData {
    const void *copy;
    unsigned gl_name;
} DisplayData;

/* Start from {0}. */
typedef struct DisplayBuffer {
    Buffer *shared;
    unsigned gl_name;

    Buffer *buffer;      /* what the kernel writes when nothing is shared */
    Readback *copies[2]; /* while one is being drawn, the next is in flight */
    int next;
    bool in_flight;

    DisplayData shown;
} DisplayBuffer;

typedef void DisplayWriter(void *context, Buffer *buffer);

/* Shows the newest copy that has arrived and sends for another, or if `exact` waits for one of the
 * present state. A shared buffer always gets the present state, and is ready after
 * sharing_hand_back. `bytes` is the same at every call. */
void display_buffer_update(DisplayBuffer *shown_buffer, Device *device, size_t bytes, bool exact,
                           DisplayWriter *write, void *context);

/* So that nothing stale is shown when it is next updated. */
void display_buffer_pause(DisplayBuffer *shown_buffer);

/* Updates a stream of `count` items of `floats` each, or pauses it if the count is 0. Returns how
 * many there are to show. */
size_t display_buffer_show(DisplayBuffer *shown_buffer, Device *device, size_t count, size_t floats,
                           bool exact, DisplayWriter *write, void *context);

static inline bool display_buffer_is_ready(const DisplayBuffer *shown_buffer) {
    return shown_buffer->shown.copy || shown_buffer->shown.gl_name;
}

#endif
