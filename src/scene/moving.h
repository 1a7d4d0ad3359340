/* The rules that join the keys of moving entities. */
#ifndef SCENE_MOVING_H
#define SCENE_MOVING_H

#include "scene/json/reader.h"
#include "scene/settings.h"

/* For an entity that has been placed, with the reader at it. */
flurry_status moving_check(Reader *reader, const Entity *entity);

#endif
