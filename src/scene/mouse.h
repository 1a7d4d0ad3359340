/* The brushes on the mouse's buttons. */
#ifndef SCENE_MOUSE_H
#define SCENE_MOUSE_H

#include "flurry/controls.h"
#include "scene/settings.h"

/* The brush that the scene gives, or else the usual one for such a scene. */
flurry_brush mouse_brush(const Settings *settings, flurry_button button);

/* Checks a brush as a scene's would be, and stores it. */
flurry_status mouse_set_brush(Settings *settings, flurry_button button, const flurry_brush *brush,
                              flurry_error *error);

struct json_t *mouse_brush_as_json(const flurry_brush *brush);

#endif
