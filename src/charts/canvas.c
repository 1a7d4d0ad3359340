#include "charts/canvas.h"

#include "base/array.h"

Colour colour_mix(Colour from, Colour to, double share) {
    return (Colour){(uint8_t)lround(lerp(from.red, to.red, share)),
                    (uint8_t)lround(lerp(from.green, to.green, share)),
                    (uint8_t)lround(lerp(from.blue, to.blue, share))};
}

Canvas canvas_make(int width, int height) {
    Canvas canvas = {width, height, array_new((size_t)width * height, sizeof(Colour))};
    if (canvas.pixels) {
        canvas_fill(&canvas, (Point){0, 0}, (Point){width, height}, (Colour){255, 255, 255});
    }
    return canvas;
}

static int pixel_of(double coordinate, int limit) {
    return (int)clamp(round(coordinate), 0, limit);
}

void canvas_fill(Canvas *canvas, Point top_left, Point bottom_right, Colour colour) {
    const int right = pixel_of(bottom_right.x, canvas->width);
    const int bottom = pixel_of(bottom_right.y, canvas->height);
    for (int y = pixel_of(top_left.y, canvas->height); y < bottom; y++) {
        for (int x = pixel_of(top_left.x, canvas->width); x < right; x++) {
            canvas->pixels[(size_t)y * canvas->width + x] = colour;
        }
    }
}

static double distance_to_line(Point point, Point from, Point to) {
    const Point along = {to.x - from.x, to.y - from.y};
    const Point offset = {point.x - from.x, point.y - from.y};
    const double square = along.x * along.x + along.y * along.y;
    const double share =
        square > 0 ? clamp((offset.x * along.x + offset.y * along.y) / square, 0, 1) : 0;
    return hypot(offset.x - share * along.x, offset.y - share * along.y);
}

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen) {
    const double reach = pen.width / 2 + 1;
    const int left = pixel_of(fmin(from.x, to.x) - reach, canvas->width);
    const int right = pixel_of(fmax(from.x, to.x) + reach, canvas->width);
    const int bottom = pixel_of(fmax(from.y, to.y) + reach, canvas->height);
    for (int y = pixel_of(fmin(from.y, to.y) - reach, canvas->height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const double distance = distance_to_line((Point){x + 0.5, y + 0.5}, from, to);
            const double ink = clamp(pen.width / 2 + 0.5 - distance, 0, 1);
            Colour *pixel = &canvas->pixels[(size_t)y * canvas->width + x];
            *pixel = colour_mix(*pixel, pen.colour, ink);
        }
    }
}

void canvas_frame(Canvas *canvas, Point top_left, Point bottom_right, Pen pen) {
    const Point corners[] = {
        top_left, {bottom_right.x, top_left.y}, bottom_right, {top_left.x, bottom_right.y}};
    for (int corner = 0; corner < 4; corner++) {
        canvas_line(canvas, corners[corner], corners[(corner + 1) % 4], pen);
    }
}
