/* The other files that a scene draws on: the scene it extends, and its prototypes. */
#ifndef SCENE_SOURCES_H
#define SCENE_SOURCES_H

#include "flurry/status.h"

#include <jansson.h>

/* Replaces `*root`, the document of the file `source`, with one that needs no other. */
flurry_status sources_gather(const char *source, json_t **root, flurry_error *error);

#endif
