/* The variables of a NetCDF file, through GDAL's multidimensional interface. */
#ifndef IO_GDAL_NETCDF_VARIABLES_H
#define IO_GDAL_NETCDF_VARIABLES_H

#include "io/gdal/series_common.h"

enum { MOST_DIMENSIONS = 6 };

typedef struct NetcdfVariable {
    GDALMDArrayH array;
    Label name;
    const char *unit;
    size_t rank;
    Label dimensions[MOST_DIMENSIONS];
    size_t sizes[MOST_DIMENSIONS];
} NetcdfVariable;

/* Those of the root group that hold numbers. */
typedef struct Netcdf {
    const Gdal *gdal;
    GDALDatasetH dataset;
    NetcdfVariable *variables;
    size_t count;
    size_t capacity;
    flurry_error *error;
} Netcdf;

/* Set `gdal` and `error` first. Close it either way. */
flurry_status netcdf_open(Netcdf *file, const char *path);
void netcdf_close(Netcdf *file);

/* Appends an attribute's text, if it has any. */
void netcdf_append_attribute(const Netcdf *file, const NetcdfVariable *variable, const char *name,
                             Text *text);

/* The variable's rank if it lacks that dimension. */
size_t netcdf_find_dimension(const NetcdfVariable *variable, const char *name);

double netcdf_count_values(const NetcdfVariable *variable);

/* A block of it, unpacked and with NaN for gaps. The last dimension runs fastest. */
flurry_status netcdf_read(const Netcdf *file, const NetcdfVariable *variable, const size_t *start,
                          const size_t *count, double *values);

/* The caller frees the values, even after a failure. */
flurry_status netcdf_read_whole(const Netcdf *file, const NetcdfVariable *variable,
                                double **values);

#endif
