#include "results/depth_map.h"

#include "base/png_file.h"
#include "results/lettering.h"

#include <stdio.h>
#include <stdlib.h>

/* In pixels. */
enum {
    LONGEST_SIDE = 960,
    LEAST_HEIGHT = 300,
    LEAST_WIDTH = 420,
    LEFT = 120,
    TOP = 70,
    RIGHT = 150,
    BOTTOM = 120,
    LETTERS = 13
};

static const Colour ink = {40, 44, 52};
static const Colour bare = {176, 160, 138};

typedef struct Chart {
    Canvas canvas;
    const Sim *sim;
    const SnowSurface *surface;
    bool is_section;
    double zoom;  /* pixels a cell */
    Point low;    /* the plot's bottom left */
    Point high;   /* and its top right */
    double range; /* m at the top of the legend */
    double step;  /* m between its ticks */
} Chart;

/* 1, 2 or 5 times a power of ten, at least `least`. */
static double round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    const double share = least / power;
    return power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

/* From near white through teal to navy, darkening steadily, so that it reads in grey too. */
static Colour shade_of(double share) {
    const double t = clamp(share, 0, 1);
    return (Colour){(uint8_t)(20 + 226 * pow(1 - t, 1.9)), (uint8_t)(250 - 222 * pow(t, 1.25)),
                    (uint8_t)(246 - 30 * t - 126 * t * t * t)};
}

static void write_label(Chart *chart, Point at, Alignment alignment, const char *before,
                        double number, const char *after) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s%.10g%s", before, number + 0.0, after);
    lettering_write(&chart->canvas, label.text, at, alignment, LETTERS, ink);
}

/* The highest floor of a column, or -1. */
static ptrdiff_t top_floor(const Voxels *voxels, int x, int y) {
    const size_t *first = &voxels->first_floor[voxels_column(voxels, x, y)];
    return first[1] > first[0] ? (ptrdiff_t)first[1] - 1 : -1;
}

static double depth_from_above(const Chart *chart, int x, int y) {
    const ptrdiff_t floor = top_floor(&chart->sim->voxels, x, y);
    return floor < 0 ? 0 : chart->surface->depths[floor] * chart->sim->plan.shape.cell;
}

static Point corner_of(const Chart *chart, int x, int y) {
    return (Point){chart->low.x + x * chart->zoom, chart->low.y - y * chart->zoom};
}

static void draw_depths(Chart *chart) {
    const int *size = chart->sim->plan.shape.size;
    for (int y = 0; y < size[AXIS_Y]; y++) {
        for (int x = 0; x < size[AXIS_X]; x++) {
            const double share = depth_from_above(chart, x, y) / chart->range;
            Point top_left = corner_of(chart, x, y + 1);
            top_left.y = chart->is_section ? lerp(chart->low.y, chart->high.y, share) : top_left.y;
            canvas_fill(&chart->canvas, top_left, corner_of(chart, x + 1, y),
                        share > 0 ? shade_of(share) : bare);
        }
    }
}

/* A line wherever the surface seen from above breaks off, as at the edge of a roof. */
static void draw_outlines(Chart *chart) {
    const Voxels *voxels = &chart->sim->voxels;
    const Pen pen = {ink, 1.2};
    for (int y = 0; y < voxels->shape.size[AXIS_Y]; y++) {
        for (int x = 0; x < voxels->shape.size[AXIS_X]; x++) {
            const ptrdiff_t floor = top_floor(voxels, x, y);
            const int32_t *beside =
                floor < 0 ? (int32_t[HEADING_COUNT]){-1, -1, -1, -1} : voxels->floors[floor].beside;
            if (x > 0 && beside[WEST] != top_floor(voxels, x - 1, y)) {
                canvas_line(&chart->canvas, corner_of(chart, x, y), corner_of(chart, x, y + 1),
                            pen);
            }
            if (y > 0 && beside[SOUTH] != top_floor(voxels, x, y - 1)) {
                canvas_line(&chart->canvas, corner_of(chart, x, y), corner_of(chart, x + 1, y),
                            pen);
            }
        }
    }
}

static void draw_ticks(Chart *chart, int axis) {
    const GridShape *shape = &chart->sim->plan.shape;
    const double start = shape->origin.at[axis];
    const double step = round_step(100 / chart->zoom * shape->cell);
    const double end = start + shape->size[axis] * shape->cell;
    for (int64_t tick = (int64_t)ceil(start / step); (double)tick * step <= end; tick++) {
        const double value = (double)tick * step;
        const double along = (value - start) / shape->cell * chart->zoom;
        const Point out = {axis == AXIS_Y ? -1 : 0, axis == AXIS_X ? 1 : 0};
        const Point foot = {chart->low.x + out.y * along, chart->low.y + out.x * along};
        canvas_line(&chart->canvas, foot, (Point){foot.x + 6 * out.x, foot.y + 6 * out.y},
                    (Pen){ink, 1});
        write_label(chart, (Point){foot.x + 12 * out.x, foot.y + 20 * out.y},
                    axis == AXIS_X ? ALIGN_CENTRE : ALIGN_RIGHT, "", value, "");
    }
}

static void draw_legend(Chart *chart) {
    const double per_metre = chart->range < 0.02 ? 1000 : chart->range < 2 ? 100 : 1;
    const char *unit = per_metre == 1 ? " m" : per_metre == 100 ? " cm" : " mm";
    const double left = chart->canvas.width - RIGHT + 30;
    const double bottom = chart->canvas.height - BOTTOM;
    for (int y = TOP; y < bottom; y++) {
        canvas_fill(&chart->canvas, (Point){left, y}, (Point){left + 22, y + 1},
                    shade_of((bottom - y) / (bottom - TOP)));
    }
    canvas_frame(&chart->canvas, (Point){left, TOP}, (Point){left + 22, bottom}, (Pen){ink, 1});
    for (int tick = 0; tick * chart->step < chart->range * 1.001; tick++) {
        const double y = lerp(bottom, TOP, tick * chart->step / chart->range);
        canvas_line(&chart->canvas, (Point){left + 22, y}, (Point){left + 28, y}, (Pen){ink, 1});
        write_label(chart, (Point){left + 34, y}, ALIGN_LEFT, "", tick * chart->step * per_metre,
                    unit);
    }
}

static void draw_arrow(Chart *chart, Point centre, double bearing) {
    const Pen pen = {ink, 2};
    const Point tip = {centre.x + 17 * sin_degrees(bearing), centre.y - 17 * cos_degrees(bearing)};
    const double turns[] = {0, -25, 25};
    for (int stroke = 0; stroke < 3; stroke++) {
        const double length = stroke == 0 ? 34 : 12;
        const double angle = bearing + turns[stroke];
        const Point tail = {tip.x - length * sin_degrees(angle),
                            tip.y + length * cos_degrees(angle)};
        canvas_line(&chart->canvas, tail, tip, pen);
    }
}

/* The scale bar, the wind and north. */
static void draw_footer(Chart *chart) {
    const flurry_sim_info *info = &chart->sim->info;
    const double y = chart->canvas.height - 42;
    const double right = chart->canvas.width - RIGHT;
    const double metres = round_step(60 / chart->zoom * info->cell);
    const double end = LEFT + metres / info->cell * chart->zoom;
    canvas_fill(&chart->canvas, (Point){LEFT, y - 3}, (Point){(LEFT + end) / 2, y + 3}, ink);
    canvas_frame(&chart->canvas, (Point){LEFT, y - 3}, (Point){end, y + 3}, (Pen){ink, 1});
    write_label(chart, (Point){end + 10, y}, ALIGN_LEFT, "", metres, " m");
    if (info->wind_speed > 0) {
        const double towards = info->wind_from + 180;
        draw_arrow(chart, (Point){right - 17, y},
                   chart->is_section ? copysign(90, sin_degrees(towards)) : towards);
        write_label(chart, (Point){right - 44, y}, ALIGN_RIGHT, "wind ", info->wind_speed, " m/s");
    }
    if (!chart->is_section) {
        draw_arrow(chart, (Point){right + 41, y}, 0);
        lettering_write(&chart->canvas, "N", (Point){right + 56, y}, ALIGN_LEFT, 16, ink);
    }
}

static void lay_out(Chart *chart) {
    const int *size = chart->sim->plan.shape.size;
    double deepest = 1e-3;
    for (int y = 0; y < size[AXIS_Y]; y++) {
        for (int x = 0; x < size[AXIS_X]; x++) {
            deepest = fmax(deepest, depth_from_above(chart, x, y));
        }
    }
    chart->step = round_step(deepest / 7);
    chart->range = chart->step * ceil(deepest / chart->step);
    chart->zoom = (double)LONGEST_SIDE / max_int(size[AXIS_X], size[AXIS_Y]);
    chart->zoom = chart->zoom > 2 ? floor(chart->zoom) : chart->zoom;
    const double width = size[AXIS_X] * chart->zoom;
    const double height = chart->is_section ? LEAST_HEIGHT : size[AXIS_Y] * chart->zoom;
    chart->low = (Point){LEFT, TOP + height};
    chart->high = (Point){LEFT + width, TOP};
    chart->canvas = canvas_make(LEFT + (int)fmax(width, LEAST_WIDTH) + RIGHT,
                                TOP + (int)fmax(height, LEAST_HEIGHT) + BOTTOM);
}

flurry_status depth_map_write(const Sim *sim, const SnowSurface *surface, const char *path,
                              flurry_error *error) {
    Chart chart = {.sim = sim, .surface = surface, .is_section = sim->plan.shape.dimensions == 2};
    lay_out(&chart);
    Canvas *canvas = &chart.canvas;
    if (!canvas->pixels) {
        return FAIL_MEMORY(error);
    }
    lettering_write(canvas, "Snow depth", (Point){LEFT, TOP / 2.0}, ALIGN_LEFT, 20, ink);
    draw_depths(&chart);
    draw_ticks(&chart, AXIS_X);
    if (!chart.is_section) {
        draw_outlines(&chart);
        draw_ticks(&chart, AXIS_Y);
    }
    canvas_frame(canvas, (Point){chart.low.x, chart.high.y}, (Point){chart.high.x, chart.low.y},
                 (Pen){ink, 1});
    draw_legend(&chart);
    draw_footer(&chart);
    const flurry_status status = png_file_write(
        path, (const uint8_t *)canvas->pixels, canvas->width, canvas->height, TOP_ROW_FIRST, error);
    free(canvas->pixels);
    return status;
}
