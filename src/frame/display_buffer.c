#include "frame/display_buffer.h"

#include "device/sharing.h"

static void receive(DisplayBuffer *shown_buffer) {
    shown_buffer->shown.copy = readback_wait(shown_buffer->copies[shown_buffer->next]);
    shown_buffer->next = 1 - shown_buffer->next;
    shown_buffer->in_flight = false;
}

static bool share(DisplayBuffer *shown_buffer, Device *device, size_t bytes, DisplayWriter *write,
                  void *context) {
    if (!shown_buffer->shared) {
        shown_buffer->shared = sharing_make_buffer(device, bytes, &shown_buffer->gl_name);
    }
    if (!sharing_acquire(shown_buffer->shared)) {
        return false;
    }
    write(context, shown_buffer->shared);
    sharing_release(shown_buffer->shared);
    return sharing_path(device).is_shared;
}

static void copy(DisplayBuffer *shown_buffer, Device *device, size_t bytes, bool exact,
                 DisplayWriter *write, void *context) {
    if (!shown_buffer->buffer) {
        shown_buffer->buffer = buffer_create(device, bytes);
        shown_buffer->copies[0] = readback_create(device, bytes);
        shown_buffer->copies[1] = readback_create(device, bytes);
    }
    if (shown_buffer->in_flight && readback_has_arrived(shown_buffer->copies[shown_buffer->next])) {
        receive(shown_buffer);
    }
    if (exact || !shown_buffer->in_flight) {
        write(context, shown_buffer->buffer);
        readback_start(shown_buffer->copies[shown_buffer->next], shown_buffer->buffer);
        shown_buffer->in_flight = true;
    }
    if (exact) {
        receive(shown_buffer);
    }
}

void display_buffer_update(DisplayBuffer *shown_buffer, Device *device, size_t bytes, bool exact,
                           DisplayWriter *write, void *context) {
    const bool is_shared = share(shown_buffer, device, bytes, write, context);
    shown_buffer->shown.gl_name = is_shared ? shown_buffer->gl_name : 0;
    if (!is_shared) {
        copy(shown_buffer, device, bytes, exact, write, context);
    }
}

void display_buffer_pause(DisplayBuffer *shown_buffer) {
    shown_buffer->in_flight = false;
    shown_buffer->shown = (DisplayData){0};
}

size_t display_buffer_show(DisplayBuffer *shown_buffer, Device *device, size_t count, size_t floats,
                           bool exact, DisplayWriter *write, void *context) {
    if (count > 0) {
        display_buffer_update(shown_buffer, device, count * floats * sizeof(float), exact, write,
                              context);
    } else {
        display_buffer_pause(shown_buffer);
    }
    return display_buffer_is_ready(shown_buffer) ? count : 0;
}
