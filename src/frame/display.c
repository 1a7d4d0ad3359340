#include "frame/display.h"

#include "base/array.h"

Program *display_program(Display *display) {
    if (!display->program) {
        display->program = grid_program(&display->level->grid, "frame/display.cl", "");
    }
    return display->program;
}

double display_round_figure(double value) {
    static const double figures[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    const double power = pow(10, floor(log10(value)));
    for (size_t index = 0; index < COUNT_OF(figures); index++) {
        if (figures[index] * power >= value * (1 - 1e-9)) {
            return figures[index] * power;
        }
    }
    return 10 * power;
}

Portion display_portion(const Display *display, int count) {
    const Split split = display->level->plan.shape.split;
    const int first = (int)((int64_t)count * split.block / (split.cuts + 1));
    return (Portion){first, (int)((int64_t)count * (split.block + 1) / (split.cuts + 1)) - first};
}

void display_clear_portions(const Display *display, Buffer *items) {
    buffer_clear(display->level->plan.shape.split.cuts ? items : NULL);
}

void display_gather(const Display *display, Buffer *items) {
    grid_gather_items(&display->level->grid, items, buffer_bytes(items));
}
