/* Sand, water and walls: a cellular automaton. docs/grains.md gives the rules. */
#ifndef MODELS_GRAINS_GRAINS_H
#define MODELS_GRAINS_GRAINS_H

#include "device/readback.h"
#include "models/grains/shared.h"
#include "models/plane_model.h"

/* Whether every row sleeps, so that ticks need not even be launched. It is learnt late, and
 * changes no result. */
typedef struct Activity {
    Readback *readback; /* of `stirred` */
    bool is_looking;
    bool is_stale; /* something has been disturbed since that was sent for */
    bool all_sleep;
} Activity;

typedef struct Grains {
    const Plane *plane;
    Board board;
    Buffer *cells;   /* words */
    Buffer *stirred; /* a byte a row: for how many more turns it is awake */
    Activity activity;
    Program *settle_program;
    Program *stamp_program; /* these three are made on first use */
    Program *air_program;
    Program *paint_program;
} Grains;

extern const PlaneModel grains_model;

#define BOARD(grains) BY_VALUE(Board, &(grains)->board)

Program *grains_program(Grains *grains, Program **program, const char *file);

/* For whoever stirs rows from outside. */
static inline void grains_rouse(Grains *grains) {
    grains->activity.all_sleep = false;
    grains->activity.is_stale = true;
}

/* stamps.c */
void grains_splat(void *self, PlaneSpot spot, const flurry_splat *splat);
void grains_place(void *self, const Entity *entity, const Transform *to_cells);

/* cells.c: these wait for the device. Cells come as a byte each, with a spare row at the end. The
 * caller frees them; NULL, with the device failed, without memory. Writing wakes every row. */
uint8_t *grains_read_cells(const Grains *grains);
void grains_write_cells(Grains *grains, const uint8_t *cells);

/* cells.c: as PlaneModel and FieldSpec describe them. */
void grains_set_solids(void *self, const uint8_t *solid);
void grains_serialise(void *self, Archive *archive);
size_t grains_tally(void *self, Tally tallies[MOST_TALLIES]);
void grains_read_materials(void *self, float *values);
void grains_write_materials(void *self, const float *values);
void grains_read_awake(void *self, float *values);

#endif
