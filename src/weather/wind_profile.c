#include "weather/wind_profile.h"

#include "grid/constants.h"

static double log_law(const WindSettings *wind, double height) {
    return log1p(fmax(height, 0) / wind->roughness);
}

/* Linear between rows. Below the first the log law takes over; above the last, that row holds. */
static ProfileRow table_at(const WindSettings *wind, double height) {
    const ProfileRow *above = wind->profile.rows;
    if (height < above->height) {
        const double share = log_law(wind, height) / log_law(wind, above->height);
        return (ProfileRow){height, above->speed * share, above->energy};
    }
    for (size_t index = 1; index < wind->profile.count; index++) {
        const ProfileRow *below = above++;
        if (height < above->height) {
            const double share = (height - below->height) / (above->height - below->height);
            return (ProfileRow){height, lerp(below->speed, above->speed, share),
                                lerp(below->energy, above->energy, share)};
        }
    }
    return *above;
}

double profile_speed(const WindSettings *wind, double height) {
    if (wind->profile.kind == PROFILE_TABLE) {
        return table_at(wind, height).speed;
    }
    return wind->profile.kind == PROFILE_UNIFORM
               ? wind->speed
               : wind->speed * log_law(wind, height) / log_law(wind, wind->height);
}

double profile_friction(const WindSettings *wind, double height) {
    const double level = fmax(height, 2 * wind->roughness);
    return KARMAN * profile_speed(wind, level) / log_law(wind, level);
}

double profile_energy(const WindSettings *wind, double height) {
    return wind->profile.has_energy ? table_at(wind, height).energy
                                    : pow(profile_friction(wind, height), 2) / ROOT_C_MU;
}

/* It balances what the shear produces, but no eddy is larger than those of the log law. */
double profile_dissipation(const WindSettings *wind, double height) {
    const double stress = ROOT_C_MU * profile_energy(wind, height);
    const double shear =
        (profile_speed(wind, 1.1 * height) - profile_speed(wind, 0.9 * height)) / (0.2 * height);
    return stress * fmax(fabs(shear), sqrt(stress) / (KARMAN * (height + wind->roughness)));
}

Vec3 wind_direction(const GridShape *shape, const WindSettings *settings) {
    const double from = settings->from + settings->north + shape->turn;
    return vec3(-sin_degrees(from), shape->dimensions == 3 ? -cos_degrees(from) : 0, 0);
}
