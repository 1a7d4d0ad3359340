/* Reading obstacles from a picture. */
#ifndef IO_MASK_READER_H
#define IO_MASK_READER_H

#include "base/error.h"
#include "geometry/mesh.h"

/* Adds boxes where a PNG, laid on white, is darker than mid grey. Before the transform, the picture
 * stands upright in the box from (0, -0.5, 0) to (1, 0.5, 1). */
flurry_status mask_read(const char *path, const Transform *transform, Mesh *mesh,
                        flurry_error *error);

#endif
