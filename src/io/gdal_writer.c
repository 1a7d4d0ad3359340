#include "base/file.h"
#include "io/gdal_library.h"
#include "io/raster.h"

#include <stdio.h>

static bool fill(const Gdal *gdal, GDALDatasetH dataset, const Raster *raster, const char *unit,
                 const char *description) {
    const Transform *to_map = &raster->to_map;
    double placement[] = {to_map->offset.x, to_map->columns[0].x, to_map->columns[1].x,
                          to_map->offset.y, to_map->columns[0].y, to_map->columns[1].y};
    gdal->GDALSetGeoTransform(dataset, placement);
    if (raster->coordinate_system) {
        gdal->GDALSetProjection(dataset, raster->coordinate_system);
    }
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, 1);
    gdal->GDALSetRasterNoDataValue(band, NAN);
    gdal->GDALSetRasterUnitType(band, unit);
    gdal->GDALSetDescription(band, description);
    return gdal->GDALRasterIO(band, GF_Write, 0, 0, raster->columns, raster->rows, raster->values,
                              raster->columns, raster->rows, GDT_Float32, 0, 0) == CE_None;
}

/* GDAL makes the file in memory, so that it reaches the disk as every other does. */
flurry_status raster_write(const char *path, const Raster *raster, const char *unit,
                           const char *description, flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    gdal.GDALRegister_GTiff();
    Label name;
    snprintf(name.text, sizeof name.text, "/vsimem/flurry-%p.tif", (void *)&gdal);
    char *options[] = {"COMPRESS=DEFLATE", "PREDICTOR=3", NULL};
    GDALDatasetH dataset = gdal.GDALCreate(gdal.GDALGetDriverByName("GTiff"), name.text,
                                           raster->columns, raster->rows, 1, GDT_Float32, options);
    const bool filled = dataset && fill(&gdal, dataset, raster, unit, description);
    if (dataset) {
        gdal.GDALClose(dataset);
    }
    vsi_l_offset length = 0;
    GByte *bytes = gdal.VSIGetMemFileBuffer(name.text, &length, TRUE);
    const flurry_status status =
        filled && bytes && gdal.CPLGetLastErrorType() < CE_Failure
            ? file_write(path, &(Text){.data = (char *)bytes, .length = length}, error)
            : FAIL(error, FLURRY_WRITE_FAILED, "%s: cannot be written: %s", path,
                   gdal.CPLGetLastErrorMsg());
    gdal.VSIFree(bytes);
    gdal_end(&gdal);
    return status;
}
