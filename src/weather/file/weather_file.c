#include "weather/file/weather_file.h"

#include <stdlib.h>

void weather_file_warn(WeatherFile *file, const char *format, ...) {
    char cause[sizeof(flurry_error)];
    FORMAT_INTO(cause, format);
    text_append(&file->warnings, "%s: %s\n", file->path, cause);
}

Label weather_file_line(const WeatherFile *file, size_t line) {
    return file->lacks_lines ? (Label){0} : label_format(":%zu", line);
}

void weather_file_free(WeatherFile *file) {
    free(file->records);
    text_free(&file->warnings);
}
