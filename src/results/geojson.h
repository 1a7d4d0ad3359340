/* outlines.geojson: where a run's zones, fences and probes are. */
#ifndef RESULTS_GEOJSON_H
#define RESULTS_GEOJSON_H

#include "io/geotiff.h"
#include "results/marks.h"
#include "scene/json/json_text.h"
#include "scene/scene.h"

/* In world coordinates. NULL without memory. */
json_t *geojson_of_entities(EntityList entities, const char *coordinate_system);

/* Takes what it understands. The names stay the document's. False without memory. */
bool geojson_read_marks(const json_t *document, const Footprint *footprint, Marks *marks);

#endif
