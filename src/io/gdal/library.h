/* GDAL, through a module that is loaded when it is first needed. It brings over a hundred libraries
 * with it, which would add a tenth of a second to every command. */
#ifndef IO_GDAL_LIBRARY_H
#define IO_GDAL_LIBRARY_H

#include "base/error.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#define GDAL_FUNCTIONS(X)                 \
    X(CPLErrorReset)                      \
    X(CPLGetLastErrorMsg)                 \
    X(CPLGetLastErrorType)                \
    X(CPLPopErrorHandler)                 \
    X(CPLPushErrorHandler)                \
    X(CPLQuietErrorHandler)               \
    X(CPLResetExtension)                  \
    X(GDALClose)                          \
    X(GDALGetColorEntry)                  \
    X(GDALGetGeoTransform)                \
    X(GDALGetMaskBand)                    \
    X(GDALGetRasterBand)                  \
    X(GDALGetRasterColorInterpretation)   \
    X(GDALGetRasterColorTable)            \
    X(GDALGetRasterCount)                 \
    X(GDALGetRasterDataType)              \
    X(GDALGetRasterOffset)                \
    X(GDALGetRasterScale)                 \
    X(GDALGetRasterUnitType)              \
    X(GDALGetRasterXSize)                 \
    X(GDALGetRasterYSize)                 \
    X(GDALGetSpatialRef)                  \
    X(GDALOpenEx)                         \
    X(GDALRasterIO)                       \
    X(GDALRegister_AAIGrid)               \
    X(GDALRegister_EHdr)                  \
    X(GDALRegister_GTiff)                 \
    X(GDALRegister_HFA)                   \
    X(GDALRegister_PNG)                   \
    X(GDALRegister_SRTMHGT)               \
    X(GDALRegister_USGSDEM)               \
    X(GDALRegister_XYZ)                   \
    X(GDALSetProjection)                  \
    X(OCTDestroyCoordinateTransformation) \
    X(OCTNewCoordinateTransformation)     \
    X(OCTTransform)                       \
    X(OSRDestroySpatialReference)         \
    X(OSRExportToWktEx)                   \
    X(OSRGetLinearUnits)                  \
    X(OSRGetName)                         \
    X(OSRImportFromEPSG)                  \
    X(OSRIsGeographic)                    \
    X(OSRNewSpatialReference)             \
    X(OSRSetAxisMappingStrategy)          \
    X(VSIFCloseL)                         \
    X(VSIFileFromMemBuffer)               \
    X(VSIFree)                            \
    X(VSIUnlink)

typedef struct Gdal {
#define DECLARE(name) __typeof__(name) *(name);
    GDAL_FUNCTIONS(DECLARE)
#undef DECLARE
} Gdal;

extern const Gdal flurry_gdal; /* in module.c */

/* GDAL prints nothing on this thread between these two. After a failure there is nothing to end. */
flurry_status gdal_begin(Gdal *gdal, flurry_error *error);
void gdal_end(const Gdal *gdal);

#endif
