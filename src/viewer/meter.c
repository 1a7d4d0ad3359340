#include "viewer/meter.h"

#include "base/maths.h"

static const double rate_interval = 0.5;
static const double warming_time = 1;
static const double shortest_frame = 1e-4;
static const double bin_ratio = 1.01;

static void add_frame(Tally *tally, int steps, double wind_seconds) {
    tally->frames++;
    tally->steps += steps;
    tally->wind_seconds += wind_seconds;
}

bool meter_count(Meter *meter, double seconds, int steps, double wind_seconds) {
    if (meter->warming_seconds < warming_time) {
        meter->warming_seconds += seconds;
    } else {
        const double bin = round(log(seconds / shortest_frame) / log(bin_ratio));
        meter->bins[(int)clamp(bin, 0, METER_BINS - 1)]++;
        add_frame(&meter->total, steps, wind_seconds);
        meter->total_seconds += seconds;
    }
    add_frame(&meter->recent, steps, wind_seconds);
    meter->recent_seconds += seconds;
    if (meter->recent_seconds < rate_interval) {
        return false;
    }
    meter->rates = (Tally){meter->recent.frames / meter->recent_seconds,
                           meter->recent.steps / meter->recent_seconds,
                           meter->recent.wind_seconds / meter->recent_seconds};
    meter->recent = (Tally){0};
    meter->recent_seconds = 0;
    return true;
}

double meter_percentile(const Meter *meter, double share) {
    double frames = 0;
    for (int bin = 0; bin < METER_BINS; bin++) {
        frames += meter->bins[bin];
        if (frames > 0 && frames >= share * meter->total.frames) {
            return shortest_frame * pow(bin_ratio, bin);
        }
    }
    return 0;
}
