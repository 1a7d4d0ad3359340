/* A model's state, as a list of named fields that hashes and exports can walk. */
#ifndef GRID_STATE_H
#define GRID_STATE_H

#include "grid/grid.h"

typedef enum FieldKind {
    FIELD_GRID,     /* laid out as the grid is */
    FIELD_ARRAY,    /* plain data */
    FIELD_SUMS,     /* 64-bit numbers, as a low and a high word, of which each block has a part */
    FIELD_PARTICLES /* 16-byte records whose order means nothing */
} FieldKind;

typedef struct Field {
    const char *name;
    FieldKind kind;
    const Buffer *buffer; /* NULL if this grid has no such field */
    int normal;           /* of a FIELD_GRID: an axis, or CELL_CENTRED */
} Field;

typedef struct FieldList {
    Field at[32];
    size_t count;
} FieldList;

static inline void field_list_add(FieldList *list, Field field) {
    if (field.buffer) {
        list->at[list->count++] = field;
    }
}

/* A hash of the fields' values, whatever their padding, summed over the blocks. It waits for the
 * device. */
uint64_t state_hash(const Grid *grid, const FieldList *fields);

#endif
