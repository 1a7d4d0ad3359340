/* Reading and writing the state of a world. The caller owns the arrays. All but the first two
 * calls wait for the device. */
#ifndef FLURRY_FIELDS_H
#define FLURRY_FIELDS_H

#include "flurry/frame.h"

/* Values stand at the centres of cells, x fastest and then y, with a cell's components together.
 * The cells fill the domain, and vectors are along the grid's axes. */
typedef struct flurry_field_info {
    const char *name; /* such as "velocity" or "snow_depth" */
    const char *unit; /* "" for none */
    int components;
    int cells[3]; /* 1 along z for what is seen from above */
    size_t count; /* of floats in all */
    bool is_writable;
} flurry_field_info;

/* A field of this world by index or by name; NULL if there is none. The pointer stays valid for
 * the life of the simulation. */
const flurry_field_info *flurry_sim_field_at(flurry_sim *sim, size_t index);
const flurry_field_info *flurry_sim_field(flurry_sim *sim, const char *name);

/* `count` must be the field's. */
flurry_status flurry_sim_read_field(flurry_sim *sim, const char *name, float *values, size_t count,
                                    flurry_error *error);

/* Takes effect at once. Values that are refused change nothing. */
flurry_status flurry_sim_write_field(flurry_sim *sim, const char *name, const float *values,
                                     size_t count, flurry_error *error);

/* Shows a field on the slice of each frame from now on, or with NULL none. It must be one that is
 * kept as a number in each cell, such as "k"; the second call says whether it is. */
flurry_status flurry_sim_show_field(flurry_sim *sim, const char *name, flurry_error *error);
bool flurry_sim_can_show_field(const flurry_sim *sim, const char *name);

/* The wind in m/s at a world position, along the world's axes. Outside the domain it is that at
 * the nearest side. */
flurry_status flurry_sim_wind_at(flurry_sim *sim, const double position[3], double wind[3],
                                 flurry_error *error);

/* The closed surface of the settled snow as it is now, in m along the grid's axes from its lowest
 * corner; empty without snow. The simulation owns it, and it stays valid until the next call that
 * takes the simulation as other than const. */
flurry_status flurry_sim_snow_mesh(flurry_sim *sim, const flurry_mesh **mesh, flurry_error *error);

#endif
