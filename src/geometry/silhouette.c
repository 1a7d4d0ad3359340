#include "geometry/silhouette.h"

#include "base/array.h"

enum { COVERED = 1, BRIDGED = 2 };

/* Where a triangle meets the screen, in cells. Its direction tells which way the surface faces. */
typedef struct Cut {
    Vec3 start, end;
} Cut;

/* Both triangles at an edge give the near end first, so they get the same point to the bit. */
static Vec3 crossing(const Screen *screen, Vec3 near, Vec3 far) {
    return vec3_scale(vec3_lerp(near, far, (screen->y - near.y) / (far.y - near.y)),
                      1 / screen->cell);
}

/* Of no length if they do not meet. */
static Cut cut_of(const Screen *screen, const Mesh *mesh, size_t triangle) {
    Cut cut = {0};
    for (int corner = 0; corner < 3; corner++) {
        const Vec3 from = mesh_corner(mesh, triangle, corner);
        const Vec3 to = mesh_corner(mesh, triangle, (corner + 1) % 3);
        if (from.y < screen->y && to.y >= screen->y) {
            cut.start = crossing(screen, from, to);
        } else if (to.y < screen->y && from.y >= screen->y) {
            cut.end = crossing(screen, to, from);
        }
    }
    return cut;
}

/* How many of `count` centres lie below a coordinate. */
static int centres_below(double coordinate, int count) {
    return (int)clamp(ceil(coordinate - 0.5), 0, count);
}

/* The lines of centres, numbered along `axis`, that a cut crosses. The end is not among them. */
typedef struct Lines {
    int first, end;
} Lines;

static Lines lines_crossed(const Cut *cut, int axis, int count) {
    return (Lines){centres_below(fmin(cut->start.at[axis], cut->end.at[axis]), count),
                   centres_below(fmax(cut->start.at[axis], cut->end.at[axis]), count)};
}

static double place_on_line(const Cut *cut, int axis, int line) {
    const double share =
        (line + 0.5 - cut->start.at[axis]) / (cut->end.at[axis] - cut->start.at[axis]);
    return vec3_lerp(cut->start, cut->end, share).at[AXIS_X + AXIS_Z - axis];
}

/* A centre is inside where the cuts above it that run one way outnumber those that run the other.
 * That holds for either winding, for parts that overlap and for a terrain with no underside. */
static void cover(const Screen *screen, const Mesh *mesh, uint8_t *cells) {
    const size_t width = (size_t)screen->width;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const Cut cut = cut_of(screen, mesh, triangle);
        const Lines columns = lines_crossed(&cut, AXIS_X, screen->width);
        for (int x = columns.first; x < columns.end; x++) {
            const int rows = centres_below(place_on_line(&cut, AXIS_X, x), screen->height);
            if (rows > 0) {
                cells[x + width * (rows - 1)] += cut.end.x > cut.start.x ? 1 : UINT8_MAX;
            }
        }
    }
    for (size_t index = width * screen->height; index-- > 0;) {
        if (index >= width) {
            cells[index - width] += cells[index];
        }
        cells[index] = cells[index] ? COVERED : 0;
    }
}

/* A surface between two centres that are both outside belongs to something thin. */
static void bridge(const Screen *screen, const Cut *cut, int axis, uint8_t *cells) {
    const bool is_upright = axis == AXIS_X;
    const int length = is_upright ? screen->height : screen->width;
    const ptrdiff_t step = is_upright ? screen->width : 1;
    const Lines lines = lines_crossed(cut, axis, is_upright ? screen->width : screen->height);
    for (int line = lines.first; line < lines.end; line++) {
        uint8_t *first = cells + (ptrdiff_t)line * (is_upright ? 1 : screen->width);
        const double place = place_on_line(cut, axis, line);
        const int after = centres_below(place, length);
        if (after > 0 && after < length &&
            !((first[(after - 1) * step] | first[after * step]) & COVERED)) {
            first[(int)place * step] = BRIDGED;
        }
    }
}

uint8_t *silhouette_make(const Screen *screen, const Mesh *mesh) {
    const size_t count = (size_t)screen->width * screen->height;
    uint8_t *cells = array_new(count, 1);
    if (!cells) {
        return NULL;
    }
    cover(screen, mesh, cells);
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const Cut cut = cut_of(screen, mesh, triangle);
        bridge(screen, &cut, AXIS_X, cells);
        bridge(screen, &cut, AXIS_Z, cells);
    }
    for (size_t index = 0; index < count; index++) {
        cells[index] = cells[index] != 0;
    }
    return cells;
}
