/* When one of a scene's `events` happens. */
#ifndef SCENE_TRIGGERS_H
#define SCENE_TRIGGERS_H

#include "scene/json/reader.h"
#include "scene/scene.h"

/* Refuses a rule that could never happen. All rules' actions must have been read. */
flurry_status trigger_check(Reader *reader, Scene *scene, json_t *object, Rule *rule);

#endif
