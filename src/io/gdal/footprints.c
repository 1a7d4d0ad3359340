#include "io/model/footprints.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "io/gdal/systems.h"
#include "io/model/building_height.h"
#include "io/model/town.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_COLLECTION = 8, MOST_FIELDS_LISTED = 20 };

typedef struct Footprints {
    const Gdal *gdal;
    Town town;
    Exclusions *exclusions;
    OGRLayerH layer;
    OGRFeatureDefnH fields;
    int height_field, storeys_field; /* or -1 */
    double unit;                     /* of the first, in metres */
    double default_height;
    size_t without_height, by_storeys; /* of those that were built */
    flurry_error *error;
} Footprints;

static const char *field_name(const Footprints *file, int field) {
    return file->gdal->OGR_Fld_GetNameRef(file->gdal->OGR_FD_GetFieldDefn(file->fields, field));
}

static const char *value_of(const Footprints *file, OGRFeatureH feature, int field) {
    return field < 0 ? "" : file->gdal->OGR_F_GetFieldAsString(feature, field);
}

/* In metres; 0 for none. */
static double stated_height(const Footprints *file, OGRFeatureH feature) {
    return building_height_parse(value_of(file, feature, file->height_field), file->unit);
}

static double height_of(const Footprints *file, OGRFeatureH feature) {
    const double stated = stated_height(file, feature);
    return stated > 0
               ? stated
               : building_height_parse(value_of(file, feature, file->storeys_field), STOREY_HEIGHT);
}

static flurry_status refuse_heights(const Footprints *file, const char *cause) {
    Text names = {0};
    const int count = file->gdal->OGR_FD_GetFieldCount(file->fields);
    for (int field = 0; field < min_int(count, MOST_FIELDS_LISTED); field++) {
        text_append(&names, "%s%s", field ? ", " : "", field_name(file, field));
    }
    error_set(file->error,
              "%s: %s; mesh.height_field names the attribute, and mesh.default_height gives one "
              "height to all. It has %s%s",
              file->town.request->path, cause, count ? text_string(&names) : "no attributes",
              count > MOST_FIELDS_LISTED ? ", ..." : "");
    text_free(&names);
    return FLURRY_BAD_INPUT;
}

static flurry_status choose_fields(Footprints *file) {
    const char *wanted = file->town.request->town.height_field;
    file->fields = file->gdal->OGR_L_GetLayerDefn(file->layer);
    file->height_field = file->storeys_field = -1;
    for (int field = file->gdal->OGR_FD_GetFieldCount(file->fields); field-- > 0;) {
        const char *name = field_name(file, field);
        if (wanted ? string_equal_any_case(name, wanted) : attribute_is_height(name)) {
            file->height_field = field;
        }
        file->storeys_field = attribute_is_storeys(name) ? field : file->storeys_field;
    }
    if (wanted && file->height_field < 0) {
        return refuse_heights(file, label_format("no attribute is named \"%.20s\"", wanted).text);
    }
    file->height_field = file->height_field == file->storeys_field ? -1 : file->height_field;
    return FLURRY_OK;
}

static bool has_area(const Gdal *gdal, OGRGeometryH shape) {
    return shape && gdal->OGR_G_GetDimension(shape) == 2 && !gdal->OGR_G_IsEmpty(shape);
}

/* GeoJSON is in degrees unless it says otherwise, but is often written in metres without that. */
static flurry_status open_town(Footprints *file, Vec3 sample) {
    const Gdal *gdal = file->gdal;
    const TownRequest *site = &file->town.request->town;
    OGRSpatialReferenceH system = gdal->OGR_L_GetSpatialRef(file->layer);
    const bool could_be_degrees = fabs(sample.x) <= 360 && fabs(sample.y) <= 90;
    char *text = system && (could_be_degrees || !gdal->OSRIsGeographic(system))
                     ? gdal_system_text(gdal, system)
                     : NULL;
    const flurry_status status = town_open(&file->town, text, sample, file->error);
    free(text);
    const Reprojection *map = &file->town.reprojection;
    const double named =
        file->height_field < 0 ? 1 : attribute_unit(field_name(file, file->height_field));
    file->unit = site->height_unit > 0 ? site->height_unit : named > 0 ? named : map->height_unit;
    file->town.model->town.states_unit = file->unit > 0 && file->height_field >= 0;
    if (file->unit == 0 && map->map_unit > 0 && map->map_unit != 1) {
        notify(file->town.request->notifier, FLURRY_NOTICE_WARNING,
               "%s: its heights are taken to be in the map's unit, %.4g m; mesh.units can say "
               "otherwise",
               path_name(file->town.request->path), map->map_unit);
        file->unit = map->map_unit;
    }
    file->unit = file->unit > 0 ? file->unit : 1;
    file->town.model->frame.unit = file->unit;
    return status;
}

/* The first outline gives the map, and all of them the median height. */
static flurry_status look_over(Footprints *file) {
    const Gdal *gdal = file->gdal;
    float *heights = NULL;
    size_t count = 0, capacity = 0, outlines = 0;
    flurry_status status = FLURRY_OK;
    for (OGRFeatureH feature; !status && (feature = gdal->OGR_L_GetNextFeature(file->layer));) {
        OGRGeometryH shape = gdal->OGR_F_GetGeometryRef(feature);
        if (has_area(gdal, shape)) {
            OGREnvelope box;
            gdal->OGR_G_GetEnvelope(shape, &box);
            if (isfinite(box.MinX + box.MinY) && outlines++ == 0) {
                status = open_town(file, vec3(box.MinX, box.MinY, 0));
            }
            if (ARRAY_RESERVE(heights, capacity, count + 1)) {
                heights[count] = (float)height_of(file, feature);
                count += heights[count] > 0;
            }
        }
        gdal->OGR_F_Destroy(feature);
    }
    file->default_height = file->town.request->town.default_height;
    if (count > 0 && file->default_height == 0) {
        floats_sort(heights, count);
        file->default_height = heights[count / 2];
    }
    free(heights);
    TRY(status);
    if (gdal->CPLGetLastErrorType() >= CE_Failure) {
        return FAIL(file->error, FLURRY_BAD_INPUT, "%s: the file is cut short or damaged: %s",
                    file->town.request->path, gdal->CPLGetLastErrorMsg());
    }
    if (outlines == 0) {
        return FAIL(file->error, FLURRY_BAD_INPUT, "%s: it holds no polygons, which footprints are",
                    file->town.request->path);
    }
    return file->default_height > 0 ? FLURRY_OK : refuse_heights(file, "no footprint has a height");
}

static void add_shape(Footprints *file, OGRGeometryH shape, int depth) {
    const Gdal *gdal = file->gdal;
    const OGRwkbGeometryType type = gdal->OGR_GT_Flatten(gdal->OGR_G_GetGeometryType(shape));
    const bool is_polygon = type == wkbPolygon || type == wkbTriangle;
    for (int index = 0; index < gdal->OGR_G_GetGeometryCount(shape); index++) {
        OGRGeometryH part = gdal->OGR_G_GetGeometryRef(shape, index);
        for (int at = 0; is_polygon && at < gdal->OGR_G_GetPointCount(part); at++) {
            town_add_point(&file->town,
                           vec3(gdal->OGR_G_GetX(part, at), gdal->OGR_G_GetY(part, at), 0));
        }
        town_end_ring(&file->town);
        if (!is_polygon && depth < DEEPEST_COLLECTION) {
            add_shape(file, part, depth + 1);
        }
    }
    town_end_polygon(&file->town);
}

/* A footprint goes by any attribute that is text or an id. The first is its name. */
static bool is_excluded(const Footprints *file, OGRFeatureH feature, Label *name) {
    const Gdal *gdal = file->gdal;
    const Label number = label_format("%lld", (long long)gdal->OGR_F_GetFID(feature));
    bool excluded = false;
    *name = (Label){""};
    for (int field = 0; field < gdal->OGR_FD_GetFieldCount(file->fields); field++) {
        const bool is_id = string_contains_any_case(field_name(file, field), "id");
        const bool is_text =
            gdal->OGR_Fld_GetType(gdal->OGR_FD_GetFieldDefn(file->fields, field)) == OFTString;
        const char *value = is_id || is_text ? value_of(file, feature, field) : "";
        if (*value && field != file->height_field && field != file->storeys_field) {
            excluded = exclusions_match(file->exclusions, value) || excluded;
            *name = *name->text ? *name : label_format("%s", value);
        }
    }
    if (!*name->text || *gdal->OGR_L_GetFIDColumn(file->layer)) {
        excluded = exclusions_match(file->exclusions, number.text) || excluded;
        *name = *name->text ? *name : number;
    }
    exclusions_list(file->exclusions, name->text);
    return excluded;
}

static flurry_status add_feature(Footprints *file, OGRFeatureH feature) {
    const Gdal *gdal = file->gdal;
    OGRGeometryH shape = gdal->OGR_F_GetGeometryRef(feature);
    Label name;
    if ((shape && gdal->OGR_G_GetDimension(shape) < 2) || is_excluded(file, feature, &name)) {
        return FLURRY_OK;
    }
    if (!has_area(gdal, shape)) {
        model_add_fault(file->town.model, name.text,
                        "is left out: it has no outline that can be read");
        return FLURRY_OK;
    }
    OGRGeometryH straight = gdal->OGR_G_GetLinearGeometry(shape, 0, NULL);
    TRY(straight ? FLURRY_OK : FAIL_MEMORY(file->error));
    add_shape(file, straight, 0);
    gdal->OGR_G_DestroyGeometry(straight);
    const double height = height_of(file, feature);
    const size_t before = file->town.model->town.buildings;
    TRY(town_extrude(&file->town, name.text, height > 0 ? height : file->default_height,
                     file->error));
    if (file->town.model->town.buildings > before) {
        file->without_height += height == 0;
        file->by_storeys += height > 0 && stated_height(file, feature) == 0;
    }
    return FLURRY_OK;
}

static void tell_of_heights(const Footprints *file) {
    const ModelRequest *request = file->town.request;
    TownFacts *facts = &file->town.model->town;
    facts->by_storeys = file->by_storeys;
    facts->by_default = file->without_height;
    facts->default_height = file->default_height;
    facts->height_field =
        label_format("%s", file->height_field < 0 ? "" : field_name(file, file->height_field));
    if (file->without_height > 0 && request->town.default_height == 0) {
        notify(request->notifier, FLURRY_NOTICE_WARNING,
               "%s: %zu of %zu footprints have no height, and get the median of the others, %.3g "
               "m; mesh.default_height gives another",
               path_name(request->path), file->without_height, facts->buildings,
               file->default_height);
    }
}

/* The only one that has polygons, or else the one that is named for buildings. */
static flurry_status choose_layer(Footprints *file, GDALDatasetH dataset) {
    const Gdal *gdal = file->gdal;
    const char *wanted = file->town.request->town.layer;
    const int count = gdal->GDALDatasetGetLayerCount(dataset);
    Text names = {0};
    int best = 0, equals = 0;
    for (int index = 0; index < count; index++) {
        OGRLayerH layer = gdal->GDALDatasetGetLayer(dataset, index);
        const char *name = gdal->OGR_L_GetName(layer);
        const OGRwkbGeometryType type = gdal->OGR_GT_Flatten(gdal->OGR_L_GetGeomType(layer));
        const bool has_polygons = count == 1 || type == wkbUnknown || type == wkbPolygon ||
                                  type == wkbMultiPolygon || type == wkbCurvePolygon ||
                                  type == wkbMultiSurface;
        const int rank = wanted ? string_equal_any_case(name, wanted)
                                : has_polygons * (1 + string_contains_any_case(name, "building"));
        equals = rank > best ? 1 : equals + (rank == best && rank > 0);
        file->layer = rank > best ? layer : file->layer;
        best = max_int(best, rank);
        text_append(&names, "%s%s", index ? ", " : "", name);
    }
    if (equals != 1) {
        error_set(file->error, "%s: mesh.layer must name the layer of footprints; it has %s",
                  file->town.request->path, count ? text_string(&names) : "none");
    }
    text_free(&names);
    return equals == 1 ? FLURRY_OK : FLURRY_BAD_INPUT;
}

static flurry_status read_dataset(Footprints *file, GDALDatasetH dataset) {
    const Gdal *gdal = file->gdal;
    TRY(choose_layer(file, dataset));
    TRY(choose_fields(file));
    gdal->CPLErrorReset();
    TRY(look_over(file));
    gdal->OGR_L_ResetReading(file->layer);
    for (OGRFeatureH feature; (feature = gdal->OGR_L_GetNextFeature(file->layer));) {
        const flurry_status status = add_feature(file, feature);
        gdal->OGR_F_Destroy(feature);
        TRY(status);
    }
    tell_of_heights(file);
    return FLURRY_OK;
}

static flurry_status read_named(Footprints *file, const char *name, const char *driver) {
    const Gdal *gdal = file->gdal;
    GDALDatasetH dataset =
        gdal->GDALOpenEx(name, GDAL_OF_VECTOR, (const char *[]){driver, NULL}, NULL, NULL);
    if (!dataset) {
        const char *cause = gdal->CPLGetLastErrorMsg();
        return FAIL(file->error, FLURRY_BAD_INPUT, "%s: it is cut short, or is not %s%s%s",
                    file->town.request->path, driver, *cause ? ": " : "", cause);
    }
    const flurry_status status = read_dataset(file, dataset);
    gdal->GDALClose(dataset);
    return status;
}

static flurry_status read_geojson(Footprints *file) {
    Text text = {0};
    flurry_status status =
        file_read_text(file->town.request->path, MOST_TOWN_BYTES, &text, file->error);
    if (!status) {
        const Label name = gdal_lend(file->gdal, &text, "json", &text);
        file->gdal->RegisterOGRGeoJSON();
        status = read_named(file, name.text, "GeoJSON");
        file->gdal->VSIUnlink(name.text);
    }
    text_free(&text);
    return status;
}

flurry_status footprints_read(const ModelRequest *request, Exclusions *exclusions, Model *model,
                              flurry_error *error) {
    const char *path = request->path;
    Gdal gdal;
    TRY(gdal_check_local(path, error));
    TRY(file_check_size(path, MOST_DATA_BYTES, error));
    TRY(gdal_begin(&gdal, error));
    Footprints file = {&gdal, {request, .model = model}, exclusions, .error = error};
    flurry_status status;
    if (string_equal_any_case(path_extension(path), "shp")) {
        gdal.RegisterOGRShape();
        status = read_named(&file, path, "ESRI Shapefile");
    } else if (string_equal_any_case(path_extension(path), "gpkg")) {
        gdal.RegisterOGRGeoPackage();
        status = read_named(&file, path, "GPKG");
    } else {
        status = read_geojson(&file);
    }
    status = town_close(&file.town, status, error);
    gdal_end(&gdal);
    return status;
}
