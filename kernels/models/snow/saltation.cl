/* Saltation: div q = (q_target - |q|) / L = -dm/dt, upwinded.
 *
 * A load is the mass that passes over a column in one step of storm time. It moves on by one column
 * a step, so the flux settles in the time that the wind takes to cross the domain. */
#include "grid/random.cl"
#include "models/snow/cover.cl"
#include "models/snow/friction.cl"
#include "models/snow/route.cl"

/* Snow that is moving is kept moving by this share of the friction that it took to lift it. So
 * between what a wind gathers and what it can hold, the snowpack rests. */
#define IMPACT_THRESHOLD_RATIO 0.78f

/* Cells over which the flux drops its excess, or picks up snow that has only just landed.
 */
#define DEPOSITION_LENGTH 3.0f

/* The share of such snow that is still loose a step later. */
#define LOOSE_KEPT 0.98f

/* The weight of a step in `growth`. */
#define GROWTH_WEIGHT (1.0f / 32)

/* The land upwind is taken to be like the column at the side. So a flat field starts at rest. */
INLINE uint take_supply(global const Surface *surfaces, global const Surface *here,
                        global SaltationFlux *saltation, float3 heading, float gathered,
                        const SaltationParameters *parameters, float dither) {
    float width = 0;
    FOR_EACH_WAY(way) {
        const bool open = here->beside[way] == SEGMENT_OUTSIDE && parameters->open_sides >> way & 1;
        width += open ? share_from(surfaces, here, way, heading, parameters) : 0;
    }
    if (width == 0) {
        return 0;
    }
    const float flux =
        clamp((parameters->upwind_store - saltation->supplied) / parameters->storm_seconds, 0.0f,
              parameters->supply * gathered);
    saltation->supplied += flux * parameters->storm_seconds;
    return (uint)(width * flux * parameters->units_per_flux + dither);
}

/* What a load gains, or if negative drops, over `length` cells. `bounds` are the loads that the
 * wind gathers and that it can hold. */
INLINE float exchange_of(float load, float2 bounds, float loose, float length,
                         const SaltationParameters *parameters) {
    const float quickly = length / (length + DEPOSITION_LENGTH);
    if (load > bounds.hi) {
        return (bounds.hi - load) * quickly;
    }
    const float want = fmax(bounds.lo - load, 0.0f);
    return fmax(want * length / (length + parameters->saturation_length),
                fmin(want * quickly, loose));
}

/* The parts sum to the whole. What goes over a cliff is kept aside, to become a flake. */
INLINE void send_on(global const Surface *surfaces, global const Surface *here,
                    global SaltationFlux *saltation, global uint *arrivals, global uint *counters,
                    int outflow_account, const Route *route, uint load, float dither) {
    float shares = 0;
    float widest_edge = 0;
    uint sent = 0;
    FOR_EACH_WAY(way) {
        if (route->shares[way] == 0) {
            continue;
        }
        shares += route->shares[way];
        const bool last = shares > 0.9999f * route->width;
        const uint due =
            last ? load : clamp((uint)(shares / route->width * load + dither), sent, load);
        if (here->beside[way] == SEGMENT_OUTSIDE) {
            book(counters, outflow_account, due - sent);
        } else if (drop_towards(surfaces, here, way) <= STEEPEST_SLOPE) {
            atomic_add(arrivals + here->beside[way], due - sent);
        } else {
            saltation->over_edge += due - sent;
            saltation->edge = route->shares[way] > widest_edge ? way : saltation->edge;
            widest_edge = fmax(widest_edge, route->shares[way]);
        }
        sent = due;
    }
}

/* What came in the last step comes again in this one, stretched to its length. The snowpack lends
 * what is not held in the air. A change in the weather reaches it at once, too: a load that lagged
 * would gather snow at every rise and keep it at every drop. */
INLINE long load_of(global SaltationFlux *saltation, long lying, float due,
                    const SaltationParameters *parameters, float dither) {
    const float predicted =
        parameters->predicts * (due - saltation->due) * parameters->units_per_flux;
    const long stretched = (long)fmin(
        saltation->arrived * parameters->step_ratio + predicted + dither, (float)FULL_VOXEL);
    saltation->due = due;
    return clamp(stretched, (long)saltation->held, saltation->held + lying);
}

INLINE void store_diagnostics(global SaltationFlux *saltation, float friction, float growth,
                              float3 flux) {
    const float lately = mix(saltation->growth, growth, GROWTH_WEIGHT);
    saltation->friction_ratio = friction;
    saltation->growth = fabs(lately) < 1e-20f ? 0 : lately;
    vstore3(flux, 0, saltation->flux);
}

/* Sends each load on, into `arrivals`. The surfaces' deposits are the flakes that have just landed.
 */
kernel void saltate(Layout grid, global Surface *surfaces, int count, global SaltationFlux *fluxes,
                    global uint *arrivals, global uint *counters, global const float *u,
                    global const float *v, global const float *w, global const ushort *covers,
                    SaltationParameters parameters) {
    if (get_global_id(0) >= (size_t)count || is_void(grid, covers, surfaces + get_global_id(0))) {
        return;
    }
    global Surface *here = surfaces + get_global_id(0);
    global SaltationFlux *saltation = fluxes + get_global_id(0);
    const SurfaceShear shear = shear_on(grid, u, v, w, surfaces, here, &parameters);
    const Route route = route_of(grid, surfaces, here, shear.heading, &parameters);
    const float threshold = threshold_on(route.rise, &parameters);
    const float2 capacity = fmin(
        (float2)(saturated_flux(shear.friction, threshold, &parameters),
                 saturated_flux(shear.friction / IMPACT_THRESHOLD_RATIO, threshold, &parameters)),
        LARGEST_LOAD / parameters.units_per_flux);
    const float dither = unit_of(key_of_surface(here, parameters.seed));

    const long lying = here->mass + here->gain + here->deposits;
    const uint supply =
        take_supply(surfaces, here, saltation, shear.heading, capacity.lo, &parameters, dither);
    if (supply) {
        book(counters, ACCOUNT_BLOWN_IN, supply);
    }
    const float due = capacity.lo * route.width - supply / parameters.units_per_flux;
    const long passing = load_of(saltation, lying, due, &parameters, dither);
    const long load = passing + supply;
    const float loose = fmin(saltation->loose * LOOSE_KEPT + here->deposits, (float)lying);
    const bool stuck = route.width < 1e-3f || saltation->over_edge > FULL_VOXEL;
    const float units = parameters.units_per_flux * route.width;
    const float wanted = exchange_of(load, capacity * units, loose, 1 / route.width, &parameters);
    saltation->held -= passing;
    const long lifted =
        stuck ? -load : clamp((long)floor(wanted + dither), -load, lying + min(saltation->held, 0));
    here->gain -= lifted;
    if (load + lifted) {
        send_on(surfaces, here, saltation, arrivals, counters, parameters.outflow_account, &route,
                load + lifted, dither);
    }
    saltation->loose = loose < 1 ? 0 : fmax(loose - max(lifted, 0L), 0.0f);
    store_diagnostics(saltation, shear.friction / threshold, -lifted * parameters.speed_per_unit,
                      stuck ? 0 : (load + lifted) / units * shear.heading);
}

/* Repays the snowpack out of what has arrived. The air holds no more than one load, nor less than
 * none. */
kernel void take_arrivals(global Surface *surfaces, int count, global SaltationFlux *fluxes,
                          global uint *arrivals) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count) {
        global SaltationFlux *saltation = fluxes + index;
        const int balance = saltation->held + (int)arrivals[index];
        saltation->arrived = arrivals[index];
        saltation->held = clamp(balance, 0, (int)arrivals[index]);
        surfaces[index].gain += balance - saltation->held;
        arrivals[index] = 0;
    }
}

/* Lays down all that is on its way. */
kernel void stop_saltation(global Surface *surfaces, int count, global SaltationFlux *fluxes) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count) {
        const SaltationFlux still = {0};
        surfaces[index].gain += (long)fluxes[index].held + fluxes[index].over_edge;
        fluxes[index] = still;
    }
}
