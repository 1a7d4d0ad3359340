/* The parameters that can change while a world runs. */
#ifndef SCENE_LIVE_H
#define SCENE_LIVE_H

#include "flurry/controls.h"
#include "scene/settings.h"

enum { MOST_LIVE_PARAMETERS = 48 };

typedef struct LiveParameter {
    char path[48];
    const struct Parameter *group;
    const struct Parameter *row;
} LiveParameter;

/* Those of the groups that are present. Returns their number. */
size_t live_list(const Settings *settings, LiveParameter list[MOST_LIVE_PARAMETERS]);

flurry_status live_find(const Settings *settings, const char *path, LiveParameter *parameter,
                        flurry_error *error);

/* A choice is its index, a boolean 0 or 1, and "auto" is NaN. */
double live_get(const Settings *settings, const LiveParameter *parameter);
flurry_status live_set(Settings *settings, const LiveParameter *parameter, double value,
                       flurry_error *error);

flurry_parameter_kind live_kind(const LiveParameter *parameter);

/* The value as a scene spells it. */
struct json_t *live_as_json(const Settings *settings, const LiveParameter *parameter);

#endif
