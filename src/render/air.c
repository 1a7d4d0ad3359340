#include "render/air.h"

#include <math.h>

enum { ARROW_FLOATS = 8, ARROW_SPEED = 7 };

/* More would hide the scene. The slots are in no order, so the first are a fair sample. */
static size_t most_flakes(const Stage *stage, Quality quality) {
    if (stage->is_flat) {
        return 6000;
    }
    return quality == QUALITY_FINE ? 50000 : 20000;
}

Air air_make(const Stage *stage, Quality quality) {
    return (Air){
        .most_flakes = most_flakes(stage, quality),
        .flakes = vertices_make((const int[]){4, 0}),
        .arrows = vertices_make((const int[]){4, 4, 0}),
    };
}

void air_release(Air *air) {
    vertices_release(&air->flakes);
    vertices_release(&air->arrows);
}

double air_fast_speed(const flurry_frame *frame, double wind_speed) {
    if (wind_speed > 0) {
        /* Wind speeds up by about a half round a building. */
        return 1.5 * wind_speed;
    }
    /* The floor keeps rounding errors in still air from filling the scale. */
    double fastest = 1e-3;
    for (size_t arrow = 0; arrow < frame->arrow_count; arrow++) {
        fastest = fmax(fastest, frame->arrows[ARROW_FLOATS * arrow + ARROW_SPEED]);
    }
    return fastest;
}

void air_draw(Air *air, const Shaders *shaders, const flurry_frame *frame) {
    glEnable(GL_DEPTH_TEST);
    vertices_fill(&air->arrows, frame->arrows, frame->arrow_count);
    shaders_use(shaders, PROGRAM_ARROWS);
    vertices_draw(&air->arrows, GL_POINTS);

    /* Flakes are all of one colour, so they blend the same in any order. */
    const size_t most = air->most_flakes;
    vertices_fill(&air->flakes, frame->flakes,
                  frame->flake_count < most ? frame->flake_count : most);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(false);
    shaders_use(shaders, PROGRAM_FLAKES);
    vertices_draw(&air->flakes, GL_POINTS);
    glDepthMask(true);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}
