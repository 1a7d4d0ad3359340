/* What one of a scene's `events` does, as commands. */
#ifndef SCENE_ACTIONS_H
#define SCENE_ACTIONS_H

#include "scene/json/reader.h"
#include "scene/scene.h"

/* Adds the commands of a rule whose plain keys have been read. */
flurry_status actions_read(Reader *reader, Scene *scene, json_t *object, Rule *rule);

/* Once all have been read: whatever it removes can be there. */
flurry_status actions_check(Reader *reader, Scene *scene, json_t *object, Rule *rule);

/* These refuse a name that neither the scene nor its events give to any such thing. */
flurry_status check_feature_name(const Reader *reader, const Scene *scene, const char *name);
flurry_status check_entity_name(const Reader *reader, const Scene *scene, const char *name);

#endif
