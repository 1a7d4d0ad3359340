#include "io/gdal/library.h"

#include "base/system/library.h"
#include "io/raster.h"

#include <string.h>

bool rasters_are_built_in(void) {
    return true;
}

/* A GeoJSON file can give its coordinate system as a link. */
static CPLHTTPResult *fetch_nothing(const char *url, CSLConstList options,
                                    GDALProgressFunc progress, void *progress_context,
                                    CPLHTTPFetchWriteFunc write, void *write_context,
                                    void *functions) {
    (void)url, (void)options, (void)progress, (void)progress_context, (void)write,
        (void)write_context;
    CPLHTTPResult *result = ((const Gdal *)functions)->VSICalloc(1, sizeof *result);
    if (result) {
        result->nStatus = 1;
    }
    return result;
}

flurry_status gdal_begin(Gdal *gdal, flurry_error *error) {
    const void *functions = NULL;
    TRY(module_load("flurry_gdal", "flurry_gdal", &functions, error));
    *gdal = *(const Gdal *)functions;
    gdal->CPLPushErrorHandler(gdal->CPLQuietErrorHandler);
    gdal->CPLErrorReset();
    gdal->CPLHTTPPushFetchCallback(fetch_nothing, (void *)functions);
    return FLURRY_OK;
}

void gdal_end(const Gdal *gdal) {
    gdal->CPLHTTPPopFetchCallback();
    gdal->CPLPopErrorHandler();
}

flurry_status gdal_check_local(const char *path, flurry_error *error) {
    return strncmp(path, "/vsi", 4) == 0 || strstr(path, "://")
               ? FAIL(error, FLURRY_BAD_INPUT,
                      "%s: only plain local files are opened; download or unpack it first", path)
               : FLURRY_OK;
}

Label gdal_lend(const Gdal *gdal, const void *address, const char *extension, const Text *bytes) {
    const Label name = label_format("/vsimem/%p.%s", address, extension);
    if (bytes->length > 0) {
        gdal->VSIFCloseL(
            gdal->VSIFileFromMemBuffer(name.text, (GByte *)bytes->data, bytes->length, FALSE));
    }
    return name;
}
