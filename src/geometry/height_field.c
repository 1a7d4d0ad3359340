#include "geometry/height_field.h"

double heights_between(const float *heights, int columns, int rows, double column, double row) {
    const double x = clamp(column - 0.5, 0, columns - 1);
    const double y = clamp(row - 0.5, 0, rows - 1);
    const int left = (int)x;
    const int right = min_int(left + 1, columns - 1);
    const float *near = heights + (size_t)columns * (int)y;
    const float *far = heights + (size_t)columns * min_int((int)y + 1, rows - 1);
    return lerp(lerp(near[left], near[right], x - left), lerp(far[left], far[right], x - left),
                y - (int)y);
}

static double world_height(const HeightField *field, double height) {
    return field->to_world.offset.z + field->to_world.columns[AXIS_Z].z * height;
}

double height_field_at(const HeightField *field, Vec3 point) {
    const Vec3 pixel = transform_point(&field->from_world, point);
    return world_height(
        field, heights_between(field->heights, field->columns, field->rows, pixel.x, pixel.y));
}

double height_field_pixel(const HeightField *field) {
    const Vec3 *edges = field->to_world.columns;
    return fmin(vec3_length(edges[AXIS_X]), vec3_length(edges[AXIS_Y]));
}

/* The rectangle round the field, shrunk about its centre until its corners are on the field. */
Bounds height_field_bounds(const HeightField *field) {
    const Vec3 middle = vec3(field->columns / 2.0, field->rows / 2.0, 0);
    const Vec3 *edges = field->to_world.columns;
    Vec3 half = vec3(fabs(edges[0].x) * middle.x + fabs(edges[1].x) * middle.y,
                     fabs(edges[0].y) * middle.x + fabs(edges[1].y) * middle.y, 0);
    double excess = 1;
    for (int sign = -1; sign <= 1; sign += 2) {
        const Vec3 reach = transform_direction(&field->from_world, vec3(half.x, sign * half.y, 0));
        excess = fmax(excess, fmax(fabs(reach.x) / middle.x, fabs(reach.y) / middle.y));
    }
    half = vec3_scale(half, 1 / excess);
    const Vec3 centre = transform_point(&field->to_world, middle);
    Bounds bounds = {vec3_subtract(centre, half), vec3_add(centre, half)};
    bounds.low.z = INFINITY;
    bounds.high.z = -INFINITY;
    for (size_t index = 0; index < (size_t)field->columns * field->rows; index++) {
        const double height = world_height(field, field->heights[index]);
        bounds.low.z = fmin(bounds.low.z, height);
        bounds.high.z = fmax(bounds.high.z, height);
    }
    return bounds;
}

static double place_along(const Plot *plot, int axis, int index) {
    return plot->length[axis] * clamp((index - 0.5) / max_int(plot->steps[axis], 1), 0, 1);
}

/* In the plot's frame. */
static Vec3 plot_point(const HeightField *field, const Plot *plot, int x, int y) {
    const bool is_strip = plot->steps[AXIS_Y] == 0;
    Vec3 point = vec3(place_along(plot, AXIS_X, x), place_along(plot, AXIS_Y, is_strip ? 1 : y), 0);
    point.z =
        height_field_at(field, transform_point(&plot->to_world, point)) - plot->to_world.offset.z;
    point.y = is_strip ? y * plot->length[AXIS_Y] : point.y;
    return point;
}

void height_field_range(const HeightField *field, const Plot *plot, double *low, double *high) {
    for (int y = 0; y < plot->steps[AXIS_Y] + 2; y++) {
        for (int x = 0; x < plot->steps[AXIS_X] + 2; x++) {
            const double height = plot_point(field, plot, x, y).z + plot->to_world.offset.z;
            *low = fmin(*low, height);
            *high = fmax(*high, height);
        }
    }
}

void height_field_add_plot(const HeightField *field, const Plot *plot, Mesh *mesh) {
    const uint32_t width = plot->steps[AXIS_X] + 2;
    for (int y = 0; y < plot->steps[AXIS_Y] + 2; y++) {
        for (int x = 0; x < plot->steps[AXIS_X] + 2; x++) {
            const uint32_t here = mesh_add_vertex(mesh, plot_point(field, plot, x, y));
            if (x > 0 && y > 0) {
                mesh_add_triangle(mesh, here - width - 1, here - width, here);
                mesh_add_triangle(mesh, here - width - 1, here, here - 1);
            }
        }
    }
}
