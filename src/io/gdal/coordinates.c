#include "io/series/coordinates.h"

#include "io/gdal/library.h"

flurry_status coordinates_find(const char *system, Vec3 point, Coordinates *place,
                               flurry_error *error) {
    const int wgs84 = 4326;
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    OGRSpatialReferenceH from = gdal.OSRNewSpatialReference(system);
    OGRSpatialReferenceH to = gdal.OSRNewSpatialReference(NULL);
    OGRCoordinateTransformationH way = NULL;
    if (from && gdal.OSRImportFromEPSG(to, wgs84) == OGRERR_NONE) {
        gdal.OSRSetAxisMappingStrategy(from, OAMS_TRADITIONAL_GIS_ORDER);
        gdal.OSRSetAxisMappingStrategy(to, OAMS_TRADITIONAL_GIS_ORDER);
        way = gdal.OCTNewCoordinateTransformation(from, to);
    }
    *place = way && gdal.OCTTransform(way, 1, &point.x, &point.y, NULL)
                 ? (Coordinates){point.y, point.x}
                 : (Coordinates){NAN, NAN};
    gdal.OCTDestroyCoordinateTransformation(way);
    gdal.OSRDestroySpatialReference(from);
    gdal.OSRDestroySpatialReference(to);
    gdal_end(&gdal);
    return FLURRY_OK;
}
