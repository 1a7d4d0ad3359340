/* Device memory in a checkpoint: in the order of the domain's cells, and without padding.
 *
 * Each waits for the device, and returns true if it has read anything into it. A NULL buffer has no
 * record.
 *
 * Every rank makes each call, in an archive of its own. The records do not depend on how many there
 * are. */
#ifndef GRID_SERIALISE_H
#define GRID_SERIALISE_H

#include "base/archive/archive.h"
#include "grid/transfer.h"

/* The cells of a field in any layout, and up to two ghosts beyond each side of the domain, which
 * may have been filled from what is no longer there. `normal` is as in grid_gather. */
bool serialise_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                     Buffer *field, int normal);

/* The same for a field that can be made anew, and is kept only because a run lets it fall behind.
 * One that another release has shaped differently is left as it is. */
bool serialise_cached_field(Archive *archive, const char *name, ValueType type,
                            const Layout *layout, Buffer *field, int normal);

/* The same for floats that are laid out as the items of range_side are, with a half for each end.
 */
bool serialise_cached_sides(Archive *archive, const char *name, const Layout *layout, Buffer *sides,
                            int axis);

bool serialise_box(Archive *archive, const char *name, ValueType type, const Box *box,
                   Buffer *buffer);

/* Which of the domain's rows of a table a block has. */
typedef struct RowShare {
    size_t total;
    size_t count;
    const size_t *numbers;
} RowShare;

void serialise_shared_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
                           const RowShare *share, size_t row_bytes);

/* As box_gather_plane, grid_gather_bytes and grid_reduce_count. */
void serialise_gather_plane(Archive *archive, const Box *box, const Buffer *field, int z,
                            void *plane);
void serialise_gather(Archive *archive, void *items, size_t bytes);
uint64_t serialise_sum(Archive *archive, uint64_t own);

/* The first rank's items are followed by the others', for which it must have room. */
void serialise_concatenate(Archive *archive, void *items, size_t own_bytes);

/* All of a buffer that has no padding. It is the same on every rank, as are the rows below. */
bool serialise_array(Archive *archive, const char *name, ValueType type, Buffer *array);

/* The first `count` structs of a buffer, as archive_rows keeps them. */
void serialise_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
                    size_t count, size_t row_bytes);

#endif
