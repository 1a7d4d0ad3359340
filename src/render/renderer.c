#include "render/renderer.h"

#include "base/array.h"
#include "base/error.h"
#include "render/air.h"
#include "render/lighting.h"
#include "render/noise.h"
#include "render/scenery.h"
#include "render/slice.h"
#include "render/surface_overlay.h"

#include <stdlib.h>

enum { FINE_SAMPLES = 4 };

struct Renderer {
    WorldLayout layout;
    Shaders shaders;
    Uniforms uniforms;
    GLuint noise;
    Surfaces surfaces;
    Lighting lighting;
    Air air;
    Bed bed;
    SliceTextures sheet;
    Target multisampled; /* at QUALITY_FINE */
};

static void describe_levels(Uniforms *uniforms, const WorldLayout *layout) {
    uniforms->level_count = layout->level_count;
    for (int index = 0; index < layout->level_count; index++) {
        const flurry_level *level = &layout->levels[index];
        vec3_to_floats(vec3(XYZ(level->corner)), uniforms->levels[index].corner);
        uniforms->levels[index].cell = level->cell;
        vec3_to_floats(vec3_scale(vec3(XYZ(level->cells)), level->cell),
                       uniforms->levels[index].size);
        vec3_to_floats(vec3(cos_degrees(level->turn), sin_degrees(level->turn), 0),
                       uniforms->levels[index].x_axis);
    }
}

static flurry_status build(Renderer *renderer, const flurry_mesh *solids, Quality quality,
                           flurry_error *error) {
    const WorldLayout *layout = &renderer->layout;
    Uniforms *uniforms = &renderer->uniforms;
    vec3_to_floats(layout->domain.high, uniforms->domain);
    uniforms->cell = layout->cell;
    uniforms->subject_radius = fmax(bounds_radius(&layout->subject),
                                    layout->terrain ? bounds_radius(&layout->relief) / 2 : 0);
    uniforms->has_terrain = layout->terrain != NULL;
    uniforms->is_flat = layout->is_flat;
    uniforms->has_ground = layout->has_ground;
    uniforms->has_snow = layout->has_snow;
    describe_levels(uniforms, layout);

    TRY(shaders_build(&renderer->shaders, quality, world_layout_is_nested(layout), error));
    TRY(surfaces_build(&renderer->surfaces, layout, solids, error));
    renderer->air = air_make(layout, quality);
    renderer->bed = bed_make(layout);
    renderer->sheet = slice_make_textures();
    if (!layout->is_flat) {
        TRY(noise_make(quality, &renderer->noise, error));
        renderer->lighting = lighting_make(layout, uniforms);
    }
    glDepthFunc(GL_LEQUAL); /* the sky lies on the far plane */
    return gl_check(error);
}

flurry_status renderer_create(const WorldLayout *layout, const flurry_mesh *solids, Quality quality,
                              Renderer **renderer, flurry_error *error) {
    *renderer = array_new(1, sizeof **renderer);
    if (!*renderer) {
        return FAIL_MEMORY(error);
    }
    (*renderer)->layout = *layout;
    const flurry_status status = build(*renderer, solids, quality, error);
    if (status != FLURRY_OK) {
        renderer_destroy(*renderer);
        *renderer = NULL;
    }
    return status;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    target_release(&renderer->multisampled);
    slice_release_textures(&renderer->sheet);
    bed_release(&renderer->bed);
    air_release(&renderer->air);
    lighting_release(&renderer->lighting);
    surfaces_release(&renderer->surfaces);
    glDeleteTextures(1, &renderer->noise);
    shaders_release(&renderer->shaders);
    free(renderer);
}

static void describe_view(Uniforms *uniforms, const View *view) {
    const Camera *camera = &view->camera;
    const CameraAxes axes = camera_axes(camera);
    uniforms->to_clip = camera_matrix(camera, (double)view->width / view->height);
    vec3_to_floats(camera_eye(camera), uniforms->eye);
    vec3_to_floats(axes.right, uniforms->right);
    vec3_to_floats(axes.up, uniforms->up);
    vec3_to_floats(axes.forward, uniforms->forward);
    uniforms->focus_distance = camera->distance;
    uniforms->focus_span = camera_span(camera);
    uniforms->stretch = camera->stretch;
    uniforms->pixels[0] = view->width;
    uniforms->pixels[1] = view->height;
    vec3_to_floats(view->ring.centre, uniforms->ring_centre);
    uniforms->ring_radius = view->ring.radius;
    uniforms->ring_strength = view->ring.is_pressed ? 1 : 0.6F;
    uniforms->has_obstacles = view->layers.obstacles;
}

static void set_uniforms(Renderer *renderer, const flurry_frame *frame, const View *view) {
    Uniforms *uniforms = &renderer->uniforms;
    const bool is_land_white = view->layers.snow_cover && !view->layers.wireframe;
    describe_view(uniforms, view);
    uniforms->land_depth = is_land_white ? renderer->surfaces.rim_depth : 0;
    uniforms->fast_speed = frame->fast_speed;
    uniforms->has_grains = frame->picture.is_crisp;
    uniforms->deep_snow = frame->deep_snow;
    lighting_follow(&renderer->lighting, &renderer->layout, frame, uniforms);
    shaders_set_uniforms(&renderer->shaders, uniforms);
}

static const Target *multisampled_for(Renderer *renderer, const View *view) {
    Target *target = &renderer->multisampled;
    if (target->width != view->width || target->height != view->height) {
        target_release(target);
        *target = target_for_picture(view->width, view->height, FINE_SAMPLES);
    }
    return target;
}

/* A sheet or a picture covers all of the domain, and spares the cost of what is behind it. */
static void draw_flat(const Renderer *renderer, const flurry_frame *frame, Layers layers) {
    const WorldLayout *layout = &renderer->layout;
    const bool has_sheet = slice_is_opaque(layout, frame);
    if (layout->has_snow || !(has_sheet || frame->picture.width > 0)) {
        shaders_cover(&renderer->shaders, PROGRAM_BACKDROP);
    }
    slice_draw(layout, &renderer->shaders, frame);
    slice_draw_picture(layout, &renderer->shaders, frame, !layout->has_snow && !has_sheet);
    scenery_draw_section(layout, &renderer->shaders, &renderer->surfaces, layers);
    bed_draw(&renderer->bed, layout, &renderer->shaders, &renderer->surfaces, frame, layers);
}

static void draw_deep(const Renderer *renderer, const flurry_frame *frame, Layers layers) {
    const WorldLayout *layout = &renderer->layout;
    const bool is_opaque = slice_is_opaque(layout, frame);
    if (is_opaque) {
        slice_draw(layout, &renderer->shaders, frame);
    }
    bed_draw(&renderer->bed, layout, &renderer->shaders, &renderer->surfaces, frame, layers);
    scenery_draw_landscape(layout, &renderer->shaders, &renderer->surfaces, layers);
    if (!is_opaque) {
        slice_draw(layout, &renderer->shaders, frame);
    }
}

static void draw_into(Renderer *renderer, const flurry_frame *frame, Layers layers,
                      const Target *target) {
    static const GLfloat surround[] = {0.07F, 0.09F, 0.14F, 1}; /* as in backdrop.frag */
    target_bind(target);
    glClearBufferfv(GL_COLOR, 0, surround);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    (renderer->layout.is_flat ? draw_flat : draw_deep)(renderer, frame, layers);
    air_draw(&renderer->air, &renderer->layout, &renderer->shaders, frame);
}

static flurry_status follow_solids(Renderer *renderer, const flurry_frame *frame,
                                   flurry_error *error) {
    if (frame->solids_revision == renderer->surfaces.solids_revision) {
        return FLURRY_OK;
    }
    TRY(surfaces_take_solids(&renderer->surfaces, &renderer->layout, frame->solids, error));
    renderer->surfaces.solids_revision = frame->solids_revision;
    world_layout_follow_solids(&renderer->layout, frame->solids);
    lighting_aim(&renderer->lighting, &renderer->layout, &renderer->uniforms);
    return FLURRY_OK;
}

flurry_status renderer_draw(Renderer *renderer, const flurry_frame *frame, const View *view,
                            GLuint framebuffer, flurry_error *error) {
    TRY(follow_solids(renderer, frame, error));
    TRY(surfaces_update(&renderer->surfaces, &renderer->layout, frame, error));
    set_uniforms(renderer, frame, view);
    if (!renderer->layout.is_flat) {
        lighting_update(&renderer->lighting, &renderer->shaders, &renderer->surfaces, view->layers);
    }
    if (renderer->shaders.quality == QUALITY_FINE) {
        const Target *target = multisampled_for(renderer, view);
        draw_into(renderer, frame, view->layers, target);
        target_copy(target, framebuffer);
    } else {
        const Target target = {framebuffer, .width = view->width, .height = view->height};
        draw_into(renderer, frame, view->layers, &target);
    }
    return gl_check(error);
}
