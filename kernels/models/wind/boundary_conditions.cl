/* The sides of the domain: velocities on and beyond them, and which of their faces are free. */
#include "grid/lanes.cl"
#include "models/wind/shared.h"

/* One row of a side, at one end. At a block boundary it has no lines. */
typedef struct Border {
    SideRow row;
    Side side;
    int layers;
    Index face; /* from a line's cell 0 to the side itself */
    Index cell; /* and to the last cell inside */
    Index out;  /* the stride that leads out of the domain */
    global const InflowValue *inflow_values;
    float gust;
} Border;

INLINE Border border_of(Layout grid, global const InflowValue *inflow_values, float gust, Side side,
                        int axis, int end, int layers) {
    SideRow row = row_of_side(grid, axis);
    row.width = HAS_NEIGHBOUR(grid, axis, end) ? 0 : row.width;
    const Index step = stride(grid, axis);
    const Index face = end * grid.size[axis] * step;
    const Border border = {row,
                           side,
                           layers,
                           face,
                           face - end * step,
                           end ? step : -step,
                           inflow_values + 2 * row.number + end,
                           gust};
    return border;
}

/* Whether pressure moves the air through it. */
INLINE bool is_free(Side side) {
    return side.kind == SIDE_OUTLET || side.kind == SIDE_OPEN_TOP;
}

INLINE float ambient(Border border, int place, int axis) {
    return border.gust * border.inflow_values[2 * place].velocity[axis];
}

INLINE bool is_leaving(Border border, global const float *normal, Index line) {
    return border.out > 0 ? normal[line + border.face] > 0 : normal[line + border.face] < 0;
}

/* How far the air beyond an outlet is the undisturbed wind's: wholly once it comes in at this share
 * of that speed. With a switch at zero, a side that lies along the wind would never come to rest.
 */
#define FULL_ENTRY 0.05f

INLINE float entry_of(Border border, global const float *normal, Index line, int place) {
    const float inwards = border.out > 0 ? -normal[line + border.face] : normal[line + border.face];
    const float speed =
        magnitude(ambient(border, place, AXIS_X)) + magnitude(ambient(border, place, AXIS_Y));
    return inwards < 0 ? 0 : inwards >= FULL_ENTRY * speed ? 1 : inwards / (FULL_ENTRY * speed);
}

/* A ghost line is as open as the nearest real one. */
INLINE float ambient_through(Border border, global const uchar *open, int place, int axis) {
    return open[nearest_real_line(border.row, place) + border.face] ? ambient(border, place, axis)
                                                                    : 0;
}

/* The kind of side is settled outside the loops, which leaves each of them a few instructions. */
INLINE void fill_normal(Border border, global float *normal, global const uchar *open, int axis) {
    const int kind = border.side.kind;
    global float *face = normal + border.face;
    for (int layer = is_free(border.side); layer <= border.layers; layer++) {
        global float *ghost = face + layer * border.out;
        if (kind == SIDE_INLET) {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = ambient_through(border, open, place, axis);
            }
        } else if (kind == SIDE_OUTLET) {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = is_leaving(border, normal, line)
                                  ? face[line]
                                  : ambient_through(border, open, place, axis);
            }
        } else if (kind == SIDE_OPEN_TOP) {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = face[line];
            }
        } else if (layer == 0) {
            FOR_EACH_LINE(place, line, border.row) {
                face[line] = 0;
            }
        } else {
            /* Continuity makes the normal speed even about a wall that holds the air, else odd. */
            const float sign = kind == SIDE_WALL ? 1 : -1;
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = sign * face[line - border.out];
            }
        }
    }
}

INLINE void fill_tangential(Border border, global float *velocity, global const float *normal,
                            int axis) {
    const int kind = border.side.kind;
    global float *cell = velocity + border.cell;
    for (int layer = 1; layer <= border.layers; layer++) {
        global float *ghost = cell + layer * border.out;
        global const float *mirrored = cell + (1 - layer) * border.out;
        if (kind == SIDE_WALL) {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = 2 * border.side.velocity[axis] - mirrored[line];
            }
        } else if (kind == SIDE_SLIP) {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = mirrored[line];
            }
        } else if (kind == SIDE_OUTLET) {
            FOR_EACH_LINE(place, line, border.row) {
                const float entry = entry_of(border, normal, line, place);
                ghost[line] = (1 - entry) * cell[line] + entry * ambient(border, place, axis);
            }
        } else {
            FOR_EACH_LINE(place, line, border.row) {
                ghost[line] = ambient(border, place, axis);
            }
        }
    }
}

INLINE void fill_end(Border border, global float *normal, global float *along, global float *other,
                     global const uchar *open, int axis) {
    fill_normal(border, normal, open, axis);
    fill_tangential(border, along, normal, axis == AXIS_X ? AXIS_Z : AXIS_X);
    if (HAS_Y) {
        fill_tangential(border, other, normal, axis == AXIS_Y ? AXIS_Z : AXIS_Y);
    }
}

#define SIDES(suffix)                                                             \
    global const uchar *open_##suffix, global const InflowValue *inflow_##suffix, \
        SidePair sides_##suffix

#define FILL_SIDES(suffix, axis, normal, along, other)                                         \
    for (int end = 0; end < 2; end++) {                                                        \
        fill_end(                                                                              \
            border_of(grid, inflow_##suffix, gust, sides_##suffix.at[end], axis, end, layers), \
            normal, along, other, open_##suffix, axis);                                        \
    }

/* Those across x and then those across y, of the `axes` whose bits are set. A group takes a layer.
 */
kernel void fill_upright_sides(Layout grid, global float *u, global float *v, global float *w,
                               SIDES(x), SIDES(y), float gust, int layers, int axes) {
    if (axes >> AXIS_X & 1) {
        FILL_SIDES(x, AXIS_X, u, w, v)
    }
    SYNCHRONISE();
    if (HAS_Y && axes >> AXIS_Y & 1) {
        FILL_SIDES(y, AXIS_Y, v, u, w)
    }
}

kernel void fill_level_sides(Layout grid, global float *u, global float *v, global float *w,
                             SIDES(z), float gust, int layers){FILL_SIDES(z, AXIS_Z, w, u, v)}

kernel void fix_sides(Layout grid, global uchar *conductance, int axis, SidePair conditions) {
    const SideItem item = item_of_side(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        const Side side = conditions.at[end];
        global uchar *face = conductance + item.start + end * grid.size[axis] * stride(grid, axis);
        if (!HAS_NEIGHBOUR(grid, axis, end)) {
            *face = is_free(side) && *face ? max((int)(*face / side.reach + 0.5f), 1) : 0;
        }
    }
}

/* Gives the ghosts of the pressure, or of its change, what the conductance stands for. */
kernel void extend_pressure(Layout grid, global float *pressure, global const uchar *conductance,
                            global const uchar *open, int axis) {
    const SideItem item = item_of_side(grid, axis);
    const Index step = stride(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        const Index face = item.start + end * grid.size[axis] * step;
        if (!HAS_NEIGHBOUR(grid, axis, end) && !grid.periodic[axis] && conductance[face]) {
            pressure[face - (1 - end) * step] =
                (1 - (float)conductance[face] / open[face]) * pressure[face - end * step];
        }
    }
}

/* The first ghosts take the turbulence that arrives, where air or the top boundary brings any, and
 * else that of the cell inside. `viscosity` is over h, the `cell`. */
INLINE void fill_turbulent_end(Border border, global float *energy, global float *dissipation,
                               global float *viscosity, global float *lateral,
                               global const float *normal, float cell) {
    const int kind = border.side.kind;
    const float gust = border.gust;
    FOR_EACH_LINE(place, line, border.row) {
        const Index inside = line + border.cell;
        const Index ghost = inside + border.out;
        const bool enters = kind == SIDE_OUTLET && normal[line + border.face] * border.out < 0;
        if (enters || kind == SIDE_INLET || kind == SIDE_MOVING_TOP || kind == SIDE_OPEN_TOP) {
            global const InflowValue *inflow_value = border.inflow_values + 2 * place;
            const float stress = ROOT_C_MU * inflow_value->energy;
            const float entry = enters ? entry_of(border, normal, line, place) : 1;
            energy[ghost] =
                (1 - entry) * energy[inside] + entry * gust * gust * inflow_value->energy;
            dissipation[ghost] = (1 - entry) * dissipation[inside] +
                                 entry * gust * gust * gust * inflow_value->dissipation;
            viscosity[ghost] =
                !enters && viscosity[inside] > 0
                    ? gust * stress * stress / (inflow_value->dissipation * cell + 1e-30f)
                    : viscosity[inside];
        } else {
            energy[ghost] = energy[inside];
            dissipation[ghost] = dissipation[inside];
            viscosity[ghost] = viscosity[inside];
        }
        if (HAS_Y) {
            lateral[ghost] = lateral[inside];
        }
        if (border.out > 0) {
            viscosity[ghost + border.out] = 0; /* the force on the last face reaches it */
            if (HAS_Y) {
                lateral[ghost + border.out] = 0;
            }
        }
    }
}

kernel void fill_turbulent_sides(Layout grid, global float *energy, global float *dissipation,
                                 global float *viscosity, global float *lateral,
                                 global const float *normal,
                                 global const InflowValue *inflow_values, float gust, float cell,
                                 SidePair conditions, int axis) {
    fill_turbulent_end(border_of(grid, inflow_values, gust, conditions.at[0], axis, 0, 1), energy,
                       dissipation, viscosity, lateral, normal, cell);
    fill_turbulent_end(border_of(grid, inflow_values, gust, conditions.at[1], axis, 1, 1), energy,
                       dissipation, viscosity, lateral, normal, cell);
}
