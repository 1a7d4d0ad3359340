/* The yardstick for memory bandwidth. */

kernel void copy(global float *restrict target, global const float *restrict source) {
    target[get_global_id(0)] = source[get_global_id(0)];
}
