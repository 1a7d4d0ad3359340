#include "render/export/captions.h"

#include "render/legend.h"
#include "report/charts/inset.h"

_Static_assert(sizeof(Colour) == IMAGE_CHANNELS, "an image's pixels are Colours");

static ColourBar bar_of(const Legend *legend) {
    ColourBar bar = {legend->title, legend->unit, .figure_count = legend_gaps(legend) + 1};
    for (int index = 0; index < BAR_COLOURS; index++) {
        const Vec3 colour =
            vec3_scale(colour_map(legend->map, index / (BAR_COLOURS - 1.0)), UINT8_MAX);
        bar.colours[index] = (Colour){(uint8_t)lround(colour.x), (uint8_t)lround(colour.y),
                                      (uint8_t)lround(colour.z)};
    }
    for (int index = 0; index < bar.figure_count; index++) {
        bar.figures[index] = legend_figure(legend, index / (bar.figure_count - 1.0));
    }
    return bar;
}

void captions_draw(Image *image, const flurry_frame *frame, double stretch) {
    Legend legends[MOST_LEGENDS];
    ColourBar bars[MOST_LEGENDS];
    const size_t count = legends_list(frame, legends);
    for (size_t index = 0; index < count; index++) {
        bars[index] = bar_of(&legends[index]);
    }
    if (count > 0 || stretch > 1) {
        const Label note = label_format("Heights stretched %g times", stretch);
        inset_draw((Colour *)image->pixels, image->width, image->height, bars, count,
                   stretch > 1 ? note.text : NULL);
    }
}
