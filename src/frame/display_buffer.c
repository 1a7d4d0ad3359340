#include "frame/display_buffer.h"

#include "device/sharing.h"

static void receive(Stream *stream) {
    stream->shown.copy = readback_wait(stream->copies[stream->next]);
    stream->next = 1 - stream->next;
    stream->in_flight = false;
}

static bool share(Stream *stream, Device *device, size_t bytes, StreamWriter *write,
                  void *context) {
    if (!stream->shared) {
        stream->shared = sharing_make_buffer(device, bytes, &stream->gl_name);
    }
    if (!sharing_acquire(stream->shared)) {
        return false;
    }
    write(context, stream->shared);
    sharing_release(stream->shared);
    return sharing_path(device).is_shared;
}

static void copy(Stream *stream, Device *device, size_t bytes, bool exact, StreamWriter *write,
                 void *context) {
    if (!stream->buffer) {
        stream->buffer = buffer_create(device, bytes);
        stream->copies[0] = readback_create(device, bytes);
        stream->copies[1] = readback_create(device, bytes);
    }
    if (stream->in_flight && readback_has_arrived(stream->copies[stream->next])) {
        receive(stream);
    }
    if (exact || !stream->in_flight) {
        write(context, stream->buffer);
        readback_start(stream->copies[stream->next], stream->buffer);
        stream->in_flight = true;
    }
    if (exact) {
        receive(stream);
    }
}

void stream_update(Stream *stream, Device *device, size_t bytes, bool exact, StreamWriter *write,
                   void *context) {
    const bool is_shared = share(stream, device, bytes, write, context);
    stream->shown.gl_name = is_shared ? stream->gl_name : 0;
    if (!is_shared) {
        copy(stream, device, bytes, exact, write, context);
    }
}

void stream_pause(Stream *stream) {
    stream->in_flight = false;
    stream->shown = (Delivery){0};
}

size_t stream_show(Stream *stream, Device *device, size_t count, size_t floats, bool exact,
                   StreamWriter *write, void *context) {
    if (count > 0) {
        stream_update(stream, device, count * floats * sizeof(float), exact, write, context);
    } else {
        stream_pause(stream);
    }
    return stream_has_delivered(stream) ? count : 0;
}
