#include "geometry/openings.h"

#include "base/array.h"
#include "geometry/cells.h"
#include "geometry/shapes.h"

#include <stdlib.h>
#include <string.h>

/* In metres. */
static const double cube_edge = 1.4;
static const double finest_voxel = 0.2;
static const double coarsest_voxel = 0.45;

static const double most_voxels = 8e6;

/* In voxels: points this close together on a surface leave no way through it. */
static const double point_spacing = 0.4;

enum {
    SURFACE = 1,
    TIGHT = 2,   /* the cube's centre cannot be here */
    OUTSIDE = 4, /* it can be brought here; later, some part of the cube can */
    INSIDE = 8,
    GROWN = 16
};

typedef struct Search {
    int size[AXIS_COUNT];
    double voxel;
    int radius;    /* of the cube, round its central voxel */
    Bounds bounds; /* of the mesh */
    Vec3 origin;
    uint8_t *marks; /* with a word to spare */
} Search;

static void mark_point(const Search *search, Vec3 point) {
    int cell[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        cell[axis] = clamp_int((int)((point.at[axis] - search->origin.at[axis]) / search->voxel), 0,
                               search->size[axis] - 1);
    }
    search->marks[cell_index(search->size, cell)] = SURFACE | TIGHT;
}

static int steps_along(const Search *search, Vec3 from, Vec3 to) {
    return 1 + (int)(vec3_length(vec3_subtract(to, from)) / (point_spacing * search->voxel));
}

static void mark_triangle(const Search *search, Vec3 a, Vec3 b, Vec3 c) {
    const int lines = max_int(steps_along(search, a, b), steps_along(search, a, c));
    for (int line = 0; line <= lines; line++) {
        const Vec3 from = vec3_lerp(a, b, (double)line / lines);
        const Vec3 to = vec3_lerp(a, c, (double)line / lines);
        const int steps = steps_along(search, from, to);
        for (int step = 0; step <= steps; step++) {
            mark_point(search, vec3_lerp(from, to, (double)step / steps));
        }
    }
}

/* Marks are worked on a word at a time. This has 1 in each of its bytes. */
static const uint64_t ones = UINT64_MAX / UINT8_MAX;

static uint64_t word_at(const uint8_t *marks) {
    uint64_t word;
    memcpy(&word, marks, sizeof word);
    return word;
}

/* 1 in each byte that has any of those marks. None of them is the highest bit, so nothing carries.
 */
static uint64_t have_any(uint64_t word, int marks) {
    return ((word & ones * marks) + ones * 0x7f) >> 7 & ones;
}

/* Sets GROWN in each of `count` voxels whose neighbour has the mark. */
static void note_neighbours(uint8_t *marks, const uint8_t *neighbours, size_t count, int mark) {
    size_t index = 0;
    for (; index + sizeof ones <= count; index += sizeof ones) {
        const uint64_t word =
            word_at(marks + index) | have_any(word_at(neighbours + index), mark) * GROWN;
        memcpy(marks + index, &word, sizeof word);
    }
    for (; index < count; index++) {
        marks[index] |= neighbours[index] & mark ? GROWN : 0;
    }
}

/* Spreads a mark by one voxel along an axis, but not onto those that are `barred`. */
static void grow_along(const Search *search, int axis, int mark, int barred) {
    uint8_t *marks = search->marks;
    const size_t count = cell_count(search->size);
    const size_t stride = cell_stride(search->size, axis);
    const size_t run = stride * search->size[axis];
    for (size_t start = 0; start < count; start += run) {
        note_neighbours(marks + start, marks + start + stride, run - stride, mark);
        note_neighbours(marks + start + stride, marks + start, run - stride, mark);
    }
    for (size_t index = 0; index < count; index += sizeof ones) {
        const uint64_t old = word_at(marks + index);
        const uint64_t taken = have_any(old, GROWN) & ~have_any(old, barred);
        const uint64_t word = (old & ~(ones * GROWN)) | taken * mark;
        memcpy(marks + index, &word, sizeof word);
    }
}

static void grow(const Search *search, int voxels, int mark, int barred) {
    for (int step = 0; step < voxels * AXIS_COUNT; step++) {
        grow_along(search, step % AXIS_COUNT, mark, barred);
    }
}

/* The margin joins the top corner to all that is outside. */
static bool flood_outside(const Search *search) {
    const size_t count = cell_count(search->size);
    uint32_t *pending = array_new(count, sizeof *pending);
    size_t waiting = pending != NULL;
    if (pending) {
        pending[0] = (uint32_t)count - 1;
    }
    while (waiting > 0) {
        const size_t index = pending[--waiting];
        int cell[AXIS_COUNT];
        cell_of_index(search->size, index, cell);
        for (int side = 0; side < 2 * AXIS_COUNT; side++) {
            const int direction = side % 2 ? 1 : -1;
            const int place = cell[side / 2] + direction;
            const size_t next = index + direction * cell_stride(search->size, side / 2);
            if (place >= 0 && place < search->size[side / 2] && !search->marks[next]) {
                search->marks[next] = OUTSIDE;
                pending[waiting++] = (uint32_t)next;
            }
        }
    }
    free(pending);
    return pending != NULL;
}

/* The board reaches into the wall's voxels round it, but no further out than its own, nor than the
 * mesh does. */
static void add_board(const Search *search, const int cell[AXIS_COUNT], int axis, int direction,
                      Mesh *mesh) {
    Vec3 low;
    Vec3 high;
    for (int along = 0; along < AXIS_COUNT; along++) {
        const int first = cell[along] - (along != axis || direction > 0);
        const int end = cell[along] + 1 + (along != axis || direction < 0);
        low.at[along] =
            fmax(search->origin.at[along] + first * search->voxel, search->bounds.low.at[along]);
        high.at[along] =
            fmin(search->origin.at[along] + end * search->voxel, search->bounds.high.at[along]);
    }
    const Vec3 foot = vec3((low.x + high.x) / 2, (low.y + high.y) / 2, low.z);
    const Transform placed = transform_from_pose(foot, vec3(0, 0, 0), vec3(1, 1, 1));
    shape_add_box(mesh, &placed, vec3_subtract(high, low));
}

static size_t board_up(const Search *search, Mesh *mesh) {
    size_t boards = 0;
    size_t index = 0;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < search->size[AXIS_Z];
         cell_next(search->size, cell), index++) {
        for (int side = 0; search->marks[index] & INSIDE && side < 2 * AXIS_COUNT; side++) {
            const int direction = side % 2 ? 1 : -1;
            const int place = cell[side / 2] + direction;
            if (place >= 0 && place < search->size[side / 2] &&
                search->marks[index + direction * cell_stride(search->size, side / 2)] & OUTSIDE) {
                add_board(search, cell, side / 2, direction, mesh);
                boards++;
            }
        }
    }
    return boards;
}

/* False if the mesh is not one to search. */
static bool lay_out(Search *search, const Mesh *mesh) {
    const Bounds bounds = mesh_bounds(mesh, 0);
    const Vec3 size = bounds_size(&bounds);
    const double margin = 2 * cube_edge;
    const Vec3 whole = vec3_add(size, vec3(2 * margin, 2 * margin, margin));
    search->voxel = fmax(finest_voxel, cbrt(whole.x * whole.y * whole.z / most_voxels));
    if (!(fmin(fmin(size.x, size.y), size.z) > cube_edge && search->voxel <= coarsest_voxel)) {
        return false;
    }
    search->bounds = bounds;
    search->radius = (int)lround((cube_edge / search->voxel - 1) / 2);
    search->origin = vec3_subtract(bounds.low, vec3(margin, margin, 0));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        search->size[axis] = (int)ceil(whole.at[axis] / search->voxel);
    }
    return true;
}

static double shut_with(const Search *search, Mesh *mesh) {
    for (size_t index = 0; index < cell_stride(search->size, AXIS_Z); index++) {
        search->marks[index] = TIGHT;
    }
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        mark_triangle(search, mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                      mesh_corner(mesh, triangle, 2));
    }
    grow(search, search->radius, TIGHT, 0);
    mesh->failed = mesh->failed || !flood_outside(search);
    for (size_t index = 0; index < cell_count(search->size); index++) {
        search->marks[index] = search->marks[index] ? search->marks[index] : INSIDE;
    }
    grow(search, search->radius, OUTSIDE, SURFACE);
    /* As far again as the cube reaches, to get through a thick wall. */
    grow(search, 2 * search->radius + 1, INSIDE, SURFACE | OUTSIDE);
    return (double)board_up(search, mesh) * search->voxel * search->voxel;
}

double openings_shut(Mesh *mesh, Colour colour) {
    Search search;
    if (!lay_out(&search, mesh)) {
        return 0;
    }
    search.marks = array_new(cell_count(search.size) + sizeof ones, 1);
    mesh->failed = mesh->failed || !search.marks;
    const double area = search.marks ? shut_with(&search, mesh) : 0;
    mesh_paint(mesh, colour);
    free(search.marks);
    return area;
}
