/* The scene's cameras and lights, where they are now. */
#include "sim/coupling/moving.h"

void display_lights(Sim *sim) {
    Lights *lights = &sim->display.lights;
    flurry_frame *frame = &sim->display.frame;
    frame->lamps = (const float *)lights->lamps;
    for (size_t index = 0; index < sim->scene->entity_count; index++) {
        const Entity *entity = &sim->scene->entities[index];
        const LightComponent *light = &entity->light;
        if (light->present && light->kind == LIGHT_SUN && !frame->sun) {
            lights->sun = (flurry_sun){light->from + sim->info.north + sim->info.turn,
                                       light->elevation, .brightness = (float)light->brightness};
            vec3_to_floats(light->colour, lights->sun.colour);
            frame->sun = &lights->sun;
        } else if (light->present && light->kind == LIGHT_LAMP &&
                   frame->lamp_count < FLURRY_MOST_LAMPS) {
            const Transform placed = moving_placed(sim, entity);
            float *lamp = lights->lamps[frame->lamp_count++];
            vec3_to_floats(placed.offset, lamp);
            lamp[3] = (float)(light->range * vec3_length(placed.columns[AXIS_X]));
            vec3_to_floats(light->colour, lamp + 4);
            lamp[7] = (float)light->brightness;
        }
    }
}

/* An entity that it follows may have been disabled or removed. */
static Vec3 target_of(const Sim *sim, const Entity *camera, const Transform *placed) {
    const Scene *scene = sim->scene;
    for (size_t index = 0;
         camera->camera.look_at && index < scene->entity_count + scene->disabled_count; index++) {
        if (string_equal(scene->entities[index].name, camera->camera.look_at)) {
            return moving_placed(sim, &scene->entities[index]).offset;
        }
    }
    return transform_point(placed, camera->camera.to);
}

const flurry_viewpoint *sim_viewpoint(Sim *sim, size_t index) {
    flurry_viewpoint *viewpoint = &sim->display.viewpoint;
    for (size_t at = 0; at < sim->scene->entity_count; at++) {
        const Entity *entity = &sim->scene->entities[at];
        if (entity->camera.present && index-- == 0) {
            const Transform placed = moving_placed(sim, entity);
            *viewpoint =
                (flurry_viewpoint){entity->name, .field_of_view = entity->camera.field_of_view};
            vec3_to_floats(placed.offset, viewpoint->eye);
            vec3_to_floats(target_of(sim, entity, &placed), viewpoint->target);
            return viewpoint;
        }
    }
    return NULL;
}
