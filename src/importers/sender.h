/* Sending a model to the library, as io/model/part_stream.h lays it out. */
#ifndef IMPORTERS_SENDER_H
#define IMPORTERS_SENDER_H

#include "io/model/part_stream.h"

#include <stddef.h>

void send_frame(const FileFrame *frame);
void send_part(const StreamPart *part, const char *name);
void send_surface(const StreamSurface *surface, const double *vertices, const uint32_t *triangles);

/* A fault, a refusal or the end. */
void send_words(StreamKind kind, const char *words);

/* The processor's seconds that so many bytes of a file may take, at any one stage. */
double seconds_allowed(size_t bytes);

#endif
