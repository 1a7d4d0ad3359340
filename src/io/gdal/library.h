/* GDAL, through a module that is loaded when it is first needed. It brings over a hundred libraries
 * with it, which would add a tenth of a second to every command. */
#ifndef IO_GDAL_LIBRARY_H
#define IO_GDAL_LIBRARY_H

#include "base/error.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

/* Only a header for C++ declares it. */
void RegisterOGRXLSX(void);

#define GDAL_FUNCTIONS(X)                 \
    X(CPLErrorReset)                      \
    X(CPLGetLastErrorMsg)                 \
    X(CPLGetLastErrorType)                \
    X(CPLPopErrorHandler)                 \
    X(CPLPushErrorHandler)                \
    X(CPLQuietErrorHandler)               \
    X(CPLResetExtension)                  \
    X(CPLSetThreadLocalConfigOption)      \
    X(CSLDestroy)                         \
    X(GDALAttributeReadAsString)          \
    X(GDALAttributeRelease)               \
    X(GDALClose)                          \
    X(GDALDatasetGetLayer)                \
    X(GDALDatasetGetLayerCount)           \
    X(GDALDatasetGetRootGroup)            \
    X(GDALDimensionGetName)               \
    X(GDALDimensionGetSize)               \
    X(GDALExtendedDataTypeCreate)         \
    X(GDALExtendedDataTypeGetClass)       \
    X(GDALExtendedDataTypeGetSize)        \
    X(GDALExtendedDataTypeRelease)        \
    X(GDALGetColorEntry)                  \
    X(GDALGetGeoTransform)                \
    X(GDALGetMaskBand)                    \
    X(GDALGetMetadataItem)                \
    X(GDALGetRasterBand)                  \
    X(GDALGetRasterColorInterpretation)   \
    X(GDALGetRasterColorTable)            \
    X(GDALGetRasterCount)                 \
    X(GDALGetRasterDataType)              \
    X(GDALGetRasterNoDataValue)           \
    X(GDALGetRasterOffset)                \
    X(GDALGetRasterScale)                 \
    X(GDALGetRasterUnitType)              \
    X(GDALGetRasterXSize)                 \
    X(GDALGetRasterYSize)                 \
    X(GDALGetSpatialRef)                  \
    X(GDALGroupGetMDArrayNames)           \
    X(GDALGroupOpenMDArray)               \
    X(GDALGroupRelease)                   \
    X(GDALMDArrayGetAttribute)            \
    X(GDALMDArrayGetDataType)             \
    X(GDALMDArrayGetDimensions)           \
    X(GDALMDArrayGetName)                 \
    X(GDALMDArrayGetNoDataValueAsDouble)  \
    X(GDALMDArrayGetOffset)               \
    X(GDALMDArrayGetScale)                \
    X(GDALMDArrayGetUnit)                 \
    X(GDALMDArrayRead)                    \
    X(GDALMDArrayRelease)                 \
    X(GDALOpenEx)                         \
    X(GDALRasterIO)                       \
    X(GDALReadBlock)                      \
    X(GDALRegister_AAIGrid)               \
    X(GDALRegister_EHdr)                  \
    X(GDALRegister_GRIB)                  \
    X(GDALRegister_GTiff)                 \
    X(GDALRegister_HFA)                   \
    X(GDALRegister_PNG)                   \
    X(GDALRegister_SRTMHGT)               \
    X(GDALRegister_USGSDEM)               \
    X(GDALRegister_XYZ)                   \
    X(GDALRegister_netCDF)                \
    X(GDALReleaseDimensions)              \
    X(GDALSetProjection)                  \
    X(OCTDestroyCoordinateTransformation) \
    X(OCTNewCoordinateTransformation)     \
    X(OCTTransform)                       \
    X(OGR_F_Destroy)                      \
    X(OGR_F_GetFID)                       \
    X(OGR_F_GetFieldAsString)             \
    X(OGR_F_GetFieldCount)                \
    X(OGR_L_GetName)                      \
    X(OGR_L_GetNextFeature)               \
    X(OSRDestroySpatialReference)         \
    X(OSRExportToWktEx)                   \
    X(OSRGetLinearUnits)                  \
    X(OSRGetName)                         \
    X(OSRImportFromEPSG)                  \
    X(OSRIsDerivedGeographic)             \
    X(OSRIsGeographic)                    \
    X(OSRNewSpatialReference)             \
    X(OSRSetAxisMappingStrategy)          \
    X(RegisterOGRXLSX)                    \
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

/* Refuses a path that GDAL would take for a server, an archive or memory. */
flurry_status gdal_check_local(const char *path, flurry_error *error);

#endif
