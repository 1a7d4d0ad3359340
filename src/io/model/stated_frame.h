/* The unit and the up that some formats state near their start, where Assimp passes over them. */
#ifndef IO_MODEL_STATED_FRAME_H
#define IO_MODEL_STATED_FRAME_H

#include "io/model/part_stream.h"

enum { STATED_FRAME_BYTES = 1 << 16 };

/* Adds to `frame` what the start of such a file says; for a 3MF, that of its model's XML. */
void stated_frame_read(const char *extension, const char *start, FileFrame *frame);

/* Gives it axes with y up, or with z. */
void stated_frame_set_up(FileFrame *frame, bool is_y);

#endif
