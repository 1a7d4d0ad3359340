/* All that a rank other than the first does. */
#ifndef PARALLEL_SERVE_H
#define PARALLEL_SERVE_H

#include "scene/scene.h"

/* Makes the calls that the first broadcasts, from the world's creation to its end. */
flurry_status serve_first_rank(const Scene *scene, const char *device, flurry_error *error);

#endif
