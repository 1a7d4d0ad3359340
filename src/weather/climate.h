/* What the weather makes of snow. docs/weather.md gives the sources. Winds are in m/s at 10 m over
 * open snow, and temperatures in C. */
#ifndef WEATHER_CLIMATE_H
#define WEATHER_CLIMATE_H

/* The friction velocity at which level snow starts to blow. */
double climate_threshold(double temperature);

/* kg/m3 of snow that falls in this weather, once the wind has packed it. */
double climate_density(double temperature, double wind);

/* The kg/m/s that blow over a long open field, by Tabler's law. */
double climate_field_flux(double wind);

/* A generous figure for the kg/m/s that blow over the most exposed snow of a site. Below the wind
 * at which it is 0, nothing is taken to move. */
double climate_exposed_flux(double wind, double threshold);

#endif
