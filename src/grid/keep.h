/* Device memory in a checkpoint: in the order of the domain's cells, and without padding.
 *
 * Each waits for the device, and returns true if it has read anything into it. A NULL buffer has no
 * record. */
#ifndef GRID_KEEP_H
#define GRID_KEEP_H

#include "base/archive.h"
#include "grid/grid.h"

/* The cells of a field in any layout, and up to two ghosts beyond each side of the domain, which
 * may have been filled from what is no longer there. `normal` is as in grid_gather. */
bool keep_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                Buffer *field, int normal);

/* The same for a field that can be made anew, and is kept only because a run lets it fall behind.
 * One that another release has shaped differently is left as it is. */
bool keep_derived_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                        Buffer *field, int normal);

/* The same for floats that are laid out as the items of range_side are. */
bool keep_derived_side(Archive *archive, const char *name, const Layout *layout, Buffer *side,
                       int axis);

/* All of a buffer that has no padding. */
bool keep_array(Archive *archive, const char *name, ValueType type, Buffer *array);

/* The first `count` structs of a buffer, as archive_rows keeps them. */
void keep_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
               size_t count, size_t row_bytes);

#endif
