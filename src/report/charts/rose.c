#include "report/charts/rose.h"

#include "base/maths.h"
#include "report/charts/drawing.h"
#include "report/charts/plot.h"

/* In the figure's units. */
enum { SIZE = 300, RADIUS = 122 };

static const Colour speed_colours[ROSE_SPEEDS] = {
    {196, 226, 238}, {134, 195, 220}, {67, 148, 196}, {40, 86, 158}, {30, 40, 100}};
static const Font small_font = {.size = 10, .colour = {91, 103, 118}};

/* In m/s. */
static const double calm = 0.5;
static const double speed_step = 4;

Label label_compass(double bearing) {
    Label label = {0};
    for (const char *at = compass_point(bearing); *at; at++) {
        const char *word = *at == 'N'   ? "north"
                           : *at == 'E' ? "east"
                           : *at == 'S' ? "south"
                                        : "west";
        label = label_format("%s%s%s", label.text, word, at[1] ? "-" : "");
    }
    return label;
}

void rose_add(Rose *rose, double speed, double from, double seconds) {
    rose->all_seconds += seconds;
    if (speed < calm) {
        rose->calm_seconds += seconds;
    } else {
        rose->seconds[compass_index(from)][(int)fmin(speed / speed_step, ROSE_SPEEDS - 1)] +=
            seconds;
    }
}

/* Per cent of the time, at speeds up to the end of that class. */
static double share_up_to(const Rose *rose, int point, int speed) {
    double seconds = 0;
    for (int slower = 0; slower <= speed; slower++) {
        seconds += rose->seconds[point][slower];
    }
    return seconds > 0 ? 100 * seconds / rose->all_seconds : 0;
}

static Point polar(double radius, double bearing) {
    return (Point){SIZE / 2.0 + radius * sin_degrees(bearing),
                   SIZE / 2.0 - radius * cos_degrees(bearing)};
}

/* The fastest class is drawn first, and the slower over it. */
static void draw_petal(cairo_t *cairo, const Rose *rose, int point, const Axis *shares) {
    const double middle = 2 * PI * point / COMPASS_POINTS - PI / 2;
    const double half = 0.44 * 2 * PI / COMPASS_POINTS;
    const Point centre = polar(0, 0);
    for (int speed = ROSE_SPEEDS - 1; speed >= 0; speed--) {
        if (rose->seconds[point][speed] > 0) {
            const double radius = RADIUS * axis_share(shares, share_up_to(rose, point, speed));
            cairo_arc(cairo, centre.x, centre.y, radius, middle - half, middle + half);
            paint_stroke(cairo, paper_colour, 1.2);
            cairo_arc(cairo, centre.x, centre.y, radius, middle - half, middle + half);
            cairo_line_to(cairo, centre.x, centre.y);
            paint_fill(cairo, speed_colours[speed], 1);
        }
    }
}

/* The rings are labelled opposite the longest petal. */
static void draw_rings(cairo_t *cairo, const Axis *shares, int longest) {
    for (int spoke = 0; spoke < 360; spoke += 45) {
        path_line(cairo, polar(0, 0), polar(RADIUS, spoke));
        paint_stroke(cairo, grid_colour, 1);
        paint_text(cairo, compass_point(spoke), polar(RADIUS + 15, spoke), ALIGN_CENTRE,
                   spoke % 90 ? small_font : title_font);
    }
    for (int index = 1; index < axis_tick_count(shares); index++) {
        const double radius = RADIUS * axis_share(shares, axis_tick(shares, index));
        path_circle(cairo, polar(0, 0), radius);
        paint_stroke(cairo, grid_colour, 1);
        paint_text(cairo, label_format("%g%%", axis_tick(shares, index)).text,
                   polar(radius, 360.0 * longest / COMPASS_POINTS + 200), ALIGN_CENTRE, small_font);
    }
}

/* Begins a drawing with room for the rose, and the legend below that. */
static cairo_t *begin_with_legend(Drawing *drawing, const Rose *rose) {
    Label names[ROSE_SPEEDS + 1];
    Swatch swatches[ROSE_SPEEDS + 1];
    for (int speed = 0; speed < ROSE_SPEEDS; speed++) {
        names[speed] = speed + 1 < ROSE_SPEEDS
                           ? label_format("%g–%g", speed * speed_step, (speed + 1) * speed_step)
                           : label_format("over %g m/s", speed * speed_step);
        swatches[speed] = (Swatch){names[speed].text, speed_colours[speed]};
    }
    size_t count = ROSE_SPEEDS;
    if (rose->calm_seconds > 0) {
        names[count] = label_format("calm: %.0f%%", 100 * rose->calm_seconds / rose->all_seconds);
        swatches[count++] = (Swatch){names[ROSE_SPEEDS].text, paper_colour};
    }
    const Rectangle box = {0, SIZE + 4, SIZE, INFINITY};
    cairo_t *cairo = drawing_begin_svg(
        drawing, SIZE, box.top + legend_draw(NULL, swatches, count, box, ALIGN_CENTRE));
    legend_draw(cairo, swatches, count, box, ALIGN_CENTRE);
    drawing_describe(drawing, "Wind rose");
    for (size_t index = 0; index < count; index++) {
        drawing_describe(drawing, names[index].text);
    }
    return cairo;
}

void rose_append(Text *page, const Rose *rose) {
    int longest = 0;
    for (int point = 0; point < COMPASS_POINTS; point++) {
        if (share_up_to(rose, point, ROSE_SPEEDS - 1) >
            share_up_to(rose, longest, ROSE_SPEEDS - 1)) {
            longest = point;
        }
    }
    const Axis shares = axis_around(0, share_up_to(rose, longest, ROSE_SPEEDS - 1), 4);
    Drawing drawing;
    cairo_t *cairo = begin_with_legend(&drawing, rose);
    draw_rings(cairo, &shares, longest);
    for (int point = 0; point < COMPASS_POINTS; point++) {
        const double share = share_up_to(rose, point, ROSE_SPEEDS - 1);
        draw_petal(cairo, rose, point, &shares);
        if (share > 0) {
            const char *from = compass_point(360.0 * point / COMPASS_POINTS);
            drawing_describe(&drawing, label_format("from %s: %.0f%%", from, share).text);
        }
    }
    drawing_end_svg(&drawing, page);
}
