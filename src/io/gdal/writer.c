#include "base/text.h"
#include "io/gdal/library.h"
#include "io/raster.h"

#include <stdlib.h>

flurry_status raster_set_coordinate_system(const char *path, const char *wkt, flurry_error *error) {
    /* GDAL would take a path that starts with /vsi, or with a driver's name, for something else. */
    char *local = string_format(path[0] == '/' ? "/.%s" : "./%s", path);
    Gdal gdal;
    flurry_status status = local ? gdal_begin(&gdal, error) : FAIL_MEMORY(error);
    if (!status) {
        gdal.GDALRegister_GTiff();
        GDALDatasetH dataset = gdal.GDALOpenEx(local, GDAL_OF_RASTER | GDAL_OF_UPDATE,
                                               (const char *[]){"GTiff", NULL}, NULL, NULL);
        if (dataset) {
            gdal.GDALSetProjection(dataset, wkt);
            gdal.GDALClose(dataset);
        }
        if (!dataset || gdal.CPLGetLastErrorType() >= CE_Failure) {
            status = FAIL(error, FLURRY_WRITE_FAILED, "%s: cannot be given its coordinates: %s",
                          path, gdal.CPLGetLastErrorMsg());
        }
        gdal_end(&gdal);
    }
    free(local);
    return status;
}
