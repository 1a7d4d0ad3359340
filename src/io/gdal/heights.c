#include "base/array.h"
#include "base/file.h"
#include "base/limits.h"
#include "io/gdal/systems.h"
#include "io/text_raster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* None of these can name another file or a server, as VRT, WMS and their like can. */
static const char *const drivers[] = {"GTiff", "AAIGrid", "PNG",     "EHdr", "HFA",
                                      "XYZ",   "SRTMHGT", "USGSDEM", NULL};

static void register_drivers(const Gdal *gdal) {
    gdal->GDALRegister_GTiff();
    gdal->GDALRegister_AAIGrid();
    gdal->GDALRegister_PNG();
    gdal->GDALRegister_HFA();
    gdal->GDALRegister_SRTMHGT();
    gdal->GDALRegister_USGSDEM();
    gdal->GDALRegister_EHdr();
    gdal->GDALRegister_XYZ();
}

static flurry_status read_band(const Gdal *gdal, GDALRasterBandH band, const HeightMap *map,
                               GDALDataType type, void *values, flurry_error *error) {
    if (!values) {
        return FAIL_MEMORY(error);
    }
    return gdal->GDALRasterIO(band, GF_Read, 0, 0, map->columns, map->rows, values, map->columns,
                              map->rows, type, 0, 0) == CE_None
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "the file is cut short or damaged: %s",
                      gdal->CPLGetLastErrorMsg());
}

/* A height map may have been saved as RGB or with a palette, but all its pixels are grey. */
static flurry_status keep_grey(const Gdal *gdal, GDALDatasetH dataset, HeightMap *map,
                               flurry_error *error) {
    const size_t count = (size_t)map->columns * map->rows;
    GDALColorTableH palette = gdal->GDALGetRasterColorTable(gdal->GDALGetRasterBand(dataset, 1));
    bool is_grey = true;
    for (size_t index = 0; palette && is_grey && index < count; index++) {
        const GDALColorEntry *colour =
            gdal->GDALGetColorEntry(palette, (int)clamp(map->heights[index], 0, INT16_MAX));
        is_grey = colour && colour->c1 == colour->c2 && colour->c1 == colour->c3;
        map->heights[index] = is_grey ? colour->c1 : 0;
    }
    for (int number = 2; is_grey && number <= gdal->GDALGetRasterCount(dataset); number++) {
        GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, number);
        const GDALColorInterp meaning = gdal->GDALGetRasterColorInterpretation(band);
        if (meaning == GCI_GreenBand || meaning == GCI_BlueBand) {
            float *other = array_new(count, sizeof *other);
            const flurry_status status = read_band(gdal, band, map, GDT_Float32, other, error);
            is_grey = !status && memcmp(other, map->heights, count * sizeof *other) == 0;
            free(other);
            TRY(status);
        }
    }
    return is_grey ? FLURRY_OK
                   : FAIL(error, FLURRY_BAD_INPUT,
                          "this is a picture in colour, not heights; a height map is grey");
}

/* The mask stands for a no-data value and for transparency alike. */
static flurry_status decode(const Gdal *gdal, GDALRasterBandH band, HeightMap *map,
                            flurry_error *error) {
    const size_t count = (size_t)map->columns * map->rows;
    const double scale = gdal->GDALGetRasterScale(band, NULL);
    const double offset = gdal->GDALGetRasterOffset(band, NULL);
    GByte *valid = array_new(count, 1);
    const flurry_status status =
        read_band(gdal, gdal->GDALGetMaskBand(band), map, GDT_Byte, valid, error);
    for (size_t index = 0; !status && index < count; index++) {
        const float height = (float)(offset + scale * map->heights[index]);
        map->heights[index] = valid[index] && isfinite(height) ? height : NAN;
    }
    free(valid);
    return status;
}

static double unit_named(const char *name) {
    if (string_contains_any_case(name, "ft") || string_contains_any_case(name, "foot") ||
        string_contains_any_case(name, "feet")) {
        return string_contains_any_case(name, "us") ? 1200.0 / 3937 : 0.3048;
    }
    if (string_equal_any_case(name, "cm") || string_contains_any_case(name, "centimet")) {
        return 0.01;
    }
    if (string_equal_any_case(name, "mm") || string_contains_any_case(name, "millimet")) {
        return 0.001;
    }
    return string_equal_any_case(name, "m") || string_contains_any_case(name, "met") ? 1 : 0;
}

static flurry_status place(const Gdal *gdal, GDALDatasetH dataset, HeightMap *map,
                           flurry_error *error) {
    double terms[6];
    map->map_unit = 1;
    if (gdal->GDALGetGeoTransform(dataset, terms) != CE_None) {
        map->to_map = transform_from_pose(vec3(0, map->rows, 0), vec3(0, 0, 0), vec3(1, -1, 1));
        return FLURRY_OK;
    }
    map->kind = MAP_METRES;
    map->to_map =
        (Transform){{vec3(terms[1], terms[4], 0), vec3(terms[2], terms[5], 0), vec3(0, 0, 1)},
                    vec3(terms[0], terms[3], 0)};
    if (!isnormal(terms[1] * terms[5] - terms[2] * terms[4]) || !isfinite(terms[0] + terms[3])) {
        return FAIL(error, FLURRY_BAD_INPUT, "its pixels have no size, or no place");
    }
    OGRSpatialReferenceH system = gdal->GDALGetSpatialRef(dataset);
    return system ? gdal_describe_system(gdal, system, map, error) : FLURRY_OK;
}

static flurry_status read_dataset(const Gdal *gdal, GDALDatasetH dataset, HeightMap *map,
                                  flurry_error *error) {
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, 1);
    map->columns = gdal->GDALGetRasterXSize(dataset);
    map->rows = gdal->GDALGetRasterYSize(dataset);
    if (!band || map->columns < 2 || map->rows < 2) {
        return FAIL(error, FLURRY_BAD_INPUT, "a terrain needs at least 2 x 2 heights");
    }
    if ((double)map->columns * map->rows > MOST_RASTER_PIXELS) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%d x %d heights, but a terrain may have at most %d; cut the site out with "
                    "gdal_translate -projwin",
                    map->columns, map->rows, MOST_RASTER_PIXELS);
    }
    map->heights = array_new((size_t)map->columns * map->rows, sizeof *map->heights);
    TRY(read_band(gdal, band, map, GDT_Float32, map->heights, error));
    TRY(keep_grey(gdal, dataset, map, error));
    TRY(decode(gdal, band, map, error));
    const GDALDataType type = gdal->GDALGetRasterDataType(band);
    map->white = type == GDT_Byte ? UINT8_MAX : type == GDT_UInt16 ? UINT16_MAX : 0;
    map->height_unit = unit_named(gdal->GDALGetRasterUnitType(band));
    return place(gdal, dataset, map, error);
}

static flurry_status read_named(const Gdal *gdal, const char *name, const char *const *options,
                                HeightMap *map, flurry_error *error) {
    GDALDatasetH dataset = gdal->GDALOpenEx(name, GDAL_OF_RASTER, drivers, options, NULL);
    if (dataset) {
        const flurry_status status = read_dataset(gdal, dataset, map, error);
        gdal->GDALClose(dataset);
        return status;
    }
    const char *cause = gdal->CPLGetLastErrorMsg();
    return *cause
               ? FAIL(error, FLURRY_BAD_INPUT, "the file is cut short or damaged: %s", cause)
               : FAIL(
                     error, FLURRY_BAD_INPUT,
                     "is not a raster of heights: GeoTIFF, ESRI ASCII, PNG, BIL, IMG, XYZ, HGT and "
                     "USGS DEM are, and gdal_translate turns others into GeoTIFF");
}

/* Shows GDAL the bytes as a file, under a name that their address makes unique. */
static Label lend(const Gdal *gdal, const void *address, const char *extension, const Text *bytes) {
    Label name;
    snprintf(name.text, sizeof name.text, "/vsimem/%p.%s", address, extension);
    if (bytes->length > 0) {
        gdal->VSIFCloseL(
            gdal->VSIFileFromMemBuffer(name.text, (GByte *)bytes->data, bytes->length, FALSE));
    }
    return name;
}

static flurry_status read_mended(const Gdal *gdal, const char *path, const Text *grid,
                                 HeightMap *map, flurry_error *error) {
    Text system = {0};
    file_read(gdal->CPLResetExtension(path, "prj"), MOST_TEXT_BYTES, &system, NULL);
    const Label system_name = lend(gdal, grid, "prj", &system);
    const Label name = lend(gdal, grid, "asc", grid);
    const flurry_status status =
        read_named(gdal, name.text, (const char *const[]){"DATATYPE=Float32", NULL}, map, error);
    gdal->VSIUnlink(name.text);
    gdal->VSIUnlink(system_name.text);
    text_free(&system);
    return status;
}

static flurry_status read_raster(const char *path, const Text *mended, HeightMap *map,
                                 flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    register_drivers(&gdal);
    const flurry_status status = mended->length ? read_mended(&gdal, path, mended, map, error)
                                                : read_named(&gdal, path, NULL, map, error);
    if (status) {
        error_prefix(error, "%s", path);
    }
    gdal_end(&gdal);
    return status;
}

flurry_status height_map_read(const char *path, HeightMap *map, flurry_error *error) {
    *map = (HeightMap){0};
    TRY(gdal_check_local(path, error));
    TRY(file_check_readable(path, error));
    Text mended = {0};
    flurry_status status = text_raster_mend(path, &mended, error);
    status = status ? status : read_raster(path, &mended, map, error);
    text_free(&mended);
    return status;
}
