#include "report/charts/close_up.h"
#include "report/page.h"

/* A close-up that would enlarge the map less than this adds nothing to it. */
static const double least_enlargement = 2.5;

static Bounds bounds_of_plan(const GridShape *shape) {
    const Transform to_world = grid_to_world(shape);
    Bounds bounds = bounds_empty();
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 cells =
            vec3(corner & 1 ? shape->size[AXIS_X] : 0, corner & 2 ? shape->size[AXIS_Y] : 0, 0);
        bounds_hold(&bounds, transform_point(&to_world, vec3_scale(cells, shape->cell)));
    }
    return bounds;
}

void page_append_close_up(Text *page, const Findings *findings, const Map *map) {
    const GridShape *shape = &sim_finest_level(findings->world->sim)->plan.shape;
    const Bounds area = bounds_of_plan(shape);
    const Vec3 size = vec3_subtract(area.high, area.low);
    const double whole = max_int(map->footprint.width, map->footprint.height) * map->footprint.cell;
    if (whole > least_enlargement * fmax(size.x, size.y)) {
        text_append(page, "<figure>\n");
        close_up_append(page, map, area);
        text_append(page,
                    "<figcaption>The same from close by, where the cells are %.3g m."
                    "</figcaption></figure>\n",
                    shape->cell);
    }
}
