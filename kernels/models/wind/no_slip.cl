/* Laminar flow along solids. Advection's stencil puts a wall a whole cell from a face's node; the
 * true shear is nu u over the distance to the middle of the face's open part. The difference is a
 * drag, kept as a face's clearance c: its rate is 2 (1 / c^2 - 1) nu / h^2. */
#include "grid/grid.cl"

/* The wall's area across one axis, and the drag that the stencil has there already. */
typedef struct Across {
    float area;
    float drag;
} Across;

INLINE Across wall_across(IN(uchar) own_open, IN(uchar) open, Index i, Index own, Index step) {
    const float low = (open[i] + open[i - own]) * (0.5f / FACE_OPEN);
    const float high = (open[i + step] + open[i + step - own]) * (0.5f / FACE_OPEN);
    const Across wall = {high - low, (1 - low) * one_if(!own_open[i - step]) +
                                         (1 - high) * one_if(!own_open[i + step])};
    return wall;
}

/* `own` is the stride of the faces' axis, and `a` and `b` those of the others; 2D has no `b`. A
 * clearance is out of FACE_OPEN, at most the open share, and 0 on faces that are not free. */
kernel void find_clearance(Layout grid, OUT(uchar) clearance, IN(uchar) free, IN(uchar) open,
                           IN(uchar) open_a, IN(uchar) open_b, int own, int a, int b) {
    const Index i = item_of_faces(grid);
    const float share = open[i] * (1.0f / FACE_OPEN);
    const Across none = {0, 0};
    const Across first = wall_across(open, open_a, i, own, a);
    const Across second = HAS_Y ? wall_across(open, open_b, i, own, b) : none;
    const float along = (open[i + own] - open[i - own]) * (0.5f / FACE_OPEN);
    const float area =
        first.area * first.area + second.area * second.area + one_if(share < 1) * along * along;
    const float rate = larger(2 * area / (share * share + 1e-6f) - first.drag - second.drag, 0);
    clearance[i] =
        (int)(one_if(free[i]) * (FACE_OPEN * smaller(1 / sqrt(1 + 0.5f * rate), share) + 0.5f));
}
