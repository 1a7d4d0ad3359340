#include "geometry/voxels/lattice.h"

#include "base/array.h"

#include <stdlib.h>

/* For cutting links, each triangle is widened in its own plane by this many links. That closes the
 * slits between parts that nearly meet, and leaves no doubt about a line through an edge. */
static const double overlap = 0.45;

/* Shifts the samples off the round numbers where modelled surfaces lie. In links. */
static const double nudge[AXIS_COUNT] = {1.13e-4, 1.71e-4, 2.39e-4};

/* Squeezes a 2D cell's samples onto one plane. */
static const double flattening = 1e6;

/* A triangle that is ready to cut links. In links, with sample 0 at 0. */
typedef struct SectionLine {
    Vec3 corners[3];
    Vec3 normal;
    Vec3 inwards[3]; /* unit vectors in its plane, from each edge */
    Bounds bounds;
} SectionLine;

static CutCell *cut_cell_at(Lattice *lattice, const int sample[AXIS_COUNT], int *number) {
    const int cell[] = {sample[0] / SAMPLES, sample[1] / SAMPLES, sample[2] / SAMPLES};
    const size_t index = cell_index(lattice->size, cell);
    *number = sample_number(sample[0] % SAMPLES, sample[1] % SAMPLES, sample[2] % SAMPLES);
    if (lattice->cells[index] < 0) {
        if (!ARRAY_RESERVE(lattice->cut_cells, lattice->cut_capacity, lattice->cut_count + 1)) {
            return NULL;
        }
        lattice->cut_cells[lattice->cut_count] = (CutCell){0};
        lattice->cells[index] = (int32_t)lattice->cut_count++;
    }
    return lattice_cut_cell(lattice, index);
}

static bool note_surface(Lattice *lattice, Vec3 point, int side) {
    const double z = side == ABOVE ? floor(point.z) : floor(point.z) + 1;
    if (z < 0 || z >= lattice->size[AXIS_Z] * SAMPLES) {
        return true;
    }
    int number = 0;
    CutCell *cell = cut_cell_at(lattice, (int[]){(int)point.x, (int)point.y, (int)z}, &number);
    if (cell) {
        const uint8_t code = (uint8_t)(1 + lround(254 * fabs(point.z - z)));
        uint8_t *nearest = &cell->surface[side][number];
        *nearest = *nearest && *nearest < code ? *nearest : code;
    }
    return cell != NULL;
}

/* `point` lies on a vertical line of samples. */
static bool note_height(Lattice *lattice, Vec3 point) {
    const int x = (int)point.x;
    const int y = (int)point.y;
    const double top = lattice->size[AXIS_Z] * SAMPLES - 0.5;
    if (point.z > top - 0.5 && x % SAMPLES == MIDDLE_SAMPLE && y % SAMPLES == MIDDLE_SAMPLE) {
        lattice->roofed[cell_index(lattice->size, (int[]){x / SAMPLES, y / SAMPLES, 0})] = true;
    }
    return point.z < -0.5 || point.z > top ||
           (note_surface(lattice, point, BELOW) && note_surface(lattice, point, ABOVE));
}

static bool cut_link(Lattice *lattice, Vec3 point, int axis) {
    if (point.at[axis] < 0 || point.at[axis] >= lattice->size[axis] * SAMPLES - 1) {
        return true;
    }
    int number = 0;
    CutCell *cell =
        cut_cell_at(lattice, (int[]){(int)point.x, (int)point.y, (int)point.z}, &number);
    if (cell) {
        samples_add(&cell->cut[axis], number);
    }
    return cell != NULL;
}

/* How far a point in a triangle's plane lies inside it; negative outside. */
static double depth_inside(const SectionLine *triangle, Vec3 point) {
    double depth = INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const Vec3 from_corner = vec3_subtract(point, triangle->corners[edge]);
        const double distance = vec3_dot(from_corner, triangle->inwards[edge]);
        depth = distance < depth ? distance : depth;
    }
    return depth;
}

static bool cut_lines(Lattice *lattice, const SectionLine *triangle, int axis) {
    const int a = axis == AXIS_X ? AXIS_Y : AXIS_X;
    const int b = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
    const Bounds *bounds = &triangle->bounds;
    int first[AXIS_COUNT];
    int last[AXIS_COUNT];
    for (int along = 0; along < AXIS_COUNT; along++) {
        const double count = lattice->size[along] * SAMPLES;
        first[along] = (int)clamp(ceil(bounds->low.at[along]), 0, count);
        last[along] = (int)clamp(floor(bounds->high.at[along]), -1, count - 1);
        if (along != AXIS_Z && (bounds->high.at[along] < 0 || bounds->low.at[along] > count)) {
            return true;
        }
    }
    for (int j = first[b]; j <= last[b]; j++) {
        for (int i = first[a]; i <= last[a]; i++) {
            Vec3 point = triangle->corners[0];
            point.at[axis] -= ((i - point.at[a]) * triangle->normal.at[a] +
                               (j - point.at[b]) * triangle->normal.at[b]) /
                              triangle->normal.at[axis];
            point.at[a] = i;
            point.at[b] = j;
            const double depth = depth_inside(triangle, point);
            if (depth < -overlap || point.at[axis] < bounds->low.at[axis] ||
                point.at[axis] > bounds->high.at[axis]) {
                continue;
            }
            const bool on_top = axis == AXIS_Z && depth > -1e-7;
            if (!cut_link(lattice, point, axis) || (on_top && !note_height(lattice, point))) {
                return false;
            }
        }
    }
    return true;
}

/* False if it has no area. */
static bool prepare(SectionLine *triangle) {
    const Vec3 *corners = triangle->corners;
    const Vec3 area =
        vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    if (!(vec3_length(area) > 0)) {
        return false;
    }
    triangle->normal = vec3_unit(area);
    for (int k = 0; k < 3; k++) {
        const Vec3 edge = vec3_subtract(corners[(k + 1) % 3], corners[k]);
        triangle->inwards[k] =
            vec3_scale(vec3_cross(triangle->normal, edge), 1 / vec3_length(edge));
        const double a = corners[0].at[k];
        triangle->bounds.low.at[k] = fmin(a, fmin(corners[1].at[k], corners[2].at[k])) - overlap;
        triangle->bounds.high.at[k] = fmax(a, fmax(corners[1].at[k], corners[2].at[k])) + overlap;
    }
    return true;
}

static Vec3 to_links(const Lattice *lattice, double cell, Vec3 metres) {
    Vec3 links;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        links.at[axis] = metres.at[axis] / cell * SAMPLES - 0.5 - nudge[axis];
    }
    links.at[lattice->slab.axis] -= lattice->slab.start * SAMPLES;
    if (lattice->size[AXIS_Y] == 1) {
        links.y = MIDDLE_SAMPLE + (links.y - MIDDLE_SAMPLE) * flattening;
    }
    return links;
}

bool lattice_cut(Lattice *lattice, const int size[AXIS_COUNT], const Slab *slab, double cell,
                 const Mesh *mesh) {
    *lattice = (Lattice){.slab = *slab};
    slab_size(slab, size, lattice->size);
    size = lattice->size;
    lattice->cells = array_new(cell_count(size), sizeof *lattice->cells);
    lattice->roofed = array_new(cell_stride(size, AXIS_Z), sizeof *lattice->roofed);
    bool done = lattice->cells && lattice->roofed;
    for (size_t index = 0; done && index < cell_count(size); index++) {
        lattice->cells[index] = PLAIN_SOLID;
    }
    for (size_t index = 0; done && index < mesh->triangle_count; index++) {
        SectionLine triangle;
        for (int corner = 0; corner < 3; corner++) {
            triangle.corners[corner] = to_links(lattice, cell, mesh_corner(mesh, index, corner));
        }
        const bool has_area = prepare(&triangle);
        for (int axis = 0; done && has_area && axis < AXIS_COUNT; axis++) {
            done = triangle.normal.at[axis] == 0 || cut_lines(lattice, &triangle, axis);
        }
    }
    return done;
}

void lattice_free(Lattice *lattice) {
    free(lattice->cells);
    free(lattice->roofed);
    free(lattice->cut_cells);
    *lattice = (Lattice){0};
}

Vec3 lattice_centre_line(int x, int y) {
    return vec3(x + 0.5 + nudge[AXIS_X] / SAMPLES, y + 0.5 + nudge[AXIS_Y] / SAMPLES, 0);
}

SampleSet lattice_air(const Lattice *lattice, size_t index) {
    const CutCell *cell = lattice_cut_cell(lattice, index);
    if (cell) {
        return cell->air;
    }
    return lattice->cells[index] == PLAIN_AIR ? all_samples : (SampleSet){{0}};
}

SampleSet lattice_cross(const Lattice *lattice, size_t index, SampleSet from, int axis,
                        int direction) {
    const size_t lower = direction > 0 ? index : index - cell_stride(lattice->size, axis);
    const CutCell *cell = lattice_cut_cell(lattice, lower);
    const SampleSet cut = cell ? cell->cut[axis] : (SampleSet){{0}};
    return direction > 0 ? samples_across(samples_without(from, cut), axis, direction)
                         : samples_without(samples_across(from, axis, direction), cut);
}
