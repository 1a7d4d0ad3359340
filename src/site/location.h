/* Where on the Earth a site is, for the weather of a grid. */
#ifndef SITE_LOCATION_H
#define SITE_LOCATION_H

#include "scene/scene.h"

/* As weather_attach. If the file has several points and the scene names no place, the site is made
 * to find the middle of its domain on its map. */
flurry_status site_attach_weather(Scene *scene, flurry_error *error);

#endif
