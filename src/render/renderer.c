#include "render/renderer.h"

#include "base/array.h"
#include "base/error.h"
#include "render/air.h"
#include "render/lighting.h"
#include "render/noise.h"
#include "render/scenery.h"

#include <stdlib.h>

enum { FINE_SAMPLES = 4 };

struct Renderer {
    Stage stage;
    Shaders shaders;
    Uniforms uniforms;
    GLuint noise;
    Surfaces surfaces;
    Lighting lighting;
    Air air;
    Target multisampled; /* at QUALITY_FINE */
};

static flurry_status build(Renderer *renderer, const flurry_mesh *solids, Quality quality,
                           flurry_error *error) {
    const Stage *stage = &renderer->stage;
    Uniforms *uniforms = &renderer->uniforms;
    vec3_to_floats(stage->domain.high, uniforms->domain);
    uniforms->cell = stage->cell;
    uniforms->subject_radius = bounds_radius(&stage->subject);
    uniforms->is_flat = stage->is_flat;
    uniforms->has_ground = stage->has_ground;

    TRY(shaders_build(&renderer->shaders, quality, error));
    TRY(surfaces_build(&renderer->surfaces, solids, error));
    renderer->air = air_make(stage, quality);
    if (!stage->is_flat) {
        TRY(noise_make(quality, &renderer->noise, error));
        renderer->lighting = lighting_make(stage, uniforms);
    }
    glDepthFunc(GL_LEQUAL); /* the sky lies on the far plane */
    return gl_check(error);
}

flurry_status renderer_create(const Stage *stage, const flurry_mesh *solids, Quality quality,
                              Renderer **renderer, flurry_error *error) {
    *renderer = array_new(1, sizeof **renderer);
    if (!*renderer) {
        return FAIL_MEMORY(error);
    }
    (*renderer)->stage = *stage;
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
    uniforms->fast_speed = air_fast_speed(frame, view->wind_speed);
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

static void draw_into(Renderer *renderer, const flurry_frame *frame, Layers layers,
                      const Target *target) {
    target_bind(target);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (renderer->stage.is_flat) {
        scenery_draw_section(&renderer->shaders, &renderer->surfaces, layers);
    } else {
        scenery_draw_landscape(&renderer->stage, &renderer->shaders, &renderer->surfaces, layers);
    }
    air_draw(&renderer->air, &renderer->shaders, frame);
}

flurry_status renderer_draw(Renderer *renderer, const flurry_frame *frame, const View *view,
                            GLuint framebuffer, flurry_error *error) {
    TRY(surfaces_update(&renderer->surfaces, &renderer->stage, frame, error));
    set_uniforms(renderer, frame, view);
    if (!renderer->stage.is_flat) {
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
