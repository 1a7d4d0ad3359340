/* Gaussian blobs, as pushes and dye are laid. */
#ifndef MODELS_WIND_BLOB_H
#define MODELS_WIND_BLOB_H

#include "grid/layout.h"
#include "models/wind/shared.h"

/* The centre and the radius are in the grid's cells. The box is in items, `detail` to a cell's edge
 * and `extra` more along each axis. The amounts are left to the caller. */
Blob blob_make(const Layout *layout, Vec3 centre, double radius, int detail, int extra);

#endif
