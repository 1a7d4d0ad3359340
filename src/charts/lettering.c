#include "charts/lettering.h"

#include <limits.h>
#include <string.h>

/* Glyphs are 10 units tall, with y up; small letters are 7. */
enum { GLYPH_HEIGHT = 10, SPACE_WIDTH = 2, LETTER_GAP = 3, ARC_PIECES = 12 };

/* A line from (x, y) to (a, b); or, if `from` and `to` differ, part of the ellipse about (x, y)
 * with radii a and b, between those angles in degrees. */
typedef struct Stroke {
    double x, y, a, b;
    double from, to;
} Stroke;

typedef struct Glyph {
    double width;
    int count;
    Stroke strokes[6];
} Glyph;

// clang-format off
#define LINE(x, y, a, b) {x, y, a, b, 0, 0}
#define ARC(x, y, a, b, from, to) {x, y, a, b, from, to}
#define BOWL ARC(3, 3.5, 3, 3.5, 0, 360)

static const Glyph glyphs[SCHAR_MAX + 1] = {
    ['0'] = {6, 1, {ARC(3, 5, 3, 5, 0, 360)}},
    ['1'] = {5, 2, {LINE(3.5, 0, 3.5, 10), LINE(3.5, 10, 0.8, 8)}},
    ['2'] = {6, 3, {ARC(3, 7.2, 2.8, 2.8, 165, -38), LINE(5.2, 5.5, 0, 0), LINE(0, 0, 6, 0)}},
    ['3'] = {6, 2, {ARC(3, 7.7, 2.6, 2.3, 155, -95), ARC(3, 2.7, 3, 2.7, 95, -160)}},
    ['4'] = {6, 3, {LINE(4.6, 0, 4.6, 10), LINE(4.6, 10, 0, 3), LINE(0, 3, 6.3, 3)}},
    ['5'] = {6, 3, {LINE(5.4, 10, 1, 10), LINE(1, 10, 0.6, 5.3), ARC(2.8, 3.1, 3.1, 3.1, 135, -150)}},
    ['6'] = {6, 2, {ARC(3, 3.1, 3, 3.1, 0, 360), ARC(4.6, 3.4, 4.6, 6.6, 88, 180)}},
    ['7'] = {6, 2, {LINE(0, 10, 6, 10), LINE(6, 10, 2, 0)}},
    ['8'] = {6, 2, {ARC(3, 7.7, 2.5, 2.3, 0, 360), ARC(3, 2.7, 3, 2.7, 0, 360)}},
    ['9'] = {6, 2, {ARC(3, 6.9, 3, 3.1, 0, 360), ARC(1.4, 6.6, 4.6, 6.6, 0, -92)}},
    ['.'] = {0.6, 1, {ARC(0.3, 0.3, 0.3, 0.3, 0, 360)}},
    [','] = {1, 1, {LINE(1, 0.6, 0, -1.8)}},
    ['-'] = {4, 1, {LINE(0, 4.2, 4, 4.2)}},
    ['*'] = {5, 2, {LINE(0, 1.7, 5, 6.7), LINE(0, 6.7, 5, 1.7)}},
    ['+'] = {6, 2, {LINE(0, 4.2, 6, 4.2), LINE(3, 1.2, 3, 7.2)}},
    ['/'] = {3.5, 1, {LINE(0, -1, 3.5, 10)}},
    ['A'] = {8, 3, {LINE(0, 0, 4, 10), LINE(4, 10, 8, 0), LINE(1.3, 3.2, 6.7, 3.2)}},
    ['B'] = {6, 6, {LINE(0, 0, 0, 10), LINE(0, 10, 3, 10), LINE(0, 5.4, 3.3, 5.4), LINE(0, 0, 3.3, 0),
                    ARC(3, 7.7, 2.4, 2.3, 90, -90), ARC(3.3, 2.7, 2.7, 2.7, 90, -90)}},
    ['E'] = {5.6, 4, {LINE(0, 0, 0, 10), LINE(0, 10, 5.6, 10), LINE(0, 5.3, 5, 5.3), LINE(0, 0, 5.6, 0)}},
    ['F'] = {5.2, 3, {LINE(0, 0, 0, 10), LINE(0, 10, 5.4, 10), LINE(0, 5.2, 4.8, 5.2)}},
    ['G'] = {8.2, 3, {ARC(4.6, 5, 4.6, 5, 45, 322), LINE(8.2, 1.9, 8.2, 4.6), LINE(8.2, 4.6, 5, 4.6)}},
    ['H'] = {7, 3, {LINE(0, 0, 0, 10), LINE(7, 0, 7, 10), LINE(0, 5.2, 7, 5.2)}},
    ['M'] = {9, 4, {LINE(0, 0, 0, 10), LINE(0, 10, 4.5, 1), LINE(4.5, 1, 9, 10), LINE(9, 10, 9, 0)}},
    ['N'] = {7, 3, {LINE(0, 0, 0, 10), LINE(0, 10, 7, 0), LINE(7, 0, 7, 10)}},
    ['P'] = {5.6, 4, {LINE(0, 0, 0, 10), LINE(0, 10, 3, 10), LINE(0, 4.4, 3, 4.4),
                      ARC(3, 7.2, 2.8, 2.8, 90, -90)}},
    ['S'] = {6, 2, {ARC(3.1, 7.6, 2.8, 2.4, 25, 270), ARC(3, 2.6, 3, 2.6, 90, -160)}},
    ['V'] = {7, 2, {LINE(0, 10, 3.8, 0), LINE(3.8, 0, 7.6, 10)}},
    ['W'] = {11, 4, {LINE(0, 10, 2.8, 0), LINE(2.8, 0, 5.6, 10), LINE(5.6, 10, 8.4, 0),
                     LINE(8.4, 0, 11.2, 10)}},
    ['a'] = {6, 2, {BOWL, LINE(6, 0, 6, 7)}},
    ['c'] = {5.2, 1, {ARC(3, 3.5, 3, 3.5, 45, 315)}},
    ['d'] = {6, 2, {BOWL, LINE(6, 0, 6, 10.5)}},
    ['e'] = {6, 2, {ARC(3, 3.5, 3, 3.5, 3, 320), LINE(0, 3.7, 6, 3.7)}},
    ['g'] = {6, 3, {BOWL, LINE(6, 7, 6, -0.5), ARC(3.1, -0.5, 2.9, 2.7, 0, -155)}},
    ['h'] = {5.4, 3, {LINE(0, 0, 0, 10.5), ARC(2.7, 4.3, 2.7, 2.7, 180, 0), LINE(5.4, 4.3, 5.4, 0)}},
    ['i'] = {0.2, 2, {LINE(0.1, 0, 0.1, 7), ARC(0.1, 9.8, 0.2, 0.2, 0, 360)}},
    ['l'] = {0.2, 1, {LINE(0.1, 0, 0.1, 10.5)}},
    ['m'] = {9, 5, {LINE(0, 0, 0, 7), ARC(2.25, 4.6, 2.25, 2.4, 180, 0), LINE(4.5, 4.6, 4.5, 0),
                    ARC(6.75, 4.6, 2.25, 2.4, 180, 0), LINE(9, 4.6, 9, 0)}},
    ['n'] = {5.4, 3, {LINE(0, 0, 0, 7), ARC(2.7, 4.3, 2.7, 2.7, 180, 0), LINE(5.4, 4.3, 5.4, 0)}},
    ['o'] = {6, 1, {BOWL}},
    ['p'] = {6, 2, {BOWL, LINE(0, -3, 0, 7)}},
    ['r'] = {3.6, 2, {LINE(0, 0, 0, 7), ARC(3, 4, 3, 3, 180, 78)}},
    ['s'] = {4.6, 2, {ARC(2.4, 5.3, 2.2, 1.7, 25, 270), ARC(2.3, 1.8, 2.3, 1.8, 90, -160)}},
    ['t'] = {3.8, 3, {LINE(1.3, 9.3, 1.3, 2), ARC(3.3, 2, 2, 2, 180, 280), LINE(-0.3, 7, 3.8, 7)}},
    ['u'] = {5.4, 3, {LINE(0, 7, 0, 2.7), ARC(2.7, 2.7, 2.7, 2.7, 180, 360), LINE(5.4, 7, 5.4, 0)}},
    ['w'] = {9, 4, {LINE(0, 7, 2.2, 0), LINE(2.2, 0, 4.5, 7), LINE(4.5, 7, 6.8, 0), LINE(6.8, 0, 9, 7)}},
    ['y'] = {5.6, 2, {LINE(0, 7, 2.8, 0), LINE(5.6, 7, 1.6, -3)}},
};
// clang-format on

/* Moves the text on by a character. */
static const Glyph *take_glyph(const char **text) {
    static const char times[] = "×";
    if (strncmp(*text, times, strlen(times)) == 0) {
        *text += strlen(times);
        return &glyphs['*'];
    }
    const unsigned char character = (unsigned char)*(*text)++;
    return &glyphs[character <= SCHAR_MAX ? character : ' '];
}

static double advance_of(const Glyph *glyph) {
    return (glyph->count ? glyph->width : SPACE_WIDTH) + LETTER_GAP;
}

static Point point_on(const Stroke *stroke, double share, Point origin, double unit) {
    const double angle = lerp(stroke->from, stroke->to, share);
    const bool straight = stroke->from == stroke->to;
    const double x =
        straight ? lerp(stroke->x, stroke->a, share) : stroke->x + stroke->a * cos_degrees(angle);
    const double y =
        straight ? lerp(stroke->y, stroke->b, share) : stroke->y + stroke->b * sin_degrees(angle);
    return (Point){origin.x + x * unit, origin.y - y * unit};
}

static void draw_stroke(Canvas *canvas, const Stroke *stroke, Point origin, double unit, Pen pen) {
    const double pieces = stroke->from == stroke->to ? 1 : ARC_PIECES;
    for (int piece = 0; piece < pieces; piece++) {
        canvas_line(canvas, point_on(stroke, piece / pieces, origin, unit),
                    point_on(stroke, (piece + 1) / pieces, origin, unit), pen);
    }
}

void lettering_write(Canvas *canvas, const char *text, Point at, Alignment alignment, double height,
                     Colour colour) {
    const double unit = height / GLYPH_HEIGHT;
    double width = -LETTER_GAP * unit;
    for (const char *character = text; *character;) {
        width += advance_of(take_glyph(&character)) * unit;
    }
    Point origin = {at.x - width * alignment / ALIGN_RIGHT, at.y + height / 2};
    while (*text) {
        const Glyph *glyph = take_glyph(&text);
        for (int stroke = 0; stroke < glyph->count; stroke++) {
            draw_stroke(canvas, &glyph->strokes[stroke], origin, unit, (Pen){colour, 1.1 * unit});
        }
        origin.x += advance_of(glyph) * unit;
    }
}
