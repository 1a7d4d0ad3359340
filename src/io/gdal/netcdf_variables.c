#include "io/gdal/netcdf_variables.h"

#include "base/array.h"
#include "base/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What NetCDF fills unwritten numbers with is near 1e37. */
static const double largest_value = 1e30;

/* Returns the bytes of its values; 0 for one that is not kept. */
static double describe(const Gdal *gdal, GDALMDArrayH array, NetcdfVariable *variable) {
    const char *unit = gdal->GDALMDArrayGetUnit(array);
    *variable = (NetcdfVariable){.array = array,
                                 .name = label_format("%s", gdal->GDALMDArrayGetName(array)),
                                 .unit = unit ? unit : ""};
    GDALDimensionH *dimensions = gdal->GDALMDArrayGetDimensions(array, &variable->rank);
    for (size_t axis = 0; axis < variable->rank && axis < MOST_DIMENSIONS; axis++) {
        variable->dimensions[axis] =
            label_format("%s", gdal->GDALDimensionGetName(dimensions[axis]));
        variable->sizes[axis] = gdal->GDALDimensionGetSize(dimensions[axis]);
    }
    gdal->GDALReleaseDimensions(dimensions, variable->rank);
    GDALExtendedDataTypeH type = gdal->GDALMDArrayGetDataType(array);
    const bool is_kept = gdal->GDALExtendedDataTypeGetClass(type) == GEDTC_NUMERIC &&
                         variable->rank <= MOST_DIMENSIONS;
    const double width = (double)gdal->GDALExtendedDataTypeGetSize(type);
    gdal->GDALExtendedDataTypeRelease(type);
    return is_kept ? width * netcdf_count_values(variable) : 0;
}

/* The classic format is not compressed, and its library reads zeroes past the end of a file. */
static flurry_status check_length(const char *path, double bytes, flurry_error *error) {
    char start[4];
    file_peek(path, start, sizeof start);
    const double length = (double)file_stamp(path).bytes;
    return string_equal(start, "CDF") && length < bytes
               ? FAIL(error, FLURRY_BAD_INPUT, "the file is cut short: it has %s of at least %s",
                      label_bytes(length).text, label_bytes(bytes).text)
               : FLURRY_OK;
}

flurry_status netcdf_open(Netcdf *file, const char *path) {
    const Gdal *gdal = file->gdal;
    gdal->GDALRegister_netCDF();
    TRY(gdal_open_alone(gdal, path, GDAL_OF_MULTIDIM_RASTER, "netCDF", &file->dataset,
                        file->error));
    GDALGroupH root = gdal->GDALDatasetGetRootGroup(file->dataset);
    if (!root) {
        return gdal_refuse_damaged(gdal, file->error);
    }
    char **names = gdal->GDALGroupGetMDArrayNames(root, (char *[]){"SHOW_ALL=YES", NULL});
    double bytes = 0;
    bool has_memory = true;
    for (char **name = names; name && *name && has_memory; name++) {
        has_memory = ARRAY_RESERVE(file->variables, file->capacity, file->count + 1);
        GDALMDArrayH array = has_memory ? gdal->GDALGroupOpenMDArray(root, *name, NULL) : NULL;
        const double own = array ? describe(gdal, array, &file->variables[file->count]) : 0;
        if (array && own == 0) {
            gdal->GDALMDArrayRelease(array);
        }
        file->count += own > 0;
        bytes += own;
    }
    gdal->CSLDestroy(names);
    gdal->GDALGroupRelease(root);
    return has_memory ? check_length(path, bytes, file->error) : FAIL_MEMORY(file->error);
}

void netcdf_close(Netcdf *file) {
    for (size_t index = 0; index < file->count; index++) {
        file->gdal->GDALMDArrayRelease(file->variables[index].array);
    }
    free(file->variables);
    if (file->dataset) {
        file->gdal->GDALClose(file->dataset);
    }
}

void netcdf_append_attribute(const Netcdf *file, const NetcdfVariable *variable, const char *name,
                             Text *text) {
    GDALAttributeH attribute = file->gdal->GDALMDArrayGetAttribute(variable->array, name);
    if (attribute) {
        const char *value = file->gdal->GDALAttributeReadAsString(attribute);
        text_append(text, "%s", value ? value : "");
        file->gdal->GDALAttributeRelease(attribute);
    }
}

size_t netcdf_find_dimension(const NetcdfVariable *variable, const char *name) {
    size_t axis = 0;
    while (axis < variable->rank && !string_equal(variable->dimensions[axis].text, name)) {
        axis++;
    }
    return axis;
}

double netcdf_count_values(const NetcdfVariable *variable) {
    double count = 1;
    for (size_t axis = 0; axis < variable->rank; axis++) {
        count *= (double)variable->sizes[axis];
    }
    return count;
}

flurry_status netcdf_read(const Netcdf *file, const NetcdfVariable *variable, const size_t *start,
                          const size_t *count, double *values) {
    const Gdal *gdal = file->gdal;
    GUInt64 first[MOST_DIMENSIONS] = {0};
    size_t total = 1;
    for (size_t axis = 0; axis < variable->rank; axis++) {
        first[axis] = start[axis];
        total *= count[axis];
    }
    GDALExtendedDataTypeH type = gdal->GDALExtendedDataTypeCreate(GDT_Float64);
    const bool is_read =
        gdal->GDALMDArrayRead(variable->array, first, count, NULL, NULL, type, values, NULL, 0);
    gdal->GDALExtendedDataTypeRelease(type);
    int has_gaps = 0;
    int has_scale = 0;
    int has_offset = 0;
    const double gap = gdal->GDALMDArrayGetNoDataValueAsDouble(variable->array, &has_gaps);
    const double scale = gdal->GDALMDArrayGetScale(variable->array, &has_scale);
    const double offset = gdal->GDALMDArrayGetOffset(variable->array, &has_offset);
    for (size_t index = 0; is_read && index < total; index++) {
        const double value = values[index];
        values[index] = (has_gaps && value == gap) || fabs(value) > largest_value
                            ? NAN
                            : value * (has_scale ? scale : 1) + (has_offset ? offset : 0);
    }
    return is_read ? FLURRY_OK : gdal_refuse_damaged(gdal, file->error);
}

flurry_status netcdf_read_whole(const Netcdf *file, const NetcdfVariable *variable,
                                double **values) {
    *values = array_new((size_t)netcdf_count_values(variable), sizeof **values);
    return *values
               ? netcdf_read(file, variable, (size_t[MOST_DIMENSIONS]){0}, variable->sizes, *values)
               : FAIL_MEMORY(file->error);
}
