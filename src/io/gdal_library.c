#include "io/gdal_library.h"

#include "base/system/library.h"
#include "io/raster.h"

bool rasters_are_built_in(void) {
    return true;
}

flurry_status gdal_begin(Gdal *gdal, flurry_error *error) {
#define SYMBOL(name) {#name, &gdal->name},
    const LibrarySymbol symbols[] = {GDAL_FUNCTIONS(SYMBOL){NULL, NULL}};
#undef SYMBOL
    TRY(library_load(GDAL_SONAME, symbols, error));
    gdal->CPLPushErrorHandler(gdal->CPLQuietErrorHandler);
    gdal->CPLErrorReset();
    return FLURRY_OK;
}

void gdal_end(const Gdal *gdal) {
    gdal->CPLPopErrorHandler();
}
