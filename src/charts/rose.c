#include "charts/rose.h"

#include "base/maths.h"
#include "charts/axis.h"

/* In the figure's units. */
enum { SIZE = 300, RADIUS = 122 };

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

/* The fastest class is drawn first, and the slower over it. */
static void append_petal(Text *page, const Rose *rose, int point, const Axis *shares) {
    const double half = 0.44 * 360 / COMPASS_POINTS;
    for (int speed = ROSE_SPEEDS - 1; speed >= 0; speed--) {
        const double radius = RADIUS * axis_share(shares, share_up_to(rose, point, speed));
        if (rose->seconds[point][speed] > 0) {
            text_append(page,
                        "<path class=\"petal speed%d\" transform=\"rotate(%g)\" "
                        "d=\"M0 0L%.1f %.1fa%.1f %.1f 0 0 1 %.1f 0z\"/>\n",
                        speed, 360.0 * point / COMPASS_POINTS, -radius * sin_degrees(half),
                        -radius * cos_degrees(half), radius, radius,
                        2 * radius * sin_degrees(half));
        }
    }
}

/* The rings are labelled opposite the longest petal. */
static void append_rings(Text *page, const Axis *shares, int longest) {
    const double bearing = 360.0 * longest / COMPASS_POINTS + 200;
    for (int index = 1; index < axis_tick_count(shares); index++) {
        const double radius = RADIUS * axis_share(shares, axis_tick(shares, index));
        text_append(page,
                    "<circle class=\"grid\" r=\"%.1f\"/><text class=\"ring\" x=\"%.1f\" y=\"%.1f\" "
                    "text-anchor=\"middle\">%s%%</text>\n",
                    radius, radius * sin_degrees(bearing), 3 - radius * cos_degrees(bearing),
                    label_tick(axis_tick(shares, index)).text);
    }
    for (int spoke = 0; spoke < 360; spoke += 45) {
        text_append(page,
                    "<path class=\"grid\" transform=\"rotate(%d)\" d=\"M0 0v%d\"/>"
                    "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%s</text>\n",
                    spoke, RADIUS, spoke % 90 ? "ring" : "title",
                    (RADIUS + 15) * sin_degrees(spoke), 4 - (RADIUS + 15) * cos_degrees(spoke),
                    compass_point(spoke));
    }
}

static void append_legend(Text *page, const Rose *rose) {
    text_append(page, "<p class=\"legend speeds\">");
    for (int speed = 0; speed + 1 < ROSE_SPEEDS; speed++) {
        text_append(page, "<span><i class=\"speed%d\"></i>%g–%g</span>", speed, speed * speed_step,
                    (speed + 1) * speed_step);
    }
    text_append(page, "<span><i class=\"speed%d\"></i>over %g m/s</span>", ROSE_SPEEDS - 1,
                (ROSE_SPEEDS - 1) * speed_step);
    if (rose->calm_seconds > 0) {
        text_append(page, "<span>calm: %.0f%%</span>",
                    100 * rose->calm_seconds / rose->all_seconds);
    }
    text_append(page, "</p>\n");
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
    text_append(page, "<svg viewBox=\"%d %d %d %d\" role=\"img\" aria-label=\"Wind rose\">\n",
                -SIZE / 2, -SIZE / 2, SIZE, SIZE);
    append_rings(page, &shares, longest);
    for (int point = 0; point < COMPASS_POINTS; point++) {
        append_petal(page, rose, point, &shares);
    }
    text_append(page, "</svg>\n");
    append_legend(page, rose);
}
