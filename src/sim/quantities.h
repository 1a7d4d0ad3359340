/* The state as it is exported: a value or a vector at the centre of each cell, in SI units. */
#ifndef SIM_QUANTITIES_H
#define SIM_QUANTITIES_H

#include "sim/sim.h"

enum { MOST_QUANTITIES = 8 };

typedef struct Quantity {
    const char *name;
    const Buffer *fields[AXIS_COUNT]; /* one for each component; NULL for one that is zero */
    double scale;                     /* from the fields' units */
    int components;
    bool is_counted; /* the fields hold whole numbers, not floats */
    bool is_solid;   /* it is the share of each cell that is solid, and has no fields */
} Quantity;

/* What the crew is told of a layer. */
typedef struct LayerOrder {
    Label quantity;
    int z;
} LayerOrder;

/* Those that the world has now; they are valid until its next step. Returns how many. */
size_t quantities_list(const Sim *sim, Quantity quantities[MOST_QUANTITIES]);

/* False if the world has none of that name. */
bool quantity_find(const Sim *sim, const char *name, Quantity *quantity);

/* Fill `values`, for one layer of cells or for all, x fastest and with a cell's components
 * together. They wait for the device, and take a value that is not finite for a wind that has blown
 * up. */
flurry_status quantity_gather_layer(Sim *sim, const Quantity *quantity, int z, float *values,
                                    flurry_error *error);
flurry_status quantity_gather(Sim *sim, const Quantity *quantity, float *values,
                              flurry_error *error);

#endif
