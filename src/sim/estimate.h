/* How long a run will take, reckoned before it starts. */
#ifndef SIM_ESTIMATE_H
#define SIM_ESTIMATE_H

#include "sim/plan.h"

/* All zero for a scene with no duration. */
typedef struct Estimate {
    double wind_seconds; /* 0 for a frozen wind */
    double steps;
    double seconds; /* of wall time on this machine's processors, without compiling */
} Estimate;

Estimate estimate_run(const Site *site, const Plan *plans);

#endif
