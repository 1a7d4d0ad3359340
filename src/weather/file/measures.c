#include "weather/file/measures.h"

/* Packed numbers leave a little water below zero, and a pyranometer reads below zero at night. */
const MeasureSpec measures[MEASURE_COUNT] = {
    {"speed", "wind speed", DIMENSION_SPEED, false, 0, 90},
    {"direction", "wind direction", DIMENSION_ANGLE, false, -180, 360},
    {"temperature", "temperature", DIMENSION_TEMPERATURE, false, -90, 60},
    {"precipitation", "precipitation", DIMENSION_WATER, false, -0.02, 900},
    {"snowfall", "snowfall", DIMENSION_WATER, false, -0.02, 900},
    {"rainfall", "rainfall", DIMENSION_WATER, true, -0.02, 900},
    {"humidity", "humidity", DIMENSION_SHARE, true, 0, 110},
    {"shortwave", "shortwave radiation", DIMENSION_RADIATION, true, -50, 1600},
    {"longwave", "longwave radiation", DIMENSION_RADIATION, true, 0, 700},
    {"eastward", "eastward wind", DIMENSION_SPEED, false, -90, 90},
    {"northward", "northward wind", DIMENSION_SPEED, false, -90, 90},
    {"dew_point", "dew point", DIMENSION_TEMPERATURE, true, -100, 40},
    {"period", "period of precipitation", DIMENSION_TIME, true, 1, 98},
};
