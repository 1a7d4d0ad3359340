/* Fences, as a jump in pressure of k |u| u / 2, where u is the speed through the sheet. */
#include "common/sample.cl"
#include "wind/shared.h"

kernel void find_jumps(Layout grid, global FenceFace *faces, int count, global const float *u,
                       global const float *v, global const float *w) {
    if (get_global_id(0) < (size_t)count) {
        global FenceFace *face = faces + get_global_id(0);
        const float3 normal = vload3(0, face->normal);
        const float through = dot(normal, wind_on_face(grid, u, v, w, face->axis, face->index));
        face->jump = 0.5f * face->loss * fabs(through) * through;
        face->stiffness = face->loss * fabs(through) * dot(fabs(normal), (float3)1);
    }
}

/* Amends a stage that went from u, v and w to `next`. The jump's growth with the speed is implicit,
 * so any loss is stable and a steady flow is exact. Buried faces are closed, and left alone. */
kernel void resist(global const FenceFace *faces, int count, global float *next_u,
                   global float *next_v, global float *next_w, global const float *u,
                   global const float *v, global const float *w, global const uchar *open_x,
                   global const uchar *open_y, global const uchar *open_z, float pace) {
    if (get_global_id(0) >= (size_t)count) {
        return;
    }
    const FenceFace face = faces[get_global_id(0)];
    const int i = face.index;
    global float *next = face.axis == AXIS_X ? next_u : face.axis == AXIS_Y ? next_v : next_w;
    const float base = (face.axis == AXIS_X ? u : face.axis == AXIS_Y ? v : w)[i];
    if ((face.axis == AXIS_X ? open_x : face.axis == AXIS_Y ? open_y : open_z)[i]) {
        next[i] = base + (next[i] - base - pace * face.jump) / (1 + pace * face.stiffness);
    }
}
