/* Buildings' outlines with their heights, in GeoJSON, a Shapefile or a GeoPackage. GDAL reads them.
 */
#ifndef IO_MODEL_FOOTPRINTS_H
#define IO_MODEL_FOOTPRINTS_H

#include "io/model/model.h"

flurry_status footprints_read(const ModelRequest *request, Exclusions *exclusions, Model *model,
                              flurry_error *error);

#endif
