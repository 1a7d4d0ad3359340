#include "render/slice.h"

#include "render/legend.h"

enum { MAP_STEPS = 256 };

static void load_colour_maps(void) {
    uint8_t texels[MAP_COUNT][MAP_STEPS][4] = {0};
    for (ColourMap map = 0; map < MAP_COUNT; map++) {
        for (int step = 0; step < MAP_STEPS; step++) {
            const Vec3 colour = colour_map(map, step / (MAP_STEPS - 1.0));
            for (int channel = 0; channel < 3; channel++) {
                texels[map][step][channel] = (uint8_t)lround(255 * colour.at[channel]);
            }
        }
    }
    texture_take(UNIT_COLOURS, GL_UNSIGNED_BYTE, MAP_STEPS, MAP_COUNT, 0, texels);
}

SliceTextures slice_make_textures(void) {
    const SliceTextures textures = {.colour_maps = texture_make(UNIT_COLOURS, GL_RGBA8, 1),
                                    .sheet = texture_make(UNIT_SLICE, GL_RGBA8, 1)};
    load_colour_maps();
    return textures;
}

void slice_release_textures(SliceTextures *textures) {
    glDeleteTextures(1, &textures->colour_maps);
    glDeleteTextures(1, &textures->sheet);
    *textures = (SliceTextures){0};
}

bool slice_is_opaque(const WorldLayout *layout, const flurry_frame *frame) {
    const flurry_field field = frame->sheet.field;
    return field != FLURRY_FIELD_NONE && (layout->is_flat || field != FLURRY_FIELD_DYE);
}

void slice_draw(const WorldLayout *layout, const Shaders *shaders, const flurry_frame *frame) {
    const flurry_sheet *sheet = &frame->sheet;
    if (sheet->field == FLURRY_FIELD_NONE) {
        return;
    }
    const bool is_dye = sheet->field == FLURRY_FIELD_DYE;
    const Program program = is_dye ? PROGRAM_DYE : PROGRAM_FIELD;
    const GLuint name = shaders_use(shaders, program);
    glUniform1i(glGetUniformLocation(name, "axis"), sheet->slice.axis);
    glUniform1f(glGetUniformLocation(name, "share"), (float)sheet->slice.share);
    if (!is_dye) {
        glUniform1i(glGetUniformLocation(name, "map"), (GLint)legend_map_of(sheet));
    }
    texture_take(UNIT_SLICE, GL_UNSIGNED_BYTE, sheet->width, sheet->height, frame->shared.sheet,
                 sheet->texels);

    const bool is_opaque = slice_is_opaque(layout, frame);
    gl_set(GL_DEPTH_TEST, !layout->is_flat);
    gl_set(GL_BLEND, !is_opaque);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(is_opaque);
    shaders_generate(shaders, program, GL_TRIANGLE_STRIP, 4);
    glDepthMask(true);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}

void slice_draw_picture(const Shaders *shaders, const flurry_frame *frame, bool with_backdrop) {
    const flurry_picture *picture = &frame->picture;
    if (picture->width == 0) {
        return;
    }
    const GLuint name = shaders_use(shaders, PROGRAM_PICTURE);
    glUniform1i(glGetUniformLocation(name, "axis"), AXIS_Y);
    glUniform1f(glGetUniformLocation(name, "share"), 0.5F);
    glUniform1i(glGetUniformLocation(name, "is_crisp"), picture->is_crisp);
    glUniform1i(glGetUniformLocation(name, "is_opaque"), with_backdrop);
    texture_take(UNIT_SLICE, GL_UNSIGNED_BYTE, picture->width, picture->height, picture->shared,
                 picture->texels);
    gl_set(GL_BLEND, !with_backdrop);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    shaders_generate(shaders, PROGRAM_PICTURE, GL_TRIANGLE_STRIP, 4);
    glDisable(GL_BLEND);
}
