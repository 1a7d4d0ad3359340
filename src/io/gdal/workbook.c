#include "base/limits.h"
#include "io/gdal/series_common.h"
#include "io/table.h"

static flurry_status append_sheet(const Gdal *gdal, OGRLayerH layer, Text *sheets,
                                  flurry_error *error) {
    text_append(sheets, "\f");
    table_append_cell(sheets, gdal->OGR_L_GetName(layer));
    GIntBig line = 0;
    for (OGRFeatureH row; (row = gdal->OGR_L_GetNextFeature(layer));) {
        const GIntBig number = gdal->OGR_F_GetFID(row);
        do {
            text_append_bytes(sheets, "\n", 1);
        } while (++line < number && line <= MOST_WEATHER_LINES);
        for (int field = 0; field < gdal->OGR_F_GetFieldCount(row); field++) {
            text_append_bytes(sheets, "\t", field > 0);
            table_append_cell(sheets, gdal->OGR_F_GetFieldAsString(row, field));
        }
        gdal->OGR_F_Destroy(row);
        if (sheets->length > MOST_TEXT_BYTES) {
            return FAIL(error, FLURRY_BAD_INPUT, "its cells may hold at most %s of text",
                        label_bytes(MOST_TEXT_BYTES).text);
        }
    }
    text_append(sheets, "\n");
    return gdal->CPLGetLastErrorType() < CE_Failure ? FLURRY_OK : gdal_refuse_damaged(gdal, error);
}

flurry_status workbook_read(const char *path, Text *sheets, flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    gdal.RegisterOGRXLSX();
    gdal.CPLSetThreadLocalConfigOption("OGR_XLSX_HEADERS", "DISABLE");
    gdal.CPLSetThreadLocalConfigOption("OGR_XLSX_FIELD_TYPES", "STRING");
    GDALDatasetH dataset = NULL;
    flurry_status status = gdal_open_alone(&gdal, path, GDAL_OF_VECTOR, "XLSX", &dataset, error);
    for (int index = 0; !status && index < gdal.GDALDatasetGetLayerCount(dataset); index++) {
        status = append_sheet(&gdal, gdal.GDALDatasetGetLayer(dataset, index), sheets, error);
    }
    if (dataset) {
        gdal.GDALClose(dataset);
    }
    gdal_end(&gdal);
    return status;
}
