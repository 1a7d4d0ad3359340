#include "weather/file/table/names.h"

#include "base/array.h"
#include "base/text.h"

/* In plain English, and those of Open-Meteo, Meteostat, NASA POWER, the Iowa mesonet, Environment
 * Canada, NREL, PVGIS, MeteoIO, Campbell's loggers, ECMWF, NCEP and the CF conventions. */
static const Name names[] = {
    {MEASURE_SPEED, ORIGIN_PLAIN,
     "windspeed windspd speed wind ws vw windvelocity meanwindspeed avgwindspeed windspeedavg "
     "windspeedmean averagewindspeed",
     "", 0},
    {MEASURE_SPEED, ORIGIN_PLAIN, "wspd", "km/h", 0},
    {MEASURE_SPEED, ORIGIN_PLAIN, "sknt", "kn", 0},
    {MEASURE_SPEED, ORIGIN_JARGON, "sped", "mph", 0},
    {MEASURE_SPEED, ORIGIN_JARGON, "si10 10si ws10 sfcwind", "m/s", 10},
    {MEASURE_DIRECTION, ORIGIN_PLAIN,
     "winddirection winddir direction dir wd dw wdir drct from windfrom bearing windbearing "
     "winddirectiondominant winddeg",
     "", 0},
    {MEASURE_DIRECTION, ORIGIN_JARGON, "windfromdirection wdir10 10wdir wd10", "", 0},
    {MEASURE_EASTWARD, ORIGIN_JARGON, "u uwind windu ugrd uwnd eastwardwind ucomponentofwind",
     "m/s", 0},
    {MEASURE_EASTWARD, ORIGIN_JARGON, "u10 10u uas", "m/s", 10},
    {MEASURE_EASTWARD, ORIGIN_JARGON, "u100 100u", "m/s", 100},
    {MEASURE_NORTHWARD, ORIGIN_JARGON, "v vwind windv vgrd vwnd northwardwind vcomponentofwind",
     "m/s", 0},
    {MEASURE_NORTHWARD, ORIGIN_JARGON, "v10 10v vas", "m/s", 10},
    {MEASURE_NORTHWARD, ORIGIN_JARGON, "v100 100v", "m/s", 100},
    {MEASURE_TEMPERATURE, ORIGIN_PLAIN,
     "temperature temp airtemperature airtemp temperatureair tempair tair ta t tavg meantemp "
     "meantemperature temperaturemean drybulb drybulbtemperature",
     "", 0},
    {MEASURE_TEMPERATURE, ORIGIN_PLAIN, "tmpf", "F", 0},
    {MEASURE_TEMPERATURE, ORIGIN_PLAIN, "tmpc", "C", 0},
    {MEASURE_TEMPERATURE, ORIGIN_JARGON, "2t tas tmp atmp airt", "", 0},
    {MEASURE_TEMPERATURE, ORIGIN_JARGON, "airtc", "C", 0},
    {MEASURE_TEMPERATURE, ORIGIN_JARGON, "airtf", "F", 0},
    {MEASURE_HUMIDITY, ORIGIN_PLAIN,
     "relativehumidity relhumidity relhum humidity rh relh rhum hurs", "", 0},
    {MEASURE_DEW_POINT, ORIGIN_PLAIN,
     "dewpoint dewpointtemperature dewpointtemp dewp dwpt dpt tdew td d2m 2d", "", 0},
    {MEASURE_DEW_POINT, ORIGIN_JARGON, "dwpf", "F", 0},
    {MEASURE_DEW_POINT, ORIGIN_JARGON, "dwpc", "C", 0},
    {MEASURE_PRECIPITATION, ORIGIN_PLAIN,
     "precipitation precip prec prcp psum precipitationsum precipitationamount precipamount "
     "totalprecip totalprecipitation prectotcorr precipitationrate",
     "", 0},
    {MEASURE_PRECIPITATION, ORIGIN_AIRPORT, "p01i", "in", 0},
    {MEASURE_PRECIPITATION, ORIGIN_AIRPORT, "p01m", "mm", 0},
    {MEASURE_PRECIPITATION, ORIGIN_JARGON, "lprecipdepth prectot apcp tprate precipitationflux", "",
     0},
    {MEASURE_PRECIPITATION, ORIGIN_ECMWF, "tp totalprecipitationhourly", "m", 0},
    {MEASURE_PRECIPITATION, ORIGIN_ECMWF, "mtpr avgtprate", "mm/s", 0},
    {MEASURE_PERIOD, ORIGIN_PLAIN, "lprecipquantity precipitationperiod", "h", 0},
    {MEASURE_SNOWFALL, ORIGIN_PLAIN, "snowfall snowfallsum totalsnow newsnow", "", 0},
    {MEASURE_SNOWFALL, ORIGIN_JARGON, "snowfallflux snowfallamount prsn snowf", "", 0},
    {MEASURE_SNOWFALL, ORIGIN_ECMWF, "sf", "m", 0},
    {MEASURE_RAINFALL, ORIGIN_PLAIN, "rain rainfall rainsum rainf rainfallflux rainfallamount", "",
     0},
    {MEASURE_SHORTWAVE, ORIGIN_PLAIN,
     "shortwave shortwaveradiation shortwavein shortwaveradiationin solarradiation globalradiation "
     "globalhorizontal globalhoriz ghi gh sw swin swdown swdn iswr rsds dswrf swgdn allskysfcswdwn "
     "slrw surfacedownwellingshortwavefluxinair",
     "", 0},
    {MEASURE_SHORTWAVE, ORIGIN_JARGON, "slrkw", "kW/m2", 0},
    {MEASURE_SHORTWAVE, ORIGIN_ECMWF, "ssrd surfacesolarradiationdownwards", "J/m2", 0},
    {MEASURE_LONGWAVE, ORIGIN_PLAIN,
     "longwave longwaveradiation longwavein longwaveradiationin irh lw lwin lwdown lwdn ilwr rlds "
     "dlwrf allskysfclwdwn surfacedownwellinglongwavefluxinair",
     "", 0},
    {MEASURE_LONGWAVE, ORIGIN_ECMWF, "strd surfacethermalradiationdownwards", "J/m2", 0},
};

const Name *name_find(Measure measure, const char *stem) {
    for (const Name *name = names; name < names + COUNT_OF(names); name++) {
        if (name->measure == measure && word_is_among(stem, name->stems)) {
            return name;
        }
    }
    return NULL;
}
