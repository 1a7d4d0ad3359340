#include "report/charts/plot.h"

#include "base/array.h"
#include "base/maths.h"

Point plot_place(const PlotArea *plot, Point value) {
    return (Point){lerp(plot->box.left, plot->box.right, axis_share(&plot->x, value.x)),
                   lerp(plot->box.bottom, plot->box.top, axis_share(&plot->y, value.y))};
}

void plot_draw_x_axis(cairo_t *cairo, const PlotArea *plot, const char *title) {
    const Rectangle box = plot->box;
    for (int index = 0; index < axis_tick_count(&plot->x); index++) {
        const double value = axis_tick(&plot->x, index);
        const double x = plot_place(plot, (Point){value, 0}).x;
        path_line(cairo, (Point){x, box.bottom}, (Point){x, box.bottom + 5});
        paint_stroke(cairo, axis_colour, 1);
        paint_text(cairo, label_tick(value).text, (Point){x, box.bottom + 15}, ALIGN_CENTRE,
                   figure_font);
    }
    path_line(cairo, (Point){box.left, box.bottom}, (Point){box.right, box.bottom});
    paint_stroke(cairo, axis_colour, 1);
    if (title) {
        Font font = title_font;
        font.width = fmax(box.right - box.left, 100);
        paint_text(cairo, title, (Point){(box.left + box.right) / 2, box.bottom + 34}, ALIGN_CENTRE,
                   font);
    }
}

void plot_draw_y_axis(cairo_t *cairo, const PlotArea *plot, double length, bool is_compass) {
    for (int index = 0; index < axis_tick_count(&plot->y); index++) {
        const double value = axis_tick(&plot->y, index);
        const Point foot = {plot->box.left, plot_place(plot, (Point){0, value}).y};
        path_line(cairo, foot, (Point){foot.x + length, foot.y});
        paint_stroke(cairo, length > 0 && value != 0 ? grid_colour : axis_colour, 1);
        paint_text(cairo, is_compass ? compass_point(value) : label_tick(value).text,
                   (Point){foot.x - 8, foot.y}, ALIGN_RIGHT, figure_font);
    }
}

double legend_draw(cairo_t *cairo, const Swatch *swatches, size_t count, Rectangle box,
                   Alignment alignment) {
    enum { SIDE = 10, INDENT = 15, GAP = 14, LEADING = 4 };
    const double room = box.right - box.left;
    const Font font = {12, figure_font.colour, .width = room - INDENT, .more_lines = 2};
    double top = box.top;
    for (size_t first = 0, end = 0; first < count; first = end) {
        Point row = {-GAP, 0};
        for (; end < count; end++) {
            const Point size = measure_text(swatches[end].name, font);
            if (end > first && row.x + GAP + INDENT + size.x > room) {
                break;
            }
            row = (Point){row.x + GAP + INDENT + size.x, fmax(row.y, size.y + LEADING)};
        }
        Point at = {box.left + (room - row.x) / 2 * alignment, top + row.y / 2};
        for (const Swatch *swatch = swatches + first; cairo && swatch < swatches + end; swatch++) {
            cairo_rectangle(cairo, at.x, at.y - SIDE / 2.0, SIDE, SIDE);
            paint_fill(cairo, swatch->colour, 1);
            paint_text(cairo, swatch->name, (Point){at.x + INDENT, at.y}, ALIGN_LEFT, font);
            at.x += INDENT + measure_text(swatch->name, font).x + GAP;
        }
        top += row.y;
    }
    return ceil(top - box.top);
}

void arrow_draw(cairo_t *cairo, Point centre, double bearing, double length) {
    static const Point outline[] = {{0, -14}, {5, -3},  {1, -3}, {1, 14},
                                    {-1, 14}, {-1, -3}, {-5, -3}};
    cairo_save(cairo);
    cairo_translate(cairo, centre.x, centre.y);
    cairo_rotate(cairo, bearing * PI / 180);
    for (size_t index = 0; index < COUNT_OF(outline); index++) {
        cairo_line_to(cairo, outline[index].x * length / 28, outline[index].y * length / 28);
    }
    paint_fill(cairo, text_colour, 1);
    cairo_restore(cairo);
}
