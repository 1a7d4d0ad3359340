#include "importers/sender.h"

#include "base/limits.h"
#include "base/system/isolation.h"

#include <string.h>

static void send_header(StreamKind kind, size_t bytes) {
    isolation_send(&(StreamHeader){kind, bytes}, sizeof(StreamHeader));
}

void send_frame(const FileFrame *frame) {
    send_header(STREAM_FRAME, sizeof *frame);
    isolation_send(frame, sizeof *frame);
}

void send_part(const StreamPart *part, const char *name) {
    send_header(STREAM_PART, sizeof *part + strlen(name));
    isolation_send(part, sizeof *part);
    isolation_send(name, strlen(name));
}

void send_surface(const StreamSurface *surface, const double *vertices, const uint32_t *triangles) {
    const size_t vertex_bytes = 3 * sizeof *vertices * surface->vertex_count;
    const size_t triangle_bytes = 3 * sizeof *triangles * surface->triangle_count;
    send_header(STREAM_SURFACE, sizeof *surface + vertex_bytes + triangle_bytes);
    isolation_send(surface, sizeof *surface);
    isolation_send(vertices, vertex_bytes);
    isolation_send(triangles, triangle_bytes);
}

void send_words(StreamKind kind, const char *words) {
    send_header(kind, strlen(words));
    isolation_send(words, strlen(words));
}

double seconds_allowed(size_t bytes) {
    return IMPORT_SECONDS + IMPORT_SECONDS_A_MEBIBYTE * (double)bytes / (1 << 20);
}
