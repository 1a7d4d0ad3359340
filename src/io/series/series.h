/* Series through time from binary files, as text with tabs between its cells. GDAL reads them. The
 * messages do not name the file. */
#ifndef IO_SERIES_SERIES_H
#define IO_SERIES_SERIES_H

#include "base/text.h"
#include "io/series/coordinates.h"

/* Chooses among a grid's points. Those that hold no data have NaN for their coordinates. */
typedef struct PointChooser {
    flurry_status (*choose)(void *context, const Coordinates *points, size_t count, size_t *chosen,
                            flurry_error *error);
    void *context;
} PointChooser;

/* Loads GDAL, so that copies of this process need not each do it. */
flurry_status series_prepare(flurry_error *error);

/* All the variables at one point of a grid. The first column is the time, in UTC. The rows are
 * their names, their units, their standard names in the CF conventions, and then the values. A time
 * may come in several rows, each with some of its values. */
enum { SERIES_ROWS_OF_HEADER = 3 };
flurry_status netcdf_read_series(const char *path, PointChooser chooser, Text *table,
                                 flurry_error *error);
flurry_status grib_read_series(const char *path, PointChooser chooser, Text *table,
                               flurry_error *error);

/* Each sheet of an Excel workbook: a form feed, a line with its name, and a line for each row. It
 * must be without that member, so that its dates stay counts of days: GDAL would drop the time of
 * day from those in any style that it does not know. */
#define WORKBOOK_STYLES "xl/styles.xml"
flurry_status workbook_read(const char *path, Text *sheets, flurry_error *error);

#endif
