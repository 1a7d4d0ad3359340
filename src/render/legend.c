#include "render/legend.h"

static const Legend of_fields[] = {
    [FLURRY_FIELD_VORTICITY] = {"Vorticity", "1/s", .map = MAP_SPIN},
    [FLURRY_FIELD_PRESSURE] = {"Pressure", "Pa", .map = MAP_PRESSURE},
    [FLURRY_FIELD_SPEED] = {"Wind speed", "m/s", .map = MAP_SPEED},
};

ColourMap legend_map_of(flurry_field field) {
    return of_fields[field].map;
}

static Legend legend_of(flurry_field field, double low, double high) {
    Legend legend = of_fields[field];
    legend.low = low;
    legend.high = high;
    return legend;
}

size_t legends_list(const flurry_frame *frame, Legend legends[MOST_LEGENDS]) {
    const flurry_sheet *sheet = &frame->sheet;
    size_t count = 0;
    if (sheet->field != FLURRY_FIELD_NONE && sheet->field != FLURRY_FIELD_DYE) {
        legends[count++] = legend_of(sheet->field, sheet->low, sheet->high);
    }
    if ((frame->arrow_count || frame->streamline_count) && sheet->field != FLURRY_FIELD_SPEED) {
        legends[count++] = legend_of(FLURRY_FIELD_SPEED, 0, frame->fast_speed);
    }
    if (frame->snow_depths) {
        legends[count++] = (Legend){"Snow depth", "m", 0, frame->deep_snow, MAP_DEPTH};
    }
    return count;
}
