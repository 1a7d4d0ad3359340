#include "base/array.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/system/forked_call.h"
#include "io/gdal/netcdf_heights.h"
#include "io/gdal/systems.h"
#include "io/gdal/tin.h"
#include "io/length_units.h"
#include "io/text_raster.h"

#include <stdlib.h>
#include <string.h>

/* None of these can name another file or a server, as VRT, WMS and their like can. */
static const char *const drivers[] = {"GTiff",  "AAIGrid", "PNG",     "EHdr", "HFA",
                                      "netCDF", "SRTMHGT", "USGSDEM", NULL};

static const char degrees[] = "EPSG:4326";

enum { PEEKED_BYTES = 8192 };

static void register_drivers(const Gdal *gdal) {
    gdal->GDALRegister_GTiff();
    gdal->GDALRegister_AAIGrid();
    gdal->GDALRegister_PNG();
    gdal->GDALRegister_HFA();
    gdal->GDALRegister_SRTMHGT();
    gdal->GDALRegister_USGSDEM();
    gdal->GDALRegister_EHdr();
    gdal->GDALRegister_netCDF();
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
    if (!system && netcdf_is_in_degrees(gdal, dataset)) {
        return gdal_describe_named(gdal, degrees, map, error);
    }
    return system ? gdal_describe_system(gdal, system, map, error) : FLURRY_OK;
}

static flurry_status read_dataset(const Gdal *gdal, GDALDatasetH dataset, HeightMap *map,
                                  flurry_error *error) {
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset, 1);
    map->columns = gdal->GDALGetRasterXSize(dataset);
    map->rows = gdal->GDALGetRasterYSize(dataset);
    TRY(height_map_check_size(band ? map->columns : 0, map->rows, error));
    map->heights = array_new((size_t)map->columns * map->rows, sizeof *map->heights);
    TRY(read_band(gdal, band, map, GDT_Float32, map->heights, error));
    TRY(keep_grey(gdal, dataset, map, error));
    TRY(decode(gdal, band, map, error));
    const GDALDataType type = gdal->GDALGetRasterDataType(band);
    map->white = type == GDT_Byte ? UINT8_MAX : type == GDT_UInt16 ? UINT16_MAX : 0;
    map->height_unit = length_unit_named(gdal->GDALGetRasterUnitType(band));
    return place(gdal, dataset, map, error);
}

/* NetCDF holds much else in the same shape. */
static flurry_status check_length(const Gdal *gdal, GDALDatasetH dataset, flurry_error *error) {
    const char *unit = gdal->GDALGetRasterUnitType(gdal->GDALGetRasterBand(dataset, 1));
    return !unit || !*unit || length_unit_named(unit) > 0
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "its values are in \"%.40s\", which is no height; terrain.variable names the "
                      "heights, and is taken at its word",
                      unit);
}

static flurry_status read_named(const Gdal *gdal, const HeightSource *source, const char *name,
                                const char *const *options, HeightMap *map, flurry_error *error) {
    GDALDatasetH dataset = gdal->GDALOpenEx(name, GDAL_OF_RASTER, drivers, options, NULL);
    if (dataset) {
        flurry_status status = FLURRY_OK;
        if (string_equal(gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(dataset)),
                         "netCDF")) {
            status = netcdf_open_heights(gdal, name, source->variable, &dataset, error);
            status = status || source->variable ? status : check_length(gdal, dataset, error);
        }
        status = status ? status : read_dataset(gdal, dataset, map, error);
        gdal->GDALClose(dataset);
        return status;
    }
    const char *cause = gdal->CPLGetLastErrorMsg();
    return *cause ? FAIL(error, FLURRY_BAD_INPUT, "the file is cut short or damaged: %s", cause)
                  : FAIL(error, FLURRY_BAD_INPUT,
                         "is not a raster of heights: GeoTIFF, ESRI ASCII, NetCDF, PNG, BIL, IMG, "
                         "HGT, USGS DEM and lists of x, y and z are, and gdal_translate turns "
                         "others into GeoTIFF");
}

/* ArcInfo's own form of it has a line "Zunits FEET". */
static double unit_in_projection(char **lines) {
    for (; lines && *lines; lines++) {
        if (string_equal_any_case(label_format("%.6s", *lines).text, "zunits")) {
            return length_unit_named(*lines + strlen("zunits"));
        }
    }
    return 0;
}

/* The .prj beside a file, whose heights' unit GDAL's drivers pass over. */
static flurry_status read_projection(const Gdal *gdal, const char *path, HeightMap *map,
                                     flurry_error *error) {
    Text text = {0};
    for (int upper = 0; upper < 2 && text.length == 0; upper++) {
        file_read_text(gdal->CPLResetExtension(path, upper ? "PRJ" : "prj"), MOST_PROJECTION_BYTES,
                       &text, NULL);
    }
    char **lines = gdal->CSLTokenizeString2(text_string(&text), "\r\n", 0);
    OGRSpatialReferenceH system = gdal->OSRNewSpatialReference(NULL);
    flurry_status status = FLURRY_OK;
    map->height_unit = map->height_unit > 0 ? map->height_unit : unit_in_projection(lines);
    if (map->kind != MAP_NONE && lines && *lines &&
        gdal->OSRImportFromESRI(system, lines) == OGRERR_NONE &&
        (!map->coordinate_system || gdal->OSRIsCompound(system))) {
        status = gdal_describe_system(gdal, system, map, error);
    }
    gdal->OSRDestroySpatialReference(system);
    gdal->CSLDestroy(lines);
    text_free(&text);
    return status;
}

/* What a file of text holds: a grid as GDAL is to get it, or points. */
typedef struct Listed {
    Text grid;
    Survey survey;
} Listed;

static flurry_status read_heights(const Gdal *gdal, const HeightSource *source,
                                  const Listed *listed, HeightMap *map, flurry_error *error) {
    if (listed->survey.points) {
        TRY(survey_to_lattice(&listed->survey, map, error));
        return map->heights ? FLURRY_OK : tin_rasterise(gdal, &listed->survey, map, error);
    }
    register_drivers(gdal);
    if (listed->grid.length == 0) {
        return read_named(gdal, source, source->path, NULL, map, error);
    }
    const Label name = gdal_lend(gdal, listed, "asc", &listed->grid);
    const flurry_status status = read_named(
        gdal, source, name.text, (const char *const[]){"DATATYPE=Float32", NULL}, map, error);
    gdal->VSIUnlink(name.text);
    return status;
}

static flurry_status read_placed(const HeightSource *source, const Listed *listed, HeightMap *map,
                                 flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    flurry_status status = read_heights(&gdal, source, listed, map, error);
    status = status ? status : read_projection(&gdal, source->path, map, error);
    if (listed->survey.height_unit > 0) {
        map->height_unit = listed->survey.height_unit;
    }
    const char *stated = !map->coordinate_system && listed->survey.is_in_degrees ? degrees : NULL;
    stated = source->coordinate_system ? source->coordinate_system : stated;
    if (!status && stated && map->kind != MAP_NONE) {
        status = gdal_describe_named(&gdal, stated, map, error);
    } else if (!map->coordinate_system && listed->survey.plan_unit > 0) {
        const double unit = map->map_unit = listed->survey.plan_unit;
        const Transform to_metres =
            transform_from_pose(vec3(0, 0, 0), vec3(0, 0, 0), vec3(unit, unit, 1));
        map->to_map = transform_compose(&to_metres, &map->to_map);
    }
    gdal_end(&gdal);
    return status;
}

typedef struct Job {
    const HeightSource *source;
    HeightMap map; /* whose pointers mean nothing to the process that asked */
} Job;

/* The output is the heights, and then the system and its name, each with its zero. */
static flurry_status read_as_job(void *state, Text *output, flurry_error *error) {
    Job *job = state;
    const HeightMap *map = &job->map;
    TRY(read_placed(job->source, &(Listed){0}, &job->map, error));
    text_append_bytes(output, map->heights, sizeof *map->heights * map->columns * map->rows);
    if (map->coordinate_system) {
        text_append(output, "%s%c%s", map->coordinate_system, '\0', map->system_name);
    }
    return FLURRY_OK;
}

/* A damaged NetCDF file can crash HDF5. */
static flurry_status read_apart(const HeightSource *source, HeightMap *map, flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    gdal_end(&gdal);
    Job job = {source, {0}};
    Text output = {0};
    const flurry_status status =
        forked_call(read_as_job, &job, sizeof job, LONGEST_TERRAIN_READING, &output, error);
    if (status) {
        text_free(&output);
        return status;
    }
    *map = job.map;
    map->heights = (float *)output.data;
    if (map->coordinate_system) {
        const char *system = output.data + sizeof *map->heights * map->columns * map->rows;
        map->coordinate_system = string_format("%s", system);
        map->system_name = string_format("%s", system + strlen(system) + 1);
        TRY(map->coordinate_system && map->system_name ? FLURRY_OK : FAIL_MEMORY(error));
    }
    return FLURRY_OK;
}

static flurry_status read_listed(const HeightSource *source, Listed *listed, flurry_error *error) {
    char peeked[PEEKED_BYTES];
    file_peek(source->path, peeked, sizeof peeked);
    const bool is_marked = strchr("\xEF\xFF\xFE", *peeked) && *peeked;
    if (!is_marked && !text_raster_is_grid(peeked) &&
        (!survey_is_listed(peeked) || string_equal_any_case(path_extension(source->path), "dem"))) {
        return FLURRY_OK;
    }
    Text file = {0};
    flurry_status status = is_marked ? file_read_text(source->path, MOST_DATA_BYTES, &file, NULL)
                                     : file_read(source->path, MOST_DATA_BYTES, &file, error);
    const char *text = text_string(&file);
    if (is_marked && status) {
        status = FLURRY_OK; /* heights in binary can start so */
    } else if (!status && text_raster_is_grid(text)) {
        status = text_raster_mend(source->path, text, &listed->grid, error);
    } else if (!status && survey_is_listed(text)) {
        status = survey_parse(source->path, text, source->columns, &listed->survey, error);
    }
    for (size_t index = 0; index < listed->survey.count; index++) {
        double *height = &listed->survey.points[index].z;
        *height = *height == source->no_data ? NAN : *height;
    }
    text_free(&file);
    return status;
}

flurry_status height_map_read(const HeightSource *source, HeightMap *map, flurry_error *error) {
    *map = (HeightMap){0};
    TRY(gdal_check_local(source->path, error));
    TRY(file_check_readable(source->path, error));
    char start[5];
    file_peek(source->path, start, sizeof start);
    const bool is_netcdf = strncmp(start, "CDF", 3) == 0 || string_equal(start, "\x89HDF");
    Listed listed = {0};
    flurry_status status = read_listed(source, &listed, error);
    if (!status) {
        status =
            is_netcdf ? read_apart(source, map, error) : read_placed(source, &listed, map, error);
        if (status) {
            error_prefix(error, "%s", source->path);
        }
    }
    text_free(&listed.grid);
    free(listed.survey.points);
    return status;
}
