#include "io/gdal/library.h"

#include "base/system/library.h"
#include "io/raster.h"

bool rasters_are_built_in(void) {
    return true;
}

flurry_status gdal_begin(Gdal *gdal, flurry_error *error) {
    const void *functions = NULL;
    TRY(module_load("flurry_gdal", "flurry_gdal", &functions, error));
    *gdal = *(const Gdal *)functions;
    gdal->CPLPushErrorHandler(gdal->CPLQuietErrorHandler);
    gdal->CPLErrorReset();
    return FLURRY_OK;
}

void gdal_end(const Gdal *gdal) {
    gdal->CPLPopErrorHandler();
}
