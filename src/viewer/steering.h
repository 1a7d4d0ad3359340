/* Moving the camera by mouse and keys. */
#ifndef VIEWER_STEERING_H
#define VIEWER_STEERING_H

#include "viewer/input.h"

/* Start from {0}. */
typedef struct Steering {
    bool is_flying; /* a flight key was used in this grab, so the mouse looks and does not orbit */
} Steering;

void steer(Steering *steering, Camera *camera, const Input *input, double seconds);

#endif
