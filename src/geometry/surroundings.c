#include "geometry/surroundings.h"

/* Each ring is this much wider than the last. They end at so many lengths of the plot, and one more
 * reaches the horizon. */
static const double growth = 1.12;
static const double detailed_lengths = 12;
static const double horizon_lengths = 400;

/* A ring has no more points than this along a side. */
enum { MOST_SIDE_STEPS = 128, BLUR_RADIUS = 2 };

static double mean_height(const HeightField *field, Vec3 point, double radius) {
    double sum = 0;
    for (int y = -BLUR_RADIUS; y <= BLUR_RADIUS; y++) {
        for (int x = -BLUR_RADIUS; x <= BLUR_RADIUS; x++) {
            sum += height_field_at(
                field, vec3_add(point, vec3_scale(vec3(x, y, 0), radius / BLUR_RADIUS)));
        }
    }
    return sum / ((2 * BLUR_RADIUS + 1) * (2 * BLUR_RADIUS + 1));
}

/* Beyond the field, its nearest edge is blurred over as far as that is away. */
static double land_height(const HeightField *field, Vec3 point) {
    const Vec3 pixel = transform_point(&field->from_world, point);
    const Vec3 edge =
        transform_point(&field->to_world, vec3(clamp(pixel.x, 0, field->columns),
                                               clamp(pixel.y, 0, field->rows), pixel.z));
    const double beyond = vec3_length(vec3_subtract(point, edge));
    return beyond < height_field_pixel(field) / 100 ? height_field_at(field, point)
                                                    : mean_height(field, edge, beyond);
}

/* Anticlockwise from the lowest corner, round the plot grown by `margin`. */
static void add_ring(const HeightField *field, const Plot *plot, const int steps[2], double margin,
                     Mesh *mesh) {
    for (int side = 0; side < 4; side++) {
        const int along = side % 2;
        for (int step = 0; step < steps[along]; step++) {
            double shares[2];
            shares[along] =
                side < 2 ? (double)step / steps[along] : 1 - (double)step / steps[along];
            shares[!along] = side == 1 || side == 2;
            Vec3 point = vec3(lerp(-margin, plot->length[AXIS_X] + margin, shares[AXIS_X]),
                              lerp(-margin, plot->length[AXIS_Y] + margin, shares[AXIS_Y]), 0);
            point.z = land_height(field, transform_point(&plot->to_world, point)) -
                      plot->to_world.offset.z;
            mesh_add_vertex(mesh, point);
        }
    }
}

static void join_last_rings(uint32_t count, Mesh *mesh) {
    const uint32_t outer = (uint32_t)mesh->vertex_count - count;
    const uint32_t inner = outer - count;
    for (uint32_t here = 0; here < count; here++) {
        const uint32_t next = (here + 1) % count;
        mesh_add_triangle(mesh, outer + here, outer + next, inner + next);
        mesh_add_triangle(mesh, outer + here, inner + next, inner + here);
    }
}

void surroundings_add(const HeightField *field, const Plot *plot, Mesh *mesh) {
    const int steps[] = {min_int(plot->steps[AXIS_X], MOST_SIDE_STEPS),
                         min_int(plot->steps[AXIS_Y], MOST_SIDE_STEPS)};
    const double length = fmax(plot->length[AXIS_X], plot->length[AXIS_Y]);
    double width = plot->length[AXIS_X] / plot->steps[AXIS_X];
    double margin = -width;
    add_ring(field, plot, steps, margin, mesh);
    while (margin < horizon_lengths * length) {
        margin = margin < detailed_lengths * length ? margin + width : horizon_lengths * length;
        width *= growth;
        add_ring(field, plot, steps, margin, mesh);
        join_last_rings(2 * (steps[AXIS_X] + steps[AXIS_Y]), mesh);
    }
}
