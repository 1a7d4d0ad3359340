#include "io/gdal/netcdf_heights.h"

#include "base/array.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

/* By a variable's name, or by CF's standard name in its description. */
static bool names_heights(const char *name, const char *description) {
    static const char *const names[] = {"z",    "dem",   "dtm",       "dsm",    "elev",
                                        "topo", "hgt",   "elevation", "height", "altitude",
                                        "orog", "hsurf", "orography", "band1",  "topography"};
    bool found = strstr(description, "surface_altitude") || strstr(description, "height_above_");
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        found = found || string_equal_any_case(name, names[index]);
    }
    return found;
}

static const char *item_of(const Gdal *gdal, GDALDatasetH dataset, int number, const char *part) {
    return gdal->CSLFetchNameValue(gdal->GDALGetMetadata(dataset, "SUBDATASETS"),
                                   label_format("SUBDATASET_%d_%s", number, part).text);
}

static flurry_status open_variable(const Gdal *gdal, const char *wanted, GDALDatasetH *dataset,
                                   flurry_error *error) {
    Text names = {0};
    const char *chosen = NULL;
    int count = 0;
    const char *item;
    for (int number = 1; (item = item_of(gdal, *dataset, number, "NAME")); number++) {
        const char *name = strrchr(item, ':') ? strrchr(item, ':') + 1 : item;
        const char *description = item_of(gdal, *dataset, number, "DESC");
        text_append(&names, "%s%s", number > 1 ? ", " : "", name);
        if (wanted ? string_equal(name, wanted)
                   : names_heights(path_name(name), description ? description : "")) {
            chosen = item;
            count++;
        }
    }
    GDALDatasetH variable =
        count == 1
            ? gdal->GDALOpenEx(chosen, GDAL_OF_RASTER, (const char *[]){"netCDF", NULL}, NULL, NULL)
            : NULL;
    if (variable) {
        gdal->GDALClose(*dataset);
        *dataset = variable;
    } else {
        error_set(error, "terrain.variable must name the grid of heights; it has %s",
                  names.length ? names.data : "no grid");
    }
    text_free(&names);
    return variable ? FLURRY_OK : FLURRY_BAD_INPUT;
}

/* The classic format reads what is missing from a file as zeroes. */
static bool is_cut_short(const Gdal *gdal, const char *path, GDALDatasetH dataset) {
    char start[4];
    file_peek(path, start, sizeof start);
    const GDALDataType type = gdal->GDALGetRasterDataType(gdal->GDALGetRasterBand(dataset, 1));
    return string_equal(start, "CDF") &&
           (double)file_stamp(path).bytes < (double)gdal->GDALGetRasterXSize(dataset) *
                                                gdal->GDALGetRasterYSize(dataset) *
                                                gdal->GDALGetDataTypeSizeBytes(type);
}

flurry_status netcdf_open_heights(const Gdal *gdal, const char *path, const char *wanted,
                                  GDALDatasetH *dataset, flurry_error *error) {
    if (gdal->GDALGetRasterCount(*dataset) == 0) {
        TRY(open_variable(gdal, wanted, dataset, error));
    }
    return gdal->GDALGetRasterCount(*dataset) > 0 && is_cut_short(gdal, path, *dataset)
               ? FAIL(error, FLURRY_BAD_INPUT,
                      "the file is cut short: it has fewer bytes than heights")
               : FLURRY_OK;
}

bool netcdf_is_in_degrees(const Gdal *gdal, GDALDatasetH dataset) {
    for (char **item = gdal->GDALGetMetadata(dataset, NULL); item && *item; item++) {
        if (string_contains_any_case(*item, "#units=degree") &&
            (string_contains_any_case(*item, "east") || string_contains_any_case(*item, "_e"))) {
            return true;
        }
    }
    return false;
}
