/* What each model's file, and the terrain's, was taken to mean: its unit, its up, its north and its
 * map, and who said so. */
#ifndef RESULTS_MODEL_CHECK_H
#define RESULTS_MODEL_CHECK_H

#include "results/formatting.h"
#include "site/site.h"

/* Of one of the site's entities: lines to go under its own, and an object. Nothing without a model.
 */
void model_check_text(Text *report, const Site *site, size_t index);
json_t *model_check_json(const Site *site, size_t index);

void terrain_check_text(Text *report, const Terrain *terrain);
json_t *terrain_check_json(const Terrain *terrain);

#endif
