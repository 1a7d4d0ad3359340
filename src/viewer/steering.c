#include "viewer/steering.h"

#include "flurry/features.h"

static const double arrow_key_speed = 0.4; /* screen heights a second */
static const double flight_speed = 0.6;    /* the same */
static const double zoom_per_notch = 1.12;

/* Shift may be down for the grab; with any other modifier the key is a command. */
static int is_flown(const KeyPress *press) {
    return *press->key && !(press->modifiers & ~(unsigned)FLURRY_SHIFT);
}

static int flight_axis(const Input *input, Flight negative, Flight positive) {
    return is_flown(&input->flight[positive]) - is_flown(&input->flight[negative]);
}

void steer(Steering *steering, Camera *camera, const Input *input, double seconds) {
    const Vec3 flight = vec3(flight_axis(input, FLIGHT_LEFT, FLIGHT_RIGHT),
                             flight_axis(input, FLIGHT_BACK, FLIGHT_AHEAD),
                             flight_axis(input, FLIGHT_DOWN, FLIGHT_UP));
    camera_fly(camera, vec3_scale(flight, flight_speed * seconds));

    steering->is_flying |= vec3_length(flight) > 0;
    if (steering->is_flying) {
        camera_look(camera, input->drag);
    } else {
        camera_drag(camera, input->drag);
    }
    steering->is_flying &= input->is_grabbing;

    /* A drag moves the world and a key the camera, so they go opposite ways. */
    const double keyed = -arrow_key_speed * seconds;
    camera_drag(camera, (ScreenPoint){keyed * input->arrows.x, keyed * input->arrows.y});
    camera_zoom(camera, pow(zoom_per_notch, input->wheel), input->cursor);
}
