#include "geometry/marching_cubes.h"

#include "base/array.h"
#include "geometry/cube_cases.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Where a column's part of each list begins. It has the edges and the cubes that start at its
 * nodes, from the bottom up. Columns are numbered with an empty border all round. */
typedef struct Shares {
    uint32_t run;
    uint32_t vertex[AXIS_COUNT];
    uint32_t triangle;
} Shares;

typedef struct March {
    const Nodes *nodes;
    const Contour *earlier;
    Mesh *mesh;
    Shares *shares;
    size_t width;
} March;

/* A way up one column. */
typedef struct Climb {
    const Run *run;
    const Run *end;
    int turn; /* the next level that is not like the one below it */
    bool inside;
} Climb;

enum { NO_TURN = INT_MAX, PLANE_CORNERS = 4, ALL_CORNERS = (1 << PLANE_CORNERS) - 1 };

static inline void seek_run(Climb *climb) {
    while (climb->run < climb->end && climb->run->high < climb->run->low) {
        climb->run++;
    }
    climb->turn = climb->run < climb->end ? climb->run->low : NO_TURN;
}

static inline Climb climb_of(const March *march, size_t column) {
    const Run *runs = march->nodes->runs;
    Climb climb = {runs + march->shares[column].run, runs + march->shares[column + 1].run, 0, 0};
    seek_run(&climb);
    return climb;
}

/* The level is not past its turn. */
static inline void climb_to(Climb *climb, int level) {
    if (level != climb->turn) {
        return;
    }
    climb->inside = !climb->inside;
    if (climb->inside) {
        climb->turn = climb->run->high + 1;
    } else {
        climb->run++;
        seek_run(climb);
    }
}

static inline void add_vertices(const March *march, const Run *run, Run levels, int axis,
                                int direction) {
    const Nodes *nodes = march->nodes;
    const Edges edges = {(size_t)(run - nodes->runs), levels, axis, direction};
    const size_t first = march->mesh->vertex_count;
    if (mesh_extend(march->mesh, (size_t)(levels.high - levels.low) + 1, 0)) {
        nodes->place(nodes->context, &edges, march->mesh->positions + first);
    }
}

static inline void add_side(const March *march, Climb here, Climb next, int axis) {
    for (int level = min_int(here.turn, next.turn); level != NO_TURN;) {
        climb_to(&here, level);
        climb_to(&next, level);
        const int turn = min_int(here.turn, next.turn);
        if (here.inside != next.inside) {
            add_vertices(march, here.inside ? here.run : next.run, (Run){level, turn - 1}, axis,
                         here.inside ? 1 : -1);
        }
        level = turn;
    }
}

static void make_vertices(const March *march, size_t first, size_t end) {
    const Mesh *mesh = march->mesh;
    for (size_t column = first; column < end; column++) {
        uint32_t *vertex = march->shares[column].vertex;
        const Climb here = climb_of(march, column);
        vertex[AXIS_X] = (uint32_t)mesh->vertex_count;
        add_side(march, here, climb_of(march, column + 1), AXIS_X);
        vertex[AXIS_Y] = (uint32_t)mesh->vertex_count;
        add_side(march, here, climb_of(march, column + march->width), AXIS_Y);
        vertex[AXIS_Z] = (uint32_t)mesh->vertex_count;
        for (const Run *run = here.run; run < here.end; run++) {
            if (run->low <= run->high) {
                add_vertices(march, run, (Run){run->low, run->low}, AXIS_Z, -1);
                add_vertices(march, run, (Run){run->high, run->high}, AXIS_Z, 1);
            }
        }
    }
}

static void copy_vertices(const March *march, size_t first, size_t end) {
    const Shares *old = march->earlier->shares;
    const uint32_t from = old[first].vertex[0];
    const uint32_t count = old[end].vertex[0] - from;
    const uint32_t to = (uint32_t)march->mesh->vertex_count;
    for (size_t column = first; column < end; column++) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            march->shares[column].vertex[axis] = old[column].vertex[axis] - from + to;
        }
    }
    if (count > 0 && mesh_extend(march->mesh, count, 0)) {
        memcpy(march->mesh->positions + to, march->earlier->mesh.positions + from,
               count * sizeof *march->mesh->positions);
    }
}

static inline int lowest_turn(const Climb climbs[PLANE_CORNERS]) {
    return min_int(min_int(climbs[0].turn, climbs[1].turn),
                   min_int(climbs[2].turn, climbs[3].turn));
}

static inline int edge_of(int axis, int corner) {
    return CUBE_CORNERS * axis + corner;
}

/* A stack of alike cubes. If there are several they hold upright walls, whose vertices follow on
 * from one cube to the next. `on` has the next vertex along each of the lowest cube's edges. */
static inline void add_stack(Mesh *mesh, const CubeCase *shape, const uint32_t *on, int height) {
    const size_t first = mesh->triangle_count;
    const size_t count = shape->count;
    if (!mesh_extend(mesh, 0, count * (size_t)height)) {
        return;
    }
    uint32_t(*triangles)[3] = mesh->triangles + first;
    for (size_t triangle = 0; triangle < count; triangle++) {
        const uint8_t *edges = shape->edges[triangle];
        const uint32_t corners[] = {on[edges[0]], on[edges[1]], on[edges[2]]};
        for (int cube = 0; cube < height; cube++) {
            for (int corner = 0; corner < 3; corner++) {
                triangles[triangle + (size_t)cube * count][corner] = corners[corner] + cube;
            }
        }
    }
}

/* Cubes between two planes of nodes, each with a bit for every corner that is inside. Moves `on`
 * past them. */
static inline void add_between(Mesh *mesh, int below, int above, int height, uint32_t *on) {
    static const int sides[][2] = {{AXIS_X, 0}, {AXIS_X, 2}, {AXIS_Y, 0}, {AXIS_Y, 1}};
    int is_cut[PLANE_CORNERS];
    for (int side = 0; side < PLANE_CORNERS; side++) {
        const int edge = edge_of(sides[side][0], sides[side][1]);
        is_cut[side] = (below ^ below >> (1 << sides[side][0])) >> sides[side][1] & 1;
        on[edge + PLANE_CORNERS] = on[edge] + is_cut[side];
    }
    add_stack(mesh, &cube_cases[below | above << PLANE_CORNERS], on, height);
    for (int corner = 0; corner < PLANE_CORNERS; corner++) {
        on[edge_of(sides[corner][0], sides[corner][1])] += is_cut[corner] * height;
        on[edge_of(AXIS_Z, corner)] += (below ^ above) >> corner & 1;
    }
}

/* Climbs four columns at once. */
static void add_cubes(const March *march, size_t column) {
    Climb climbs[PLANE_CORNERS];
    uint32_t on[AXIS_COUNT * CUBE_CORNERS];
    for (int corner = 0; corner < PLANE_CORNERS; corner++) {
        const size_t at = column + (corner & 1) + (corner >> 1) * march->width;
        climbs[corner] = climb_of(march, at);
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            on[edge_of(axis, corner)] = march->shares[at].vertex[axis];
        }
    }
    for (int level = lowest_turn(climbs), below = 0; level != NO_TURN;) {
        int above = 0;
        for (int corner = 0; corner < PLANE_CORNERS; corner++) {
            climb_to(&climbs[corner], level);
            above |= climbs[corner].inside << corner;
        }
        const int turn = lowest_turn(climbs);
        add_between(march->mesh, below, above, 1, on);
        if (above != 0 && above != ALL_CORNERS && turn > level + 1) {
            add_between(march->mesh, above, above, turn - level - 1, on);
        }
        below = above;
        level = turn;
    }
}

static void make_triangles(const March *march, size_t first, size_t end) {
    for (size_t column = first; column < end; column++) {
        march->shares[column].triangle = (uint32_t)march->mesh->triangle_count;
        add_cubes(march, column);
        mesh_add_areas(march->mesh, march->shares[column].triangle);
    }
}

/* Their vertices lie in two rows of unchanged columns, each of which has moved as one. */
static void copy_triangles(const March *march, size_t first, size_t end) {
    const Shares *old = march->earlier->shares;
    const uint32_t from = old[first].triangle;
    const size_t count = old[end].triangle - from;
    const uint32_t to = (uint32_t)march->mesh->triangle_count;
    for (size_t column = first; column < end; column++) {
        march->shares[column].triangle = old[column].triangle - from + to;
    }
    if (count > 0 && mesh_extend(march->mesh, 0, count)) {
        const uint32_t far_row = old[first + march->width].vertex[0];
        const uint32_t near_shift = march->shares[first].vertex[0] - old[first].vertex[0];
        const uint32_t far_shift = march->shares[first + march->width].vertex[0] - far_row;
        const uint32_t *source = (const uint32_t *)(march->earlier->mesh.triangles + from);
        uint32_t *target = (uint32_t *)(march->mesh->triangles + to);
        for (size_t index = 0; index < 3 * count; index++) {
            target[index] = source[index] + (source[index] < far_row ? near_shift : far_shift);
        }
    }
}

static void clear_normals(const March *march, size_t first, size_t end) {
    const uint32_t start = march->shares[first].vertex[0];
    memset(march->mesh->normals + start, 0,
           (march->shares[end].vertex[0] - start) * sizeof *march->mesh->normals);
}

static void make_normals(const March *march, size_t first, size_t end) {
    mesh_normalise(march->mesh, march->shares[first].vertex[0], march->shares[end].vertex[0]);
}

static void copy_normals(const March *march, size_t first, size_t end) {
    const uint32_t start = march->shares[first].vertex[0];
    memcpy(march->mesh->normals + start,
           march->earlier->mesh.normals + march->earlier->shares[first].vertex[0],
           (march->shares[end].vertex[0] - start) * sizeof *march->mesh->normals);
}

/* For the columns from `first` up to `end`. */
typedef void Work(const March *march, size_t first, size_t end);

static void work_through(const March *march, const uint8_t *stale, size_t count, Work *if_stale,
                         Work *if_kept) {
    for (size_t first = 0, end = 0; first < count && !march->mesh->failed; first = end) {
        const uint8_t *other = memchr(stale + first, !stale[first], count - first);
        end = other ? (size_t)(other - stale) : count;
        Work *work = stale[first] ? if_stale : if_kept;
        if (work) {
            work(march, first, end);
        }
    }
}

static void mark_from_ahead(uint8_t *marks, size_t count, size_t stride) {
    for (size_t index = 0; index + stride < count; index++) {
        marks[index] |= marks[index + stride];
    }
}

void marks_spread(uint8_t *marks, size_t width, size_t count) {
    const size_t strides[] = {1, width};
    for (size_t axis = 0; axis < COUNT_OF(strides); axis++) {
        mark_from_ahead(marks, count, strides[axis]);
        for (size_t index = count; index-- > strides[axis];) {
            marks[index] |= marks[index - strides[axis]];
        }
    }
}

/* Puts the border round the columns' runs and marks. */
static void list_columns(const March *march, const uint8_t *changed, uint8_t *stale, size_t count) {
    const Nodes *nodes = march->nodes;
    const size_t length = (size_t)nodes->size[AXIS_X];
    size_t at = 0;
    size_t column = 0;
    for (size_t row = 1; row <= (size_t)nodes->size[AXIS_Y]; row++) {
        for (; at <= row * march->width; at++) {
            march->shares[at].run = (uint32_t)nodes->first_run[column];
        }
        for (size_t x = 0; x < length; x++) {
            march->shares[at + x].run = (uint32_t)nodes->first_run[column + x];
        }
        if (march->earlier) {
            memcpy(stale + at, changed + column, length);
        }
        at += length;
        column += length;
    }
    for (; at <= count; at++) {
        march->shares[at].run = (uint32_t)nodes->first_run[column];
    }
    if (march->earlier) {
        marks_spread(stale, march->width, count);
    } else {
        memset(stale, 1, count);
    }
}

/* A change moves the triangles round a column, and so turns the normals of its neighbours. Those
 * are `stale`, and need all the cubes that they are a corner of. */
static void march_all(const March *march, uint8_t *stale, uint8_t *stale_cubes, size_t count) {
    Mesh *mesh = march->mesh;
    const size_t owners = count - march->width - 1;
    work_through(march, stale, owners, make_vertices, copy_vertices);
    for (size_t column = owners; column < count; column++) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            march->shares[column].vertex[axis] = (uint32_t)mesh->vertex_count;
        }
    }
    mesh_reserve_normals(mesh);
    work_through(march, stale, owners, clear_normals, NULL);

    memcpy(stale_cubes, stale, count);
    mark_from_ahead(stale_cubes, count, 1);
    mark_from_ahead(stale_cubes, count, march->width);
    work_through(march, stale_cubes, owners, make_triangles, copy_triangles);
    march->shares[owners].triangle = (uint32_t)mesh->triangle_count;
    work_through(march, stale, owners, make_normals, copy_normals);
}

void marching_cubes(Contour *contour, const Nodes *nodes, const Contour *earlier,
                    const uint8_t *changed) {
    const size_t width = (size_t)nodes->size[AXIS_X] + 2;
    const size_t count = width * (nodes->size[AXIS_Y] + 2);
    uint8_t *stale = array_new(count, 2);
    mesh_truncate(&contour->mesh, 0, 0);
    if (stale && ARRAY_RESERVE(contour->shares, contour->share_capacity, count + 1)) {
        const March march = {nodes, earlier, &contour->mesh, contour->shares, width};
        list_columns(&march, changed, stale, count);
        march_all(&march, stale, stale + count, count);
    } else {
        contour->mesh.failed = true;
    }
    free(stale);
}

void contour_free(Contour *contour) {
    mesh_free(&contour->mesh);
    free(contour->shares);
    *contour = (Contour){0};
}
