#include "render/captions.h"

#include "charts/lettering.h"
#include "render/legend.h"

#include <stdio.h>

/* In pixels. */
enum { MARGIN = 14, PADDING = 12, BAR_WIDTH = 240, BAR_HEIGHT = 10, LINE = 20, GAP = 8, TYPE = 11 };
enum { LEGEND_HEIGHT = LINE + BAR_HEIGHT + 2 + LINE };

static const Colour shade = {16, 21, 30};
static const double shade_share = 0.8;
static const Colour plain = {236, 240, 245};
static const Colour quiet = {182, 191, 204};

_Static_assert(sizeof(Colour) == IMAGE_CHANNELS, "an image's pixels serve as a canvas's");

/* A canvas has its top row first. */
static void turn_over(Canvas *canvas) {
    for (int row = 0; row < canvas->height / 2; row++) {
        Colour *upper = canvas->pixels + (size_t)row * canvas->width;
        Colour *lower = canvas->pixels + (size_t)(canvas->height - 1 - row) * canvas->width;
        for (int column = 0; column < canvas->width; column++) {
            const Colour swapped = upper[column];
            upper[column] = lower[column];
            lower[column] = swapped;
        }
    }
}

static void draw_panel(Canvas *canvas, int height) {
    const int right = canvas->width - MARGIN;
    for (int y = MARGIN; y < min_int(MARGIN + height, canvas->height); y++) {
        for (int x = max_int(right - BAR_WIDTH - 2 * PADDING, 0); x < right; x++) {
            Colour *pixel = &canvas->pixels[(size_t)y * canvas->width + x];
            *pixel = colour_mix(*pixel, shade, shade_share);
        }
    }
}

static void draw_bar(Canvas *canvas, ColourMap map, Point corner) {
    for (int column = 0; column < BAR_WIDTH; column++) {
        const Vec3 colour = vec3_scale(colour_map(map, column / (BAR_WIDTH - 1.0)), UINT8_MAX);
        canvas_fill(canvas, (Point){corner.x + column, corner.y},
                    (Point){corner.x + column + 1, corner.y + BAR_HEIGHT},
                    (Colour){(uint8_t)lround(colour.x), (uint8_t)lround(colour.y),
                             (uint8_t)lround(colour.z)});
    }
}

static void draw_legend(Canvas *canvas, const Legend *legend, Point corner) {
    const double heading = corner.y + LINE / 2.0 - 2;
    lettering_write(canvas, legend->title, (Point){corner.x, heading}, ALIGN_LEFT, TYPE, plain);
    lettering_write(canvas, legend->unit, (Point){corner.x + BAR_WIDTH, heading}, ALIGN_RIGHT, TYPE,
                    quiet);
    draw_bar(canvas, legend->map, (Point){corner.x, corner.y + LINE});
    const int gaps = legend_gaps(legend);
    for (int tick = 0; tick <= gaps; tick++) {
        const double share = (double)tick / gaps;
        lettering_write(
            canvas, legend_figure(legend, share).text,
            (Point){corner.x + share * BAR_WIDTH, corner.y + LEGEND_HEIGHT - LINE / 2.0},
            tick == 0      ? ALIGN_LEFT
            : tick == gaps ? ALIGN_RIGHT
                           : ALIGN_CENTRE,
            TYPE, quiet);
    }
}

void captions_draw(Image *image, const flurry_frame *frame, double stretch) {
    Legend legends[MOST_LEGENDS];
    const size_t count = legends_list(frame, legends);
    const int height = (int)count * (LEGEND_HEIGHT + GAP) + (stretch > 1 ? LINE + GAP : 0);
    if (height == 0) {
        return;
    }
    Canvas canvas = {image->width, image->height, (Colour *)image->pixels};
    turn_over(&canvas);
    draw_panel(&canvas, height + GAP);
    Point corner = {canvas.width - MARGIN - PADDING - BAR_WIDTH, MARGIN + GAP};
    for (size_t index = 0; index < count; index++, corner.y += LEGEND_HEIGHT + GAP) {
        draw_legend(&canvas, &legends[index], corner);
    }
    if (stretch > 1) {
        Label note;
        snprintf(note.text, sizeof note.text, "Heights stretched %g times", stretch);
        lettering_write(&canvas, note.text, (Point){corner.x, corner.y + LINE / 2.0}, ALIGN_LEFT,
                        TYPE, plain);
    }
    turn_over(&canvas);
}
