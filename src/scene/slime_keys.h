/* What the table of the slime's keys cannot say. */
#ifndef SCENE_SLIME_KEYS_H
#define SCENE_SLIME_KEYS_H

#include "scene/json/reader.h"
#include "scene/settings.h"

/* After the rest of the scene has been read: reads the species, and fills in what depends on them.
 */
flurry_status slime_keys_finish(Reader *reader, json_t *scene, SlimeSettings *slime);

/* Adds what follows from a live change: a respawn, and with it perhaps other species. */
void slime_keys_follow(const SlimeSettings *before, SlimeSettings *after);

#endif
