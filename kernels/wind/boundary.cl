/* The sides of the domain: velocities on and beyond them, and which of their faces are free. */
#include "common/grid.cl"
#include "wind/shared.h"

/* `face` points at the side itself, and `out` is the stride that leads out of the domain. */
INLINE void fill_normal(global float *face, Index out, int layers, int kind, float ambient,
                        bool leaving) {
    float ghost = leaving ? face[0] : ambient;
    if (kind == SIDE_INLET) {
        face[0] = ghost = ambient;
    } else if (kind != SIDE_OUTLET) {
        /* Continuity makes the normal speed even about a wall that holds the air, else odd. */
        face[0] = 0;
        ghost = kind == SIDE_WALL ? face[-out] : -face[-out];
    }
    for (int layer = 1; layer <= layers; layer++) {
        face[layer * out] = ghost;
    }
}

/* `cell` points at the last cell inside. */
INLINE void fill_tangential(global float *cell, Index out, int layers, int kind, float wall,
                            float ambient, bool leaving) {
    for (int layer = 1; layer <= layers; layer++) {
        const float mirrored = cell[(1 - layer) * out];
        cell[layer * out] = kind == SIDE_WALL                ? 2 * wall - mirrored
                            : kind == SIDE_SLIP              ? mirrored
                            : kind == SIDE_OUTLET && leaving ? cell[0]
                                                             : ambient;
    }
}

INLINE void fill_end(Layout grid, global float *normal, global float *along, global float *other,
                     global const uchar *open, global const Arrival *arrivals, float gust,
                     Side side, int axis, int end, SideItem item, int layers) {
    const int along_axis = axis == AXIS_X ? AXIS_Z : AXIS_X;
    const int other_axis = axis == AXIS_Y ? AXIS_Z : AXIS_Y;
    const Index out = end ? stride(grid, axis) : -stride(grid, axis);
    const Index face = item.start + end * grid.size[axis] * stride(grid, axis);
    const Index cell = face - end * stride(grid, axis);
    global const float *wind = arrivals[2 * item.number + end].velocity;
    const bool leaving = end ? normal[face] > 0 : normal[face] < 0;
    /* A ghost line is as open as the nearest real one. */
    const bool is_open =
        open[at_cell(grid, clamp(item.cell, (int3)0, size_of(grid) - 1)) + face - item.start];

    fill_normal(normal + face, out, layers, side.kind, is_open ? gust * wind[axis] : 0, leaving);
    fill_tangential(along + cell, out, layers, side.kind, side.velocity[along_axis],
                    gust * wind[along_axis], leaving);
    if (HAS_Y) {
        fill_tangential(other + cell, out, layers, side.kind, side.velocity[other_axis],
                        gust * wind[other_axis], leaving);
    }
}

#define FILL_SIDES(name, axis, normal, along, other)                                               \
    kernel void name(Layout grid, global float *u, global float *v, global float *w,               \
                     global const uchar *open, global const Arrival *arrivals, float gust,         \
                     SidePair sides, int layers) {                                                 \
        const SideItem item = item_of_side(grid, axis);                                            \
        if (item.exists) {                                                                         \
            fill_end(grid, normal, along, other, open, arrivals, gust, sides.at[0], axis, 0, item, \
                     layers);                                                                      \
            fill_end(grid, normal, along, other, open, arrivals, gust, sides.at[1], axis, 1, item, \
                     layers);                                                                      \
        }                                                                                          \
    }

FILL_SIDES(fill_sides_x, AXIS_X, u, w, v)
FILL_SIDES(fill_sides_y, AXIS_Y, v, u, w)
FILL_SIDES(fill_sides_z, AXIS_Z, w, u, v)

/* Pressure moves the air through no side but an outlet. */
kernel void fix_sides(Layout grid, global uchar *conductance, int axis, SidePair sides) {
    const SideItem item = item_of_side(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        if (sides.at[end].kind != SIDE_OUTLET) {
            conductance[item.start + end * grid.size[axis] * stride(grid, axis)] = 0;
        }
    }
}

/* The first ghosts take the turbulence that arrives, where air or the sky brings any, and else that
 * of the cell inside. `viscosity` is over h, the `cell`. */
kernel void fill_turbulent_sides(Layout grid, global float *energy, global float *dissipation,
                                 global float *viscosity, global const float *normal,
                                 global const Arrival *arrivals, float gust, float cell,
                                 SidePair sides, int axis) {
    const SideItem item = item_of_side(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        const Index face = item.start + end * grid.size[axis] * stride(grid, axis);
        const Index inside = face - end * stride(grid, axis);
        const Index ghost = face - (1 - end) * stride(grid, axis);
        const int kind = sides.at[end].kind;
        const bool enters = kind == SIDE_OUTLET && (end ? normal[face] < 0 : normal[face] > 0);
        const Arrival arrival = arrivals[2 * item.number + end];
        const bool arrives = enters || kind == SIDE_INLET || kind == SIDE_SKY;
        const float stress = ROOT_C_MU * arrival.energy;
        energy[ghost] = arrives ? gust * gust * arrival.energy : energy[inside];
        dissipation[ghost] =
            arrives ? gust * gust * gust * arrival.dissipation : dissipation[inside];
        viscosity[ghost] = arrives && !enters && viscosity[inside] > 0
                               ? gust * stress * stress / (arrival.dissipation * cell + 1e-30f)
                               : viscosity[inside];
        if (end) {
            viscosity[ghost + stride(grid, axis)] = 0; /* the force on the last face reaches it */
        }
    }
}
