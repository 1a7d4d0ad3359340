#include "report/charts/inset.h"

#include "base/maths.h"
#include "report/charts/paint.h"

/* In pixels. */
enum { MARGIN = 14, PADDING = 12, BAR_WIDTH = 240, BAR_HEIGHT = 10, LINE = 20, GAP = 8 };
enum { WIDTH = BAR_WIDTH + 2 * PADDING, LEGEND_HEIGHT = LINE + BAR_HEIGHT + 2 + LINE + GAP };

static const Colour shade = {16, 21, 30};
static const double shade_opacity = 0.8;
static const Font plain = {.size = 14, .colour = {236, 240, 245}};
static const Font quiet = {.size = 13, .colour = {182, 191, 204}};

static void draw_bar(cairo_t *cairo, const ColourBar *bar) {
    paint_text(cairo, bar->title, (Point){0, LINE / 2.0 - 2}, ALIGN_LEFT, plain);
    paint_text(cairo, bar->unit, (Point){BAR_WIDTH, LINE / 2.0 - 2}, ALIGN_RIGHT, quiet);
    paint_gradient(cairo, (Rectangle){0, LINE, BAR_WIDTH, LINE + BAR_HEIGHT}, (Point){0, 0},
                   (Point){BAR_WIDTH, 0}, bar->colours, BAR_COLOURS);
    for (int index = 0, last = bar->figure_count - 1; index <= last; index++) {
        paint_text(cairo, bar->figures[index].text,
                   (Point){(double)BAR_WIDTH * index / last, LEGEND_HEIGHT - GAP - LINE / 2.0},
                   index == 0      ? ALIGN_LEFT
                   : index == last ? ALIGN_RIGHT
                                   : ALIGN_CENTRE,
                   quiet);
    }
}

/* Cairo's pixel is alpha, red, green and blue in one word, with the colour already multiplied. */
static Colour composite(uint32_t over, Colour under) {
    const uint32_t clear = UINT8_MAX - (over >> 24);
    return (Colour){(uint8_t)((over >> 16) + under.red * clear / UINT8_MAX),
                    (uint8_t)((over >> 8) + under.green * clear / UINT8_MAX),
                    (uint8_t)(over + under.blue * clear / UINT8_MAX)};
}

void inset_draw(Colour *pixels, int width, int height, const ColourBar *bars, size_t count,
                const char *note) {
    const int rows = GAP + (int)count * LEGEND_HEIGHT + (note ? LINE + GAP : 0);
    cairo_surface_t *panel = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, rows);
    cairo_t *cairo = cairo_create(panel);
    path_box(cairo, (Rectangle){0, 0, WIDTH, rows});
    paint_fill(cairo, shade, shade_opacity);
    cairo_translate(cairo, PADDING, GAP);
    for (size_t index = 0; index < count; index++) {
        draw_bar(cairo, &bars[index]);
        cairo_translate(cairo, 0, LEGEND_HEIGHT);
    }
    paint_text(cairo, note ? note : "", (Point){0, LINE / 2.0}, ALIGN_LEFT, plain);
    cairo_surface_flush(panel);
    const uint32_t *drawn = (const uint32_t *)cairo_image_surface_get_data(panel);
    const int left = width - MARGIN - WIDTH;
    for (int y = 0; drawn && y < min_int(rows, height - MARGIN); y++) {
        Colour *row = pixels + (size_t)(height - 1 - MARGIN - y) * width;
        for (int x = max_int(0, -left); x < WIDTH; x++) {
            row[left + x] = composite(drawn[y * WIDTH + x], row[left + x]);
        }
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(panel);
}
