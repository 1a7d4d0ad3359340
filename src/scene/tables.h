/* Every key of a scene. */
#ifndef SCENE_TABLES_H
#define SCENE_TABLES_H

#include "scene/parameter.h"

enum { SCENE_FORMAT_VERSION = 1 };

extern const Parameter scene_parameters[];  /* fills Settings */
extern const Parameter domain_parameters[]; /* fills DomainSettings */
extern const Parameter wind_parameters[];   /* fills WindSettings */
extern const Parameter snow_parameters[];   /* fills SnowSettings */
extern const Parameter entity_parameters[]; /* fills Entity */
extern const Parameter brush_parameters[];  /* fills BrushSettings */

#endif
