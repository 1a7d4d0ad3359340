/* Which of a world's nested grids speaks for a place: the finest that is there. */
#ifndef MONITORS_COVERAGE_H
#define MONITORS_COVERAGE_H

#include "sim/sim.h"

typedef struct CoveredLevel {
    const Level *level;
    size_t first_floor;   /* as sim_first_floor gives it */
    size_t first_column;  /* the same for columns, x fastest */
    Transform to_world;   /* from cells */
    Transform from_world; /* to cells */
} CoveredLevel;

/* It holds until the solids change. */
typedef struct Coverage {
    CoveredLevel at[MOST_LEVELS];
    size_t count;
    size_t floor_count, column_count; /* of them all */
} Coverage;

Coverage coverage_of(Sim *sim);

/* The finest level whose box holds a point, or else the first. */
size_t coverage_level_at(const Coverage *coverage, Vec3 point);

/* Whether the centre of a column lies in the plan of a finer level, which has the snow there. */
bool coverage_hides(const Coverage *coverage, size_t level, int x, int y);

typedef struct ColumnPlace {
    size_t level;
    int column[2];
    double offset[2]; /* of the point from the column's centre, in cells */
} ColumnPlace;

/* The column that a point is in, on the finest level whose plan holds it; the nearest, for a point
 * outside. */
ColumnPlace coverage_column_at(const Coverage *coverage, Vec3 point);

/* The same, but a hidden column gives way to the nearest that has its snow. */
ColumnPlace coverage_snow_at(const Coverage *coverage, Vec3 point);

#endif
