/* The running mean of a field. */
#include "grid/grid.cl"

/* The gap from a float to the next larger in magnitude. */
INLINE float last_place(float value) {
    return as_float(as_int(value) & 0x7f800000) * FLT_EPSILON;
}

/* `share` is this step's part of the time so far. After 1e5 steps the change is often under half of
 * the mean's last place, and would always be rounded away. `dither`, spread evenly over (-0.5, 0.5)
 * from step to step, rounds it up as often as it deserves, and needs no second array as a
 * compensated sum would. */
kernel void add_to_mean(Layout grid, OUT(float) mean, IN(float) value, float share, float dither) {
    const Index i = item_of_cells(grid);
    mean[i] += share * (value[i] - mean[i]) + dither * last_place(mean[i]);
}
