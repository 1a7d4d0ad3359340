/* What stirs the air: a starting flow, gusts, pushes, and vorticity confinement. */
#include "grid/grid.cl"
#include "models/wind/shared.h"

/* One period along x and along z. */
kernel void start_taylor_green(Layout grid, global float *u, global float *w,
                               global const uchar *free_x, global const uchar *free_z,
                               float speed) {
    if (item_is_within(grid.size[AXIS_X] + 1, grid.size[AXIS_Y], grid.size[AXIS_Z] + 1)) {
        const Index i = item_in(grid);
        const float2 turn = 2 * M_PI_F / convert_float2(whole_of(grid).xz);
        const float2 face = turn * convert_float2((item_of_box() + offset_of(grid)).xz);
        const float2 centre = face + 0.5f * turn;
        u[i] = free_x[i] ? speed * sin(face.x) * cos(centre.y) : 0;
        w[i] = free_z[i] ? -speed * turn.x / turn.y * cos(centre.x) * sin(face.y) : 0;
    }
}

kernel void scale_wind(Layout grid, OUT(float) velocity, float factor) {
    velocity[item_of_faces(grid)] *= factor;
}

kernel void blend_fields(Layout grid, OUT(float) field, float own_weight, IN(float) other,
                         float weight) {
    const Index i = item_of_cells(grid);
    field[i] = own_weight * field[i] + weight * other[i];
}

INLINE void push_face(global float *velocity, global const uchar *conductance, Index i,
                      float3 from_centre, float radius, float strength) {
    if (conductance[i]) {
        velocity[i] += strength * exp(-dot(from_centre, from_centre) / (radius * radius));
    }
}

kernel void push_air(Layout grid, global float *u, global float *v, global float *w,
                     global const uchar *free_x, global const uchar *free_y,
                     global const uchar *free_z, Blob push) {
    if (!item_is_within(push.size[AXIS_X], push.size[AXIS_Y], push.size[AXIS_Z])) {
        return;
    }
    const int3 cell = item_of_box() + vload3(0, push.corner);
    const Index i = at_cell(grid, cell);
    float3 offset = convert_float3(cell) + 0.5f - vload3(0, push.centre);
    offset.y = HAS_Y ? offset.y : 0;
    push_face(u, free_x, i, offset - (float3)(0.5f, 0, 0), push.radius, push.amount[AXIS_X]);
    if (HAS_Y) {
        push_face(v, free_y, i, offset - (float3)(0, 0.5f, 0), push.radius, push.amount[AXIS_Y]);
    }
    push_face(w, free_z, i, offset - (float3)(0, 0, 0.5f), push.radius, push.amount[AXIS_Z]);
}

/* h times the derivative, at a cell's centre, of the velocity with stride `own`. */
INLINE float slope_of(IN(float) q, Index i, Index own, Index step) {
    return 0.25f * (q[i + step] + q[i + step + own] - q[i - step] - q[i - step + own]);
}

/* h curl u at cell centres, and its magnitude, `spin`. In 2D it has only a y component. */
kernel void find_vorticity(Layout grid, OUT(float) curl_x, OUT(float) curl_y, OUT(float) curl_z,
                           OUT(float) spin, IN(float) u, IN(float) v, IN(float) w) {
    const Index i = item_of_faces(grid);
    const Index x = stride(grid, AXIS_X);
    const Index y = stride(grid, AXIS_Y);
    const Index z = stride(grid, AXIS_Z);
    const float about_x = HAS_Y ? slope_of(w, i, z, y) - slope_of(v, i, y, z) : 0;
    const float about_y = slope_of(u, i, x, z) - slope_of(w, i, z, x);
    const float about_z = HAS_Y ? slope_of(v, i, y, x) - slope_of(u, i, x, y) : 0;
    curl_x[i] = about_x;
    curl_y[i] = about_y;
    curl_z[i] = about_z;
    spin[i] = sqrt(about_x * about_x + about_y * about_y + about_z * about_z);
}

/* Replaces h curl u by the acceleration N x h curl u, where N points up the gradient of the
 * spin (Fedkiw, Stam and Jensen 2001). N fades where that gradient is only noise. */
kernel void find_confinement(Layout grid, OUT(float) field_x, OUT(float) field_y,
                             OUT(float) field_z, IN(float) spin) {
    const Index i = item_of_faces(grid);
    const Index y = stride(grid, AXIS_Y);
    const Index z = stride(grid, AXIS_Z);
    const float up_x = spin[i + 1] - spin[i - 1];
    const float up_y = HAS_Y ? spin[i + y] - spin[i - y] : 0;
    const float up_z = spin[i + z] - spin[i - z];
    const float scale =
        1 / (sqrt(up_x * up_x + up_y * up_y + up_z * up_z) + 0.01f * spin[i] + 1e-20f);
    const float about_x = field_x[i];
    const float about_y = field_y[i];
    const float about_z = field_z[i];
    field_x[i] = scale * (up_y * about_z - up_z * about_y);
    field_y[i] = scale * (up_z * about_x - up_x * about_z);
    field_z[i] = scale * (up_x * about_y - up_y * about_x);
}

/* Adds an acceleration given at cell centres to one component of the velocity. */
kernel void accelerate(Layout grid, OUT(float) velocity, IN(float) acceleration,
                       IN(uchar) conductance, int step, float seconds) {
    const Index i = item_of_faces(grid);
    const float gain = 0.5f * seconds * (acceleration[i] + acceleration[i - step]);
    velocity[i] += one_if(conductance[i]) * gain;
}
