#include "io/gdal/library.h"

#include "base/system/library.h"
#include "io/raster.h"

#include <string.h>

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

flurry_status gdal_check_local(const char *path, flurry_error *error) {
    if (strncmp(path, "/vsi", 4) == 0 || strstr(path, "://")) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: only plain local files are opened; download or unpack it first", path);
    }
    return FLURRY_OK;
}
