/* Fields. A model declares each of its own once, as a row of a table. Allocation, the memory
 * estimate, the hash, checkpoints, volumes, flurry/fields.h and the overlay all walk those tables.
 */
#ifndef MODELS_FIELD_H
#define MODELS_FIELD_H

#include "base/archive/archive.h"
#include "grid/grid.h"
#include "scene/settings.h"

typedef enum FieldLocation {
    AT_CELLS,
    AT_FACES,      /* a vector, with each component on the faces across its axis */
    AT_COLUMNS,    /* one value for each, as seen from above; in the API, but in no volume */
    AT_FINE_CELLS, /* of the model's own finer grid */
    /* These three the model allocates itself, as only it knows their length. */
    IN_ARRAY,
    IN_PARTICLES, /* records of 16 bytes, whose order means nothing */
    IN_SUMS       /* 64-bit numbers, as a low and a high word, of which each block has a part */
} FieldLocation;

typedef enum FieldRole {
    FIELD_STATE,  /* it is hashed, and saved in checkpoints */
    FIELD_CACHE,  /* it follows from the state, and is saved only as a run lets it fall behind */
    FIELD_WORK,   /* it is made anew whenever it is needed */
    FIELD_DERIVED /* it has no memory, and is worked out when it is read */
} FieldRole;

typedef struct FieldSpec {
    const char *name; /* NULL ends a table */
    const char *unit; /* "" for none. With NULL it is private: in no volume, and not in the API */
    FieldLocation location;
    FieldRole role;
    ValueType type;                           /* VALUE_F32, if it is 0 or left out */
    int components;                           /* 1, if it is left out; 3 for a vector */
    bool (*exists)(const Settings *settings); /* NULL for always */

    /* Where the model finds its memory: a Buffer *, or three of them for a vector. A row with
     * neither of these is found by field_buffers. */
    size_t member;                             /* FIELD_MEMBER */
    Buffer *const *(*view)(const void *model); /* memory that is not its own, or not always */

    /* For one that is worked out on the device when it is needed, at least in those of the grid's
     * layers. It lasts until the scratch arrays are used again. */
    Buffer *const *(*find)(const void *model, const Layout *layers);

    /* Its records in a checkpoint, one for each component. By default they are MODEL.NAME, with
     * .x, .y and .z for a vector. An array with none is saved by its model, row by row. */
    const char *records[AXIS_COUNT];

    /* From what is stored to the unit. */
    double scale;      /* 1, if it is left out */
    bool is_signed;    /* it may be negative, so the overlay has 0 in the middle */
    bool is_over_cell; /* it is stored divided by the cell's edge */

    /* For a derived field. Values are x fastest, with a cell's components together. At the cells
     * it is read a layer at a time, by every rank at once. Failures latch on the device. */
    void (*read_layer)(void *model, int z, float *values);
    void (*read)(void *model, float *values);

    /* For one that programs may write, with values in this range that `check` has passed. */
    void (*write)(void *model, const float *values);
    flurry_status (*check)(const void *model, const float *values, flurry_error *error);
    double minimum, maximum;
} FieldSpec;

#define FIELD_MEMBER(Type, name) .member = (offsetof(Type, name) + 1)

typedef struct FieldTable {
    const char *model; /* the stem of its records */
    const FieldSpec *rows;
} FieldTable;

/* A model's fields on one grid. */
typedef struct FieldSet {
    const FieldTable *table;
    void *model;
    const Grid *grid;
    const Settings *settings;
    const Layout *fine;         /* NULL if it has no finer grid */
    Buffer *(*own)[AXIS_COUNT]; /* for the rows with no member */
} FieldSet;

typedef struct Field {
    const FieldSet *set;
    const FieldSpec *spec; /* NULL for no field */
} Field;

/* Device memory that fields_allocate takes. */
double fields_bytes(const FieldTable *table, const Settings *settings, const Layout *layout,
                    const Layout *fine);

/* Fill in all but `own`. The fields start as zeroes, and belong to the device. */
void fields_allocate(FieldSet *set);

/* Visits those that exist in the set's scene. */
Field fields_next(const FieldSet *set, const FieldSpec *after);
#define FOR_EACH_FIELD(field, set)                           \
    for (Field field = fields_next(set, NULL); (field).spec; \
         (field) = fields_next(set, (field).spec))

/* Its `spec` is NULL if the scene does not have it. */
Field fields_find(const FieldSet *set, const char *name);

/* Of its memory, for the kernels that write it. */
Layout field_layout(Field field);

/* One, or for a vector three, of which that for y is NULL in 2D. */
Buffer *const *field_buffers(Field field);

/* The same, if only the layer z is to be read. */
Buffer *const *field_layer_buffers(Field field, int z);

/* Writes or reads the state and the caches, as grid/serialise.h does. */
void fields_serialise(const FieldSet *set, Archive *archive);

static inline int field_buffer_count(const FieldSpec *spec) {
    return spec->role == FIELD_DERIVED ? 0 : spec->location == AT_FACES ? AXIS_COUNT : 1;
}

static inline int field_components(const FieldSpec *spec) {
    return spec->location == AT_FACES ? AXIS_COUNT : spec->components ? spec->components : 1;
}

static inline ValueType field_type(const FieldSpec *spec) {
    return spec->type ? spec->type : VALUE_F32;
}

static inline bool field_is_on_grid(const FieldSpec *spec) {
    return spec->location == AT_CELLS || spec->location == AT_FACES;
}

#endif
