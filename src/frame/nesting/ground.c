/* Each finer level's box is cut out of the sheet so far. Its own lattice goes into the hole, and a
 * strip of triangles stitches the two together. */
#include "frame/nesting/ground.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* In the finer level's cells: nearer points are the same. */
static const double tolerance = 0.01;

/* Each side adds at most one corner to a triangle. */
typedef struct Polygon {
    uint32_t corners[3 + PATCH_SIDES];
    int count;
} Polygon;

typedef struct Hole {
    const GridPatch *patch;
    Mesh *mesh;
    size_t first_cut; /* of the vertices that cutting has added */
} Hole;

/* A vertex on a side, or in the row beside it. */
typedef struct Stitch {
    double along;
    uint32_t vertex;
} Stitch;

Vec3 ground_over_column(const GridPatch *patch, int x, int y) {
    const size_t width = (size_t)patch->level->plan.shape.size[AXIS_X] + 2;
    return vec3_from_floats(patch->level->landscape.ground.positions[x + 1 + width * (y + 1)]);
}

static double height_at(const GridPatch *patch, Vec3 point) {
    const int *size = patch->level->plan.shape.size;
    return heights_between(patch->ground, size[AXIS_X], size[AXIS_Y], point.x / patch->cell,
                           point.y / patch->cell);
}

/* How far a chord lies over the bilinear ground, which is curved along a line that is turned. */
static double rise_of(const GridPatch *patch, Chord chord) {
    return lerp(height_at(patch, chord.from), height_at(patch, chord.to), chord.share) -
           height_at(patch, vec3_lerp(chord.from, chord.to, chord.share));
}

Vec3 ground_blend(const GridPatch *patch, Vec3 point) {
    const double weight = patch_weight(patch, point);
    if (weight < 1) {
        const GridPatch *parent = patch->parent;
        const Vec3 there = patch_point_in(patch, point, parent);
        const double height =
            height_at(parent, there) + rise_of(parent, patch_nearest_chord(patch, point));
        point.z += (1 - weight) * (height - there.z);
    }
    return point;
}

static Vec3 place_of(const Hole *hole, uint32_t vertex) {
    return transform_point(&hole->patch->from_domain,
                           vec3_from_floats(hole->mesh->positions[vertex]));
}

static double inset_of(const Hole *hole, const PatchSide *side, uint32_t vertex) {
    const double inset = side_inset(side, place_of(hole, vertex));
    return fabs(inset) < tolerance * hole->patch->cell ? 0 : inset;
}

/* The triangles on both sides of an edge get the same vertex. */
static uint32_t cut_edge(const Hole *hole, uint32_t from, uint32_t to, double share) {
    Mesh *mesh = hole->mesh;
    const Vec3 point = vec3_lerp(vec3_from_floats(mesh->positions[from]),
                                 vec3_from_floats(mesh->positions[to]), share);
    for (size_t vertex = mesh->vertex_count; vertex-- > hole->first_cut;) {
        const Vec3 miss = vec3_subtract(vec3_from_floats(mesh->positions[vertex]), point);
        if (vec3_length(miss) < tolerance * hole->patch->cell) {
            return (uint32_t)vertex;
        }
    }
    return mesh_add_vertex(mesh, point);
}

/* Sutherland and Hodgman's clipping: the part that is inside a side if `sign` is 1, and outside it
 * if that is -1. */
static Polygon clip(const Hole *hole, const Polygon *polygon, const PatchSide *side, int sign) {
    Polygon part = {0};
    for (int index = 0; index < polygon->count; index++) {
        const uint32_t from = polygon->corners[index];
        const uint32_t to = polygon->corners[(index + 1) % polygon->count];
        const double start = sign * inset_of(hole, side, from);
        const double end = sign * inset_of(hole, side, to);
        if (start >= 0 && part.count <= polygon->count) {
            part.corners[part.count++] = from;
        }
        if (start * end < 0 && part.count <= polygon->count) {
            part.corners[part.count++] = cut_edge(hole, from, to, start / (start - end));
        }
    }
    return part;
}

static void add_polygon(Mesh *mesh, const Polygon *polygon) {
    for (int index = 2; index < polygon->count; index++) {
        mesh_add_triangle(mesh, polygon->corners[0], polygon->corners[index - 1],
                          polygon->corners[index]);
    }
}

static bool is_clear_of(const Hole *hole, const uint32_t triangle[3]) {
    for (const PatchSide *side = hole->patch->sides; side < hole->patch->sides + PATCH_SIDES;
         side++) {
        if (inset_of(hole, side, triangle[0]) < 0 && inset_of(hole, side, triangle[1]) < 0 &&
            inset_of(hole, side, triangle[2]) < 0) {
            return true;
        }
    }
    return false;
}

static void add_outside(const Hole *hole, const uint32_t triangle[3]) {
    Polygon rest = {{triangle[0], triangle[1], triangle[2]}, 3};
    if (is_clear_of(hole, triangle)) {
        add_polygon(hole->mesh, &rest);
        return;
    }
    for (const PatchSide *side = hole->patch->sides; side < hole->patch->sides + PATCH_SIDES;
         side++) {
        const Polygon outside = clip(hole, &rest, side, -1);
        add_polygon(hole->mesh, &outside);
        rest = clip(hole, &rest, side, 1);
    }
}

/* What is left of the triangles goes after them, and then takes their place. */
static void cut(const Hole *hole) {
    Mesh *mesh = hole->mesh;
    const size_t count = mesh->triangle_count;
    for (size_t triangle = 0; triangle < count; triangle++) {
        add_outside(hole, mesh->triangles[triangle]);
    }
    mesh->triangle_count -= count;
    memmove(mesh->triangles, mesh->triangles + count,
            mesh->triangle_count * sizeof *mesh->triangles);
}

static void add_lattice(const GridPatch *patch, Mesh *mesh) {
    const int *size = patch->level->plan.shape.size;
    const uint32_t width = size[AXIS_X];
    for (int y = 0; y < size[AXIS_Y]; y++) {
        for (int x = 0; x < size[AXIS_X]; x++) {
            const Vec3 point = ground_blend(patch, ground_over_column(patch, x, y));
            const uint32_t here = mesh_add_vertex(mesh, transform_point(&patch->to_domain, point));
            if (x > 0 && y > 0) {
                mesh_add_triangle(mesh, here - width - 1, here - width, here);
                mesh_add_triangle(mesh, here - width - 1, here, here - 1);
            }
        }
    }
}

static int compare_stitches(const void *a, const void *b) {
    const double difference = ((const Stitch *)a)->along - ((const Stitch *)b)->along;
    return (difference > 0) - (difference < 0);
}

/* Lists, in their order along a side, those of a range of vertices that lie at an inset from it.
 * Returns how many they are. */
static size_t list_row(const Hole *hole, const PatchSide *side, double inset, size_t first,
                       size_t end, Stitch *row) {
    const double slack = tolerance * hole->patch->cell;
    size_t count = 0;
    for (uint32_t vertex = (uint32_t)first; vertex < end; vertex++) {
        const Vec3 place = place_of(hole, vertex);
        const double along = vec3_dot(vec3_subtract(place, side->start), side->along);
        if (fabs(side_inset(side, place) - inset) < 2 * slack && along > -2 * slack &&
            along < side->length + 2 * slack) {
            row[count++] = (Stitch){along, vertex};
        }
    }
    qsort(row, count, sizeof *row, compare_stitches);
    return count;
}

/* `first_inner` is the first vertex of the lattice in the hole. */
static void stitch(const Hole *hole, const PatchSide *side, size_t first_inner, Stitch *rows) {
    Mesh *mesh = hole->mesh;
    const Stitch *outer = rows;
    const Stitch *inner = rows + first_inner;
    const Stitch *outer_end = outer + list_row(hole, side, 0, 0, first_inner, rows);
    const Stitch *inner_end = inner + list_row(hole, side, hole->patch->cell / 2, first_inner,
                                               mesh->vertex_count, rows + first_inner);
    while (outer + 1 < outer_end || inner + 1 < inner_end) {
        if (inner + 1 >= inner_end || (outer + 1 < outer_end && outer[1].along < inner[1].along)) {
            mesh_add_triangle(mesh, outer[0].vertex, outer[1].vertex, inner->vertex);
            outer++;
        } else {
            mesh_add_triangle(mesh, outer->vertex, inner[1].vertex, inner[0].vertex);
            inner++;
        }
    }
}

static void insert(const GridPatch *patch, Mesh *mesh) {
    const Hole hole = {patch, mesh, mesh->vertex_count};
    cut(&hole);
    const size_t first_inner = mesh->vertex_count;
    add_lattice(patch, mesh);
    Stitch *rows = array_new(mesh->vertex_count, sizeof *rows);
    mesh->failed = mesh->failed || !rows;
    for (int side = 0; side < PATCH_SIDES && !mesh->failed; side++) {
        stitch(&hole, &patch->sides[side], first_inner, rows);
    }
    free(rows);
}

static bool find_heights(GridPatch *patch) {
    const int *size = patch->level->plan.shape.size;
    patch->ground = array_new(cell_stride(size, AXIS_Z), sizeof *patch->ground);
    float *height = patch->ground;
    for (int y = 0; height && y < size[AXIS_Y]; y++) {
        for (int x = 0; x < size[AXIS_X]; x++) {
            *height++ = (float)ground_blend(patch, ground_over_column(patch, x, y)).z;
        }
    }
    return patch->ground;
}

bool ground_join(GridPatch *patches, size_t count, Mesh *mesh) {
    mesh_append(mesh, &patches->level->landscape.ground, &patches->to_domain);
    for (GridPatch *patch = patches; patch < patches + count && !mesh->failed; patch++) {
        mesh->failed = !find_heights(patch);
        if (patch->parent && !mesh->failed) {
            insert(patch, mesh);
        }
    }
    mesh_find_normals(mesh);
    return !mesh->failed;
}
