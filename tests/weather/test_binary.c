/* NetCDF, GRIB, workbooks and archives, each written here. */
#include "base/system/forked_call.h"
#include "io/raster.h"
#include "site/location.h"
#include "weather/reading.h"

#include <netcdf.h>
#include <signal.h>
#include <unistd.h>
#include <zip.h>

const char text_path[] = "weather_binary.bin";
static const char netcdf_path[] = "weather_binary.nc";

/* 2024-01-10 00:00. */
static const double midnight = 1704844800;

enum { TIMES = 4, ROWS = 2, COLUMNS = 3, POINTS = ROWS * COLUMNS };

/* Latitudes 65.25 and 65, longitudes 350 to 350.5. The wind's u is the number of its point, from 1,
 * and v is 0. The last point is at sea. */
#define SOUTH_WEST "'latitude': 65.02, 'longitude': -10.1"
#define SOUTH_EAST "'latitude': 65, 'longitude': -9.5"

static const double millimetres[TIMES] = {0, 2, 0.5, 1};

static void assert_storm(const Weather *weather, const char *format, double speed) {
    assert_string_equal(weather->format, format);
    assert_int_equal(weather->records, TIMES);
    assert_near(weather->start, midnight, 0);
    assert_near(weather->mean_speed, speed, 1e-3);
    assert_near(weather->samples->from, 270, 0.1);
    assert_near(weather->samples->temperature, -5, 1e-2);
    assert_near(weather->snowfall_mm, 3.5, 1e-2);
    assert_near(weather->samples->snowfall, 2, 1e-2);
}

static void cut_short(const char *path, double share) {
    assert_int_equal(truncate(path, (off_t)(share * (double)file_stamp(path).bytes)), 0);
}

static int define(int file, const char *name, nc_type type, int rank, const int *dimensions,
                  const char *unit) {
    int variable = 0;
    assert_int_equal(nc_def_var(file, name, type, rank, dimensions, &variable), NC_NOERR);
    nc_put_att_text(file, variable, "units", strlen(unit), unit);
    return variable;
}

static double value_of(size_t variable, int time, int point) {
    const double values[] = {point + 1, 0, 268.15, millimetres[time] / 1000};
    return point == POINTS - 1 ? NAN : values[variable];
}

/* The old form packs its numbers, and has its last time under a second version. `variables` has a
 * bit for each of u10, v10, t2m and tp. */
static void write_netcdf(bool is_old, unsigned variables) {
    static const char *const names[][2] = {
        {"u10", "m s**-1"}, {"v10", "m s**-1"}, {"t2m", "K"}, {"tp", "m"}};
    static const double scales[] = {1e-3, 1e-3, 1e-2, 1e-7};
    const short gap = -32767;
    int file = 0;
    int axes[4];
    assert_int_equal(nc_create(netcdf_path, is_old ? NC_64BIT_OFFSET : NC_NETCDF4, &file),
                     NC_NOERR);
    nc_def_dim(file, is_old ? "time" : "valid_time", TIMES, &axes[0]);
    nc_def_dim(file, is_old ? "expver" : "number", 1 + is_old, &axes[1]);
    nc_def_dim(file, "latitude", ROWS, &axes[2]);
    nc_def_dim(file, "longitude", COLUMNS, &axes[3]);
    const int time =
        is_old ? define(file, "time", NC_INT, 1, axes, "hours since 1900-01-01 00:00:00.0")
               : define(file, "valid_time", NC_INT64, 1, axes, "seconds since 1970-01-01");
    const int latitude = define(file, "latitude", NC_FLOAT, 1, axes + 2, "degrees_north");
    const int longitude = define(file, "longitude", NC_FLOAT, 1, axes + 3, "degrees_east");
    int ids[COUNT_OF(names)];
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        ids[index] = variables >> index & 1
                         ? define(file, names[index][0], is_old ? NC_SHORT : NC_FLOAT, 4, axes,
                                  names[index][1])
                         : -1;
        if (is_old) {
            nc_put_att_double(file, ids[index], "scale_factor", NC_DOUBLE, 1, &scales[index]);
            nc_put_att_short(file, ids[index], "_FillValue", NC_SHORT, 1, &gap);
        }
    }
    nc_enddef(file);
    nc_put_var_double(file, latitude, (double[]){65.25, 65});
    nc_put_var_double(file, longitude, (double[]){350, 350.25, 350.5});
    for (size_t step = 0; step < TIMES; step++) {
        const double moment = is_old ? 1087176 + (double)step : midnight + HOUR * (double)step;
        nc_put_var1_double(file, time, &step, &moment);
        for (size_t index = 0; index < COUNT_OF(names) * POINTS; index++) {
            const size_t variable = index / POINTS;
            const size_t point = index % POINTS;
            const double value = value_of(variable, (int)step, (int)point);
            const double stored = !is_old        ? value
                                  : isnan(value) ? gap
                                                 : round(value / scales[variable]);
            const size_t at[] = {step, is_old && step == TIMES - 1, point / COLUMNS,
                                 point % COLUMNS};
            if (ids[variable] >= 0) {
                nc_put_var1_double(file, ids[variable], at, &stored);
            }
        }
    }
    assert_int_equal(nc_close(file), NC_NOERR);
}

TEST(netcdf_gives_the_nearest_point_that_has_data) {
    for (int is_old = 0; is_old <= 1; is_old++) {
        write_netcdf(is_old, 15);
        const Weather *weather = read_file(netcdf_path, is_old ? SOUTH_EAST : SOUTH_WEST);
        assert_storm(weather, "NetCDF", is_old ? 5 : 4);
        assert_int_equal(weather->point.choices, POINTS - 1);
        cut_short(netcdf_path, 0.3);
        assert_file_refused(netcdf_path, "", "cut short");
    }
    remove(netcdf_path);
}

/* 200 m of land in UTM zone 29 at 65.24 N, 9.76 W. */
TEST(the_terrain_says_where_the_site_is) {
    static const char land[] =
        "ncols 2\nnrows 2\nxllcorner 464400\nyllcorner 7235400\ncellsize 100\n0 0\n0 0\n";
    static const char system[] =
        "PROJCS[\"29N\",GEOGCS[\"WGS 84\",DATUM[\"WGS_1984\",SPHEROID[\"WGS "
        "84\",6378137,298.257223563]],"
        "PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]],PROJECTION[\"Transverse_"
        "Mercator\"],"
        "PARAMETER[\"central_meridian\",-9],PARAMETER[\"scale_factor\",0.9996],"
        "PARAMETER[\"false_easting\",500000],UNIT[\"metre\",1]]";
    char text[] = "{'weather': {'file': 'weather_binary.nc'}, 'domain': {'cell': 20, 'levels': 1},"
                  "'entities': [{'name': 'land', 'terrain': {'file': 'weather_land.asc'}}]}";
    flurry_error error;
    Scene *scene = NULL;
    write_bytes("weather_land.asc", land, strlen(land));
    write_bytes("weather_land.prj", system, strlen(system));
    write_netcdf(false, 15);
    test_double_quotes(text);
    assert_ok(scene_parse("test.json", text, strlen(text), (Overrides){0}, &scene, &error));
    assert_ok(site_attach_weather(scene, &error));
    assert_storm(scene->weather, "NetCDF", 2);
    assert_near(scene->weather->point.site.latitude, 65.24, 0.01);
    assert_null(strstr(scene->weather->warnings, "site"));
    scene_destroy(scene);
    remove("weather_land.asc");
    remove("weather_land.prj");
    remove(netcdf_path);
}

TEST(netcdf_beyond_a_limit_is_refused_unread) {
    static const char *const names[] = {"time", "lat", "lon"};
    static const size_t sizes[][3] = {{2000001, 1, 1}, {2, 5001, 5000}};
    for (size_t test = 0; test < COUNT_OF(sizes); test++) {
        int file = 0;
        assert_int_equal(nc_create(netcdf_path, NC_NETCDF4, &file), NC_NOERR);
        for (int axis = 0, id = 0; axis < 3; axis++) {
            nc_def_dim(file, names[axis], sizes[test][axis], &id);
            define(file, names[axis], NC_FLOAT, 1, &id, "days since 2000-01-01");
        }
        nc_close(file);
        assert_file_refused(netcdf_path, "", test ? "25000000" : "2000000 records");
    }
    remove(netcdf_path);
}

static void put(Text *bytes, unsigned value, int count) {
    while (count-- > 0) {
        text_append_bytes(bytes, &(unsigned char){value >> 8 * count}, 1);
    }
}

/* Edition 1, by ECMWF's table 128, in 24 bits with a decimal scale. A sum is of the hour that ends
 * 6 + `time` hours after 18 UTC of the day before. */
static void put_message(Text *bytes, size_t variable, int time) {
    static const unsigned parameters[] = {165, 166, 167, 228};
    static const unsigned decimals[] = {3, 3, 3, 7};
    const bool is_sum = variable == 3;
    const unsigned data_bytes = 12 + 3 * POINTS;
    const unsigned fields[][2] = {{0x47524942, 4},
                                  {8 + 28 + 32 + data_bytes + 4, 3},
                                  {1, 1},
                                  /* product */
                                  {28, 3},
                                  {128, 1},
                                  {98, 1},
                                  {145, 1},
                                  {255, 1},
                                  {128, 1},
                                  {parameters[variable], 1},
                                  {1, 1},
                                  {0, 2},
                                  {24, 1},
                                  {1, 1},
                                  {10 - is_sum, 1},
                                  {is_sum ? 18 : time, 1},
                                  {0, 1},
                                  {1, 1},
                                  {is_sum * (5 + time), 1},
                                  {is_sum * (6 + time), 1},
                                  {is_sum * 4, 1},
                                  {0, 3},
                                  {21, 1},
                                  {0, 1},
                                  {decimals[variable], 2},
                                  /* grid */
                                  {32, 3},
                                  {0, 1},
                                  {255, 1},
                                  {0, 1},
                                  {COLUMNS, 2},
                                  {ROWS, 2},
                                  {65250, 3},
                                  {350000, 3},
                                  {128, 1},
                                  {65000, 3},
                                  {350500, 3},
                                  {250, 2},
                                  {250, 2},
                                  {0, 1},
                                  {0, 4},
                                  /* data */
                                  {data_bytes, 3},
                                  {8, 1},
                                  {0, 2},
                                  {0, 4},
                                  {24, 1}};
    for (size_t index = 0; index < COUNT_OF(fields); index++) {
        put(bytes, fields[index][0], (int)fields[index][1]);
    }
    for (int point = 0; point < POINTS; point++) {
        const double value = fmax(value_of(variable, time, point), 0);
        put(bytes, (unsigned)round(value * pow(10, decimals[variable])), 3);
    }
    put(bytes, 0, 1);
    put(bytes, 0x37373737, 4);
}

TEST(grib_messages_join_into_records) {
    Text bytes = {0};
    for (int index = 0; index < 4 * TIMES; index++) {
        put_message(&bytes, index / TIMES, index % TIMES);
    }
    write_bytes(text_path, bytes.data, bytes.length);
    text_free(&bytes);
    assert_storm(read_file(text_path, SOUTH_WEST), "GRIB", 4);
    cut_short(text_path, 0.9);
    assert_file_refused(text_path, "", "cut short");
    remove(text_path);
}

static void add_member(zipFile archive, const char *name, const char *bytes, size_t count) {
    assert_int_equal(
        zipOpenNewFileInZip(archive, name, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1), ZIP_OK);
    zipWriteInFileInZip(archive, bytes, (unsigned)count);
}

static void add_text(zipFile archive, const char *name, const char *text) {
    add_member(archive, name, text, strlen(text));
}

TEST(the_members_of_a_download_join_into_records) {
    zipFile archive = zipOpen64(text_path, APPEND_STATUS_CREATE);
    for (int member = 0; member < 2; member++) {
        flurry_error error;
        Text bytes = {0};
        write_netcdf(false, member ? 7 : 8);
        assert_ok(file_read(netcdf_path, 1 << 20, &bytes, &error));
        add_member(archive, member ? "../instant.nc" : "accum.nc", bytes.data, bytes.length);
        text_free(&bytes);
    }
    add_text(archive, "licence.txt", "Words");
    add_text(archive, "__MACOSX/._accum.nc", "\1\2");
    zipClose(archive, NULL);
    assert_storm(read_file(text_path, SOUTH_WEST), "NetCDF", 4);
    cut_short(text_path, 0.9);
    assert_file_refused(text_path, "", "cut short");

    archive = zipOpen64(text_path, APPEND_STATUS_CREATE);
    add_text(archive, "warmth.csv", "time,t2m\n2024-01-10,270\n2024-01-11,271\n");
    zipClose(archive, NULL);
    assert_file_refused(text_path, "", "no member has a column that is known to be the wind");

    archive = zipOpen64(text_path, APPEND_STATUS_CREATE);
    zipOpenNewFileInZip2(archive, "huge.csv", NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1, true);
    zipCloseFileInZipRaw(archive, 2000000000, 0);
    zipClose(archive, NULL);
    assert_file_refused(text_path, "", "at most 1 GiB");
    remove(text_path);
    remove(netcdf_path);
}

#define WORDS(place, text) "<c r=\"" place "\" t=\"inlineStr\"><is><t>" text "</t></is></c>"
#define ROW(number, day, share, speed)                                                     \
    "<row r=\"" number "\"><c r=\"A" number "\" s=\"1\"><v>" day "</v></c><c r=\"B" number \
    "\" s=\"1\"><v>" share "</v></c><c r=\"D" number "\"><f>1+1</f><v>" speed "</v></c></row>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define LINK(number)              \
    "<Relationship Id=\"r" number \
    "\" Type=\"relationships/worksheet\" Target=\"worksheets/sheet" number ".xml\"/>"
#define NAME(number, name) "<sheet name=\"" name "\" sheetId=\"" number "\" r:id=\"r" number "\"/>"

TEST(a_workbook_keeps_its_times_in_any_style) {
    zipFile archive = zipOpen64(text_path, APPEND_STATUS_CREATE);
    add_text(archive, "[Content_Types].xml",
             "<Types><Override ContentType=\"application/vnd.openxmlformats-officedocument."
             "spreadsheetml.worksheet+xml\"/></Types>");
    add_text(archive, "xl/workbook.xml",
             "<workbook xmlns:r=\"r\"><sheets>" NAME("1", "Notes") NAME("2", "Mast")
                 NAME("3", "Roof") "</sheets></workbook>");
    add_text(archive, "xl/_rels/workbook.xml.rels",
             "<Relationships>" LINK("1") LINK("2") LINK("3") "</Relationships>");
    add_text(
        archive, "xl/styles.xml",
        "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"d.m.yyyy h:mm\"/></numFmts>"
        "<cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"164\"/></cellXfs></styleSheet>");
    add_text(archive, "xl/worksheets/sheet1.xml",
             SHEET("<row r=\"1\">" WORDS("A1", "Words") "</row>"));
    add_text(archive, "xl/worksheets/sheet2.xml",
             SHEET("<row r=\"1\">" WORDS("A1", "A \"title\"") "</row><row r=\"3\">" WORDS(
                 "A3", "Date") WORDS("B3", "Time")
                       WORDS("D3", "Wind speed\n(km/h)") "</row>" ROW("4", "45301", "0.25", "36")
                           ROW("5", "45301", "0.29166666666666669", "18")));
    add_text(archive, "xl/worksheets/sheet3.xml",
             SHEET("<row r=\"1\">" WORDS("A1", "Time") WORDS("B1", "dir")
                       WORDS("D1", "speed") "</row>" ROW("2", "45301.25", "1", "3")
                           ROW("7", "45301.5", "1", "300")));
    zipClose(archive, NULL);
    const Weather *weather = read_file(text_path, "");
    assert_string_equal(weather->format, "xlsx");
    assert_near(weather->start, midnight + 6 * HOUR, 0);
    assert_near(weather->samples[1].seconds, HOUR, 0);
    assert_near(weather->mean_speed, 7.5, 1e-9);
    assert_mentions(weather->warnings, "\"Roof\" also holds weather");
    assert_file_refused(text_path, "'sheet': 'roof'", ":7: speed: 300");
    assert_file_refused(text_path, "'sheet': 'Cellar'", "\"Notes\", \"Mast\", \"Roof\"");
    remove(text_path);
}

TEST(only_a_plain_local_file_reaches_gdal) {
    assert_file_refused("/vsizip/weather_binary.bin/era5.nc", "", "/vsizip/");
    assert_text_refused("<VRTDataset rasterXSize=\"1\" rasterYSize=\"1\"/>", "",
                        "not a weather file");
}

static flurry_status die(void *state, Text *output, flurry_error *error) {
    (void)state, (void)output, (void)error;
    raise(SIGKILL);
    return FLURRY_OK;
}

TEST(a_reader_that_dies_is_an_error) {
    flurry_error error;
    Text output = {0};
    int state = 0;
    assert_int_equal(forked_call(die, &state, sizeof state, 1, &output, &error), FLURRY_BAD_INPUT);
    assert_mentions(error.message, "crashed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(netcdf_gives_the_nearest_point_that_has_data),
        cmocka_unit_test(the_terrain_says_where_the_site_is),
        cmocka_unit_test(netcdf_beyond_a_limit_is_refused_unread),
        cmocka_unit_test(grib_messages_join_into_records),
        cmocka_unit_test(the_members_of_a_download_join_into_records),
        cmocka_unit_test(a_workbook_keeps_its_times_in_any_style),
        cmocka_unit_test(only_a_plain_local_file_reaches_gdal),
        cmocka_unit_test(a_reader_that_dies_is_an_error),
    };
    return rasters_are_built_in() ? cmocka_run_group_tests(tests, NULL, forget_weather) : 0;
}
