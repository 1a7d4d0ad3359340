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

static void set_rectangle(GLuint program, const flurry_inset *piece) {
    glUniform3fv(glGetUniformLocation(program, "corner"), 1, piece->corner);
    glUniform3fv(glGetUniformLocation(program, "across"), 1, piece->across);
    glUniform3fv(glGetUniformLocation(program, "upwards"), 1, piece->up);
}

/* A slice from side to side of the domain, with no texels. */
static flurry_inset across_domain(const WorldLayout *layout, flurry_slice slice) {
    const Vec3 size = layout->domain.high;
    const int across = slice.axis == AXIS_X ? AXIS_Y : AXIS_X;
    const int up = slice.axis == AXIS_Z ? AXIS_Y : AXIS_Z;
    flurry_inset whole = {0};
    whole.corner[slice.axis] = (float)size.at[slice.axis] * (float)slice.share;
    whole.across[across] = (float)size.at[across];
    whole.up[up] = (float)size.at[up];
    return whole;
}

static void draw_piece(const Shaders *shaders, Program program, const flurry_frame *frame,
                       size_t level, const flurry_inset *piece) {
    const GLuint name = shaders_use(shaders, program);
    glUniform1i(glGetUniformLocation(name, "level"), (GLint)level);
    glUniform1i(glGetUniformLocation(name, "has_inset"),
                level < frame->inset_count && frame->insets[level]->width > 0);
    set_rectangle(name, piece);
    texture_take(UNIT_SLICE, GL_UNSIGNED_BYTE, piece->width, piece->height, piece->shared_texels,
                 piece->texels);
    shaders_generate(shaders, program, GL_TRIANGLE_STRIP, 4);
}

void slice_draw(const WorldLayout *layout, const Shaders *shaders, const flurry_frame *frame) {
    const flurry_sheet *sheet = &frame->sheet;
    if (sheet->field == FLURRY_FIELD_NONE) {
        return;
    }
    const bool is_dye = sheet->field == FLURRY_FIELD_DYE;
    const Program program = is_dye ? PROGRAM_DYE : PROGRAM_FIELD;
    const GLuint name = shaders_use(shaders, program);
    if (!is_dye) {
        glUniform1i(glGetUniformLocation(name, "map"), (GLint)legend_map_of(sheet));
    }
    flurry_inset whole = across_domain(layout, sheet->slice);
    whole.texels = sheet->texels;
    whole.shared_texels = frame->shared.sheet;
    whole.width = sheet->width;
    whole.height = sheet->height;

    const bool is_opaque = slice_is_opaque(layout, frame);
    gl_set(GL_DEPTH_TEST, !layout->is_flat);
    gl_set(GL_BLEND, !is_opaque);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(is_opaque);
    draw_piece(shaders, program, frame, 0, &whole);

    /* Nothing is drawn before an opaque sheet, so its insets need not fight it for depth. */
    gl_set(GL_DEPTH_TEST, !is_opaque);
    glEnable(GL_BLEND);
    for (size_t index = 0; index < frame->inset_count; index++) {
        if (frame->insets[index]->width > 0) {
            draw_piece(shaders, program, frame, index + 1, frame->insets[index]);
        }
    }
    glDepthMask(true);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}

void slice_draw_picture(const WorldLayout *layout, const Shaders *shaders,
                        const flurry_frame *frame, bool with_backdrop) {
    const flurry_picture *picture = &frame->picture;
    if (picture->width == 0) {
        return;
    }
    const GLuint name = shaders_use(shaders, PROGRAM_PICTURE);
    const flurry_inset plane = across_domain(layout, (flurry_slice){AXIS_Y, 0.5});
    set_rectangle(name, &plane);
    glUniform1i(glGetUniformLocation(name, "is_crisp"), picture->is_crisp);
    glUniform1i(glGetUniformLocation(name, "is_opaque"), with_backdrop);
    texture_take(UNIT_SLICE, GL_UNSIGNED_BYTE, picture->width, picture->height, picture->shared,
                 picture->texels);
    gl_set(GL_BLEND, !with_backdrop);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    shaders_generate(shaders, PROGRAM_PICTURE, GL_TRIANGLE_STRIP, 4);
    glDisable(GL_BLEND);
}
