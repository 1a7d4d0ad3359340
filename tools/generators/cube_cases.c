/* Derives the marching cubes table and writes it as C. See src/geometry/cube_cases.h.
 *
 * The surface's path across a face depends on that face's four corners alone, and always parts two
 * inside corners on a diagonal. So the two cubes that share a face agree on it. The paths chain
 * into loops, and each loop is filled with triangles. */
#include "geometry/cube_cases.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { EDGE_SLOTS = 3 * CUBE_CORNERS, NO_EDGE = -1, LONGEST_LOOP = 12 };

static int edge_between(int a, int b) {
    const int axis = (a ^ b) / 2; /* 1, 2 and 4 give 0, 1 and 2 */
    return axis * CUBE_CORNERS + (a & b);
}

/* Seen from outside and going anticlockwise, a path starts where a run of inside corners does. */
static void trace_face(int pattern, int axis, int side, int next[EDGE_SLOTS]) {
    const int base = side << axis;
    const int first = 1 << (axis + (side ? 1 : 2)) % 3;
    const int second = 1 << (axis + (side ? 2 : 1)) % 3;
    const int corners[] = {base, base | first, base | first | second, base | second};
    for (int start = 0; start < 4; start++) {
        const int before = corners[(start + 3) % 4];
        if (!(pattern >> corners[start] & 1) || pattern >> before & 1) {
            continue;
        }
        int end = start;
        while (pattern >> corners[(end + 1) % 4] & 1) {
            end = (end + 1) % 4;
        }
        next[edge_between(before, corners[start])] =
            edge_between(corners[end], corners[(end + 1) % 4]);
    }
}

static bool share_a_face(int a, int b) {
    for (int axis = 0; axis < 3; axis++) {
        if (axis != a / CUBE_CORNERS && axis != b / CUBE_CORNERS && !((a ^ b) >> axis & 1)) {
            return true;
        }
    }
    return false;
}

/* A diagonal lying in a face could be the next cube's too, and would then have four triangles. */
static bool fan_stays_inside(const int *loop, int length, int hub) {
    for (int step = 2; step < length - 1; step++) {
        if (share_a_face(loop[hub], loop[(hub + step) % length])) {
            return false;
        }
    }
    return true;
}

static bool fill_loop(const int *loop, int length, CubeCase *shape) {
    int hub = 0;
    while (hub < length && !fan_stays_inside(loop, length, hub)) {
        hub++;
    }
    if (hub == length || shape->count + length - 2 > MOST_CUBE_TRIANGLES) {
        return false;
    }
    for (int step = 1; step < length - 1; step++) {
        uint8_t *edges = shape->edges[shape->count++];
        edges[0] = (uint8_t)loop[hub];
        edges[1] = (uint8_t)loop[(hub + step) % length];
        edges[2] = (uint8_t)loop[(hub + step + 1) % length];
    }
    return true;
}

static bool derive(int pattern, CubeCase *shape) {
    int next[EDGE_SLOTS];
    for (int edge = 0; edge < EDGE_SLOTS; edge++) {
        next[edge] = NO_EDGE;
    }
    for (int face = 0; face < 6; face++) {
        trace_face(pattern, face / 2, face % 2, next);
    }
    for (int start = 0; start < EDGE_SLOTS; start++) {
        int loop[LONGEST_LOOP];
        int length = 0;
        for (int edge = start; next[edge] != NO_EDGE;) {
            loop[length++] = edge;
            edge = next[edge];
            next[loop[length - 1]] = NO_EDGE;
        }
        if (length > 0 && !fill_loop(loop, length, shape)) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: cube_cases OUTPUT.c\n");
        return EXIT_FAILURE;
    }
    FILE *file = fopen(argv[1], "w");
    if (!file) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    bool derived = true;
    fprintf(file, "#include \"geometry/cube_cases.h\"\nconst CubeCase cube_cases[] = {\n");
    for (int pattern = 0; derived && pattern < CUBE_CASE_COUNT; pattern++) {
        CubeCase shape = {0};
        derived = derive(pattern, &shape);
        fprintf(file, "    {%d, {", shape.count);
        for (int triangle = 0; triangle < MOST_CUBE_TRIANGLES; triangle++) {
            const uint8_t *edges = shape.edges[triangle];
            fprintf(file, "{%d, %d, %d},", edges[0], edges[1], edges[2]);
        }
        fprintf(file, "}},\n");
    }
    fprintf(file, "};\n");
    return fclose(file) == 0 && derived ? EXIT_SUCCESS : EXIT_FAILURE;
}
