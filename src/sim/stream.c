#include "sim/stream.h"

static void receive(Stream *stream) {
    stream->shown = readback_wait(stream->copies[stream->next]);
    stream->next = 1 - stream->next;
    stream->in_flight = false;
}

void stream_update(Stream *stream, Device *device, size_t bytes, bool exact, StreamWriter *write,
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

void stream_pause(Stream *stream) {
    stream->in_flight = false;
    stream->shown = NULL;
}
