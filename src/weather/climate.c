#include "weather/climate.h"

#include "base/maths.h"

static const double karman = 0.41;
static const double snow_roughness = 0.001;

/* How much faster than in the open the wind is over a crest or round a corner. */
static const double exposure = 1.5;

static double log_law(double height) {
    return log1p(height / snow_roughness) / karman;
}

/* Li and Pomeroy (1997), from the prairies' records of dry snow. */
double climate_threshold(double temperature) {
    const double t = clamp(temperature, -40, 5);
    return (9.43 + 0.18 * t + 0.0033 * t * t) / log_law(10);
}

/* Fresh snow by Hedstrom and Pomeroy (1998), and the wind's part by Liston and others (2007), whose
 * step of 25 kg/m3 at 5 m/s is kept. */
double climate_density(double temperature, double wind) {
    const double fresh = 67.92 + 51.25 * exp(fmin(temperature, 0) / 2.59);
    const double excess = wind * log_law(2) / log_law(10) - 5;
    return fresh + (excess < 0 ? 0 : 25 + 250 * (1 - exp(-0.2 * excess)));
}

double climate_field_flux(double wind) {
    return pow(wind, 3.8) / 233847;
}

/* Tabler's law, brought to 0 at the threshold. */
double climate_exposed_flux(double wind, double threshold) {
    const double speed = exposure * wind;
    const double least = threshold * log_law(10);
    return speed > least ? climate_field_flux(speed) * (1 - pow(least / speed, 2)) : 0;
}
