/* What `flurry check` says of a scene's weather. */
#ifndef RESULTS_WEATHER_CHECK_H
#define RESULTS_WEATHER_CHECK_H

#include "scene/scene.h"

#include <jansson.h>

/* NULL for a scene without any. */
json_t *weather_as_json(const Scene *scene);

/* Lines on the file, the wind and the snow. The scene must have weather. */
void weather_describe(Text *report, const Scene *scene);

#endif
