/* Suspension: div(c (u - w_s z) - K grad c) = 0, with saltation as the condition at the surface.
 *
 * As in saltation, a load is the mass that passes through a cell in one step of storm time. It
 * moves on by one cell a step. So a step is a Jacobi sweep towards the steady state, of any length,
 * which conserves whole units of mass. Most of the air holds none, and a processor skips it. */
#include "models/snow/scalar.cl"

/* A cell keeps this much of its load back, so that rounding cannot overdraw it. */
#define MARGIN 1.01f

#define OUTWARDS(side) rates_through(grid, THAT_AIRFLOW, side, i).forward

/* In kg/m3. */
kernel void find_concentrations(Layout grid, OUT(float) concentrations, IN(int) loads, AIRFLOW,
                                float units) {
    FOR_EACH_IN_RUN(i, grid) {
        const Ints load = LOAD_INTS(loads, i);
        Floats concentration = 0;
        if (any_bit(load)) {
            const Floats rate =
                SUM_OVER_SIDES(OUTWARDS) + settling * larger(floor_area(grid, open_z, i), 0);
            concentration = only_if(
                load > 0, TO_FLOATS(load) / (MARGIN * units * larger(rate, 0.01f * settling)));
        }
        STORE(concentrations, i, concentration);
    }
}

#define BITS_ACROSS(side) AS_INTS(LOAD(concentrations, cell_across(grid, side, i)))

kernel void carry_loads(Layout grid, OUT(int) loads, IN(float) concentrations, AIRFLOW,
                        float units) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        if (any_bit(LOAD_INTS(loads, i) | BITS_ACROSS(0) | BITS_ACROSS(1) | BITS_ACROSS(4) |
                    BITS_ACROSS(5) | (HAS_Y ? BITS_ACROSS(2) | BITS_ACROSS(3) : 0))) {
            const Ints load = LOAD_INTS(loads, i) - SUM_OVER_SIDES(UNITS_OUT);
            STORE_INTS(loads, i, LOAD(roles, i) >= AIR_IS_OWN ? load : 0);
        }
    }
}
