/* How deep the snow is under each vertex of its surface. */
#include "frame/display.h"

/* A scale that ends below this would only show single flakes. In metres. */
static const double least_scale = 0.01;

static double squared_distance(Vec3 a, Vec3 b) {
    const Vec3 offset = vec3_subtract(a, b);
    return vec3_dot(offset, offset);
}

/* Squared, to the top of a floor's snow: in its middle, or where it is cut, which may be far from
 * there. */
static double distance_to_top(const Floor *floor, double depth, Vec3 vertex) {
    const Vec3 below = vec3(vertex.x, vertex.y, vertex.z - depth);
    double least = squared_distance(
        vec3(floor->cell[AXIS_X] + 0.5, floor->cell[AXIS_Y] + 0.5, floor->height), below);
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        if (floor->beside[heading] == FLOOR_CUT) {
            least = fmin(least, squared_distance(vec3_from_floats(floor->rims[heading]), below));
        }
    }
    return least;
}

/* That of the floor whose snow has its top nearest. The vertex is in cells, as is the answer. A
 * vertex at an eave may lie over a column that has only the ground, so four are searched. */
static double depth_near(const Voxels *voxels, const float *depths, Vec3 vertex) {
    const int *size = voxels->shape.size;
    double nearest = INFINITY;
    double depth = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int x = clamp_int((int)(vertex.x + (corner & 1 ? 0.5 : -0.5)), 0, size[AXIS_X] - 1);
        const int y = clamp_int((int)(vertex.y + (corner & 2 ? 0.5 : -0.5)), 0, size[AXIS_Y] - 1);
        const size_t *first = &voxels->first_floor[voxels_column(voxels, x, y)];
        for (size_t index = first[0]; index < first[1]; index++) {
            const double distance = distance_to_top(&voxels->floors[index], depths[index], vertex);
            if (distance < nearest) {
                nearest = distance;
                depth = depths[index];
            }
        }
    }
    return depth;
}

/* Fills in those of a level's part of the surface, and returns the greatest. */
static double measure_part(const SnowMesh *part, const Voxels *voxels, float *at_vertices) {
    const Mesh *mesh = &part->contour.mesh;
    const double cell = voxels->shape.cell;
    double deepest = 0;
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        const Vec3 vertex = vec3_scale(vec3_from_floats(mesh->positions[index]), 1 / cell);
        const double depth = cell * depth_near(voxels, part->depths, vertex);
        at_vertices[index] = depth;
        deepest = fmax(deepest, depth);
    }
    return deepest;
}

static void measure(Display *display, SnowDepths *depths) {
    const flurry_mesh *snow = &display->snow;
    const Mesher *mesher = &display->mesher;
    if (snow->vertex_count > depths->capacity) {
        depths->capacity = 2 * snow->vertex_count;
        depths->at_vertices = device_host_memory(display->device, depths->capacity * sizeof(float));
    }
    double deepest = least_scale;
    float *at_vertices = depths->at_vertices;
    for (size_t index = 0; at_vertices && index < mesher->count; index++) {
        const SnowMesh *part = &mesher->shown.parts[index];
        deepest = fmax(deepest, measure_part(part, mesher->sources[index].voxels, at_vertices));
        at_vertices += part->contour.mesh.vertex_count;
    }
    depths->scale = display_round_figure(deepest);
    depths->revision = mesher->revision;
}

void display_snow_depths(Display *display) {
    SnowDepths *depths = &display->depths;
    flurry_frame *frame = &display->frame;
    const bool is_shown =
        display->features[FEATURE_SNOW_DEPTH].on && frame->bed_field == FLURRY_BED_NONE;
    if (!(is_shown || display->info->terrain) || display->snow.vertex_count == 0) {
        return;
    }
    if (depths->revision != display->mesher.revision) {
        measure(display, depths);
    }
    frame->terrain_depths = display->info->terrain ? depths->at_vertices : NULL;
    frame->snow_depths = is_shown ? depths->at_vertices : NULL;
    frame->deep_snow = is_shown ? depths->scale : 0;
}
