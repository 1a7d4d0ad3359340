/* The ways by which blown snow enters and leaves a column. */
#ifndef MODELS_SNOW_ROUTE_CL
#define MODELS_SNOW_ROUTE_CL

#include "models/snow/surface.cl"

/* How far a slope of 1 turns the flux downhill. */
#define DOWNHILL_PULL 0.3f

/* However high the acceleration, no more than this passes in a step. */
#define LARGEST_LOAD (FULL_VOXEL / 4.0f)

/* The flux through each side of a column, for a unit flux over it. */
typedef struct Route {
    float shares[WAY_COUNT];
    float width; /* their sum */
    float rise;  /* the slope that it meets */
} Route;

INLINE float part_towards(float3 heading, int way) {
    return (way < 2 ? heading.x : heading.y) * (way % 2 ? 1 : -1);
}

/* Of the slope that leads that way; 0 at a cliff or a wall. */
INLINE float drop_of_slope(global const Surface *surfaces, global const Surface *here, int way,
                           const SaltationParameters *parameters) {
    const int back = way ^ 1;
    if (here->beside[way] == SEGMENT_OUTSIDE && parameters->ground_goes_on &&
        is_joined(surfaces, here, back)) {
        return clamp(surfaces[here->beside[back]].floor - here->floor, -STEEPEST_SLOPE,
                     STEEPEST_SLOPE);
    }
    return is_joined(surfaces, here, way) ? drop_towards(surfaces, here, way) : 0;
}

/* The share of its flux that a column like this one, beside it that way, would send here. */
INLINE float share_from(global const Surface *surfaces, global const Surface *here, int way,
                        float3 heading, const SaltationParameters *parameters) {
    const float drop = drop_of_slope(surfaces, here, way, parameters);
    return fmax(-part_towards(heading, way) - DOWNHILL_PULL * drop, 0.0f);
}

/* What a wall stops takes the other ways, so that the flux follows an oblique wall's steps.
 */
INLINE Route route_of(Layout grid, global const Surface *surfaces, global const Surface *here,
                      float3 heading, const SaltationParameters *parameters) {
    Route route = {{0}};
    float passing = 0;
    FOR_EACH_WAY(way) {
        const int next = here->beside[way];
        const float drop = drop_of_slope(surfaces, here, way, parameters);
        const float part = part_towards(heading, way);
        const float share = fmax(part + DOWNHILL_PULL * drop, 0.0f);
        const bool open = next == SEGMENT_OUTSIDE ? parameters->open_sides >> way & 1
                                                  : has_room(grid, surfaces, next);
        route.shares[way] = open ? share : 0;
        route.width += share;
        route.rise -= fmax(part, 0.0f) * drop;
        passing += route.shares[way];
    }
    const float boost = fmin(route.width / fmax(passing, 1e-6f), 4.0f);
    FOR_EACH_WAY(way) {
        route.shares[way] *= boost;
    }
    route.width = passing * boost;
    return route;
}

#endif
