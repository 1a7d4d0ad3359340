/* The wind at the snow surface, which is read from the grid and then kept. */
#ifndef MODELS_SNOW_SURFACE_WIND_H
#define MODELS_SNOW_SURFACE_WIND_H

#include "models/snow/snowpack.h"

/* What the snow needs of the wind, besides the grid's velocity. A buffer is NULL if the turbulence
 * model has none such. */
typedef struct Airflow {
    const Buffer *energy;    /* k */
    const Buffer *viscosity; /* over h */
    Vec3 wind;               /* that arrives, with its gust; in a section, its part along that */
    double gust;             /* that over the scene's speed */
} Airflow;

typedef struct SurfaceWinds {
    const Snowpack *snowpack;
    Program *program;
    Buffer *winds; /* SurfaceWind, for each of the snowpack's surfaces */
    double speed;  /* the Airflow's, when they were read */
} SurfaceWinds;

double surface_winds_bytes(const Layout *layout);

void surface_winds_init(SurfaceWinds *winds, const Snowpack *snowpack);

/* After the snowpack's surfaces have been listed anew. They must then be read. */
void surface_winds_follow_surfaces(SurfaceWinds *winds);

/* `roughness` is in metres. */
void surface_winds_read(SurfaceWinds *winds, const Airflow *air, double roughness);

#endif
