/* Smoothing on a level of the multigrid. */
#include "models/wind/pressure/poisson_operator.cl"
#include "models/wind/shared.h"

#define SYSTEM IN(float) b, CONDUCTANCES, IN(CONDUCTANCE) air
#define THAT_SYSTEM b, c_x, c_y, c_z, air

INLINE void take_pass(Layout grid, OUT(float) next, IN(float) x, SYSTEM, Pass pass, Index start,
                      Index stop) {
    if (pass.kind == PASS_FROM_ZERO) {
        FOR_EACH_SHARE(i, start, stop) {
            STORE(next, i, relaxation(pass.weight, LOAD(air, i)) * LOAD(b, i));
        }
    } else if (pass.kind == PASS_SWEEP) {
        FOR_EACH_SHARE(i, start, stop) {
            STORE(next, i, swept(grid, c_x, c_y, c_z, air, x, b, pass.weight, i));
        }
    } else {
        FOR_EACH_SHARE(i, start, stop) {
            STORE(next, i, remainder_of(grid, c_x, c_y, c_z, air, x, LOAD(b, i), i));
        }
    }
}

kernel void smooth(Layout grid, OUT(float) next, IN(float) x, SYSTEM, Pass pass) {
    const Index start = start_of_cells(grid);
    take_pass(grid, next, x, THAT_SYSTEM, pass, start_of_run(start), end_of_run(grid, start));
}

/* All the passes while the arrays are in a processor's cache, by wavefronts: each follows the one
 * before it at a plane's distance. They go back and forth between `first`, which the first of them
 * reads, and `second`.
 *
 * A team takes a slab of planes. Next to another slab each pass stops a plane sooner than the last,
 * as it lacks the neighbour's values. A second launch, `between` the slabs, fills in those wedges.
 */
kernel void smooth_slabs(Layout grid, global float *first, global float *second, SYSTEM,
                         Passes passes, int between) {
    const Index lag = stride(grid, AXIS_Z);
    const int planes = grid.size[AXIS_Z] + 2;
    const int slabs = get_num_groups(0) + between;
    const int slab = get_group_id(0) + between;
    const Index low = start_of_cells(grid) + planes * slab / slabs * lag;
    const Index high = between ? low : start_of_cells(grid) + planes * (slab + 1) / slabs * lag;
    const Index low_slope = between ? -lag : slab > 0 ? lag : 0;
    const Index high_slope = between ? lag : slab + 1 < slabs ? -lag : 0;
    for (Index front = low; front < high + (passes.count - 1) * (lag + high_slope);
         front += RUN_LENGTH) {
        for (int index = 0; index < passes.count; index++) {
            take_pass(grid, index % 2 ? first : second, index % 2 ? second : first, THAT_SYSTEM,
                      passes.at[index], max(front - index * lag, low + index * low_slope),
                      min(front - index * lag + RUN_LENGTH, high + index * high_slope));
        }
    }
}
