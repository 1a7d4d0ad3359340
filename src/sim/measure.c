#include "sim/sim.h"

enum { POINTS_AT_ONCE = 1024 };

flurry_status sim_snow_surface(Sim *sim, const SnowMesh **surface, flurry_error *error) {
    *surface = &sim->mesher.shown;
    return mesher_catch_up(&sim->mesher, sim->info.steps, error);
}

flurry_status sim_count_snow(Sim *sim, flurry_ledger *ledger, flurry_error *error) {
    *ledger = sim->info.has_snow ? snow_ledger(&sim->snow) : (flurry_ledger){0};
    return device_check(sim->device, error);
}

double sim_height_in_column(const Sim *sim, const Entity *probe, Vec3 point) {
    const Terrain *terrain = &sim->site.terrain;
    const Transform to_world = grid_to_world(&sim->plan.shape);
    const Vec3 cells = grid_to_cells(&sim->plan.shape, point);
    const Vec3 centre = vec3(floor(cells.x) + 0.5, floor(cells.y) + 0.5, 0);
    const Vec3 middle = transform_point(&to_world, vec3_scale(centre, sim->info.cell));
    const double rise = terrain_height(terrain, middle) - terrain_height(terrain, point);
    return cells.z + (probe->on_ground ? rise / sim->info.cell : 0);
}

static flurry_status gather_peaks(Sim *sim, PlacedPeak **peaks, flurry_error *error) {
    *peaks = peaks_gather(&sim->peaks);
    return device_check(sim->device, error);
}

flurry_status sim_gather_peaks(Sim *sim, PlacedPeak **peaks, flurry_error *error) {
    *peaks = NULL;
    return ON_ALL_RANKS(COLLECTIVE_GATHER_PEAKS, NULL, 0, gather_peaks(sim, peaks, error), error);
}

FieldList sim_list_state(const Sim *sim) {
    FieldList fields = {0};
    wind_list_state(&sim->wind, &fields);
    tracers_list_state(&sim->tracers, &fields);
    means_list_state(&sim->means, &fields);
    if (sim->info.has_snow) {
        snow_list_state(&sim->snow, &fields);
    }
    planar_list_state(sim, &fields);
    return fields;
}

static flurry_status measure(Sim *sim, Outcome *outcome, flurry_error *error) {
    *outcome = (Outcome){.divergence = wind_divergence(&sim->wind)};
    /* The last steps' readings have not been seen yet. */
    sim->diverged = !isfinite(outcome->divergence);
    TRY(sim_wait(sim, error));

    if (sim->info.has_snow) {
        const float *depths = NULL;
        TRY(mesher_measure(&sim->mesher, &depths, error));
        for (size_t index = 0; index < sim->voxels.floor_count; index++) {
            outcome->deepest_snow =
                fmax(outcome->deepest_snow, depths[index] * sim->plan.shape.cell);
        }
        outcome->ledger = snow_ledger(&sim->snow);
    }
    outcome->tally_count = planar_tally(sim, outcome->tallies);
    const FieldList fields = sim_list_state(sim);
    outcome->hash = state_hash(&sim->grid, &fields);
    return device_check(sim->device, error);
}

flurry_status sim_measure(Sim *sim, Outcome *outcome, flurry_error *error) {
    TRY(sim_wait(sim, error));
    return ON_ALL_RANKS(COLLECTIVE_MEASURE, NULL, 0, measure(sim, outcome, error), error);
}

static flurry_status sample(Sim *sim, Buffer *const *velocity, const Vec3 *points, size_t count,
                            Vec3 *winds, flurry_error *error) {
    float batch[POINTS_AT_ONCE][4] = {{0}};
    if (!sim->display.points) {
        sim->display.points = buffer_create(sim->device, sizeof batch);
    }
    for (size_t first = 0; first < count; first += POINTS_AT_ONCE) {
        const int taken = (int)fmin((double)(count - first), POINTS_AT_ONCE);
        for (int index = 0; index < taken; index++) {
            vec3_to_floats(grid_to_cells(&sim->plan.shape, points[first + index]), batch[index]);
        }
        buffer_write(sim->display.points, 0, batch, sizeof batch);
        LAUNCH(sim_display_program(sim), "probe_wind", range_line((size_t)taken),
               LAYOUT(&sim->grid.layout), sim->display.points, taken, XYZ(velocity));
        buffer_read(sim->display.points, 0, batch, sizeof batch);
        grid_gather_bytes(&sim->grid, batch, taken * sizeof *batch);
        for (int index = 0; winds && index < taken; index++) {
            winds[first + index] =
                grid_direction_in_world(&sim->plan.shape, vec3_from_floats(batch[index]));
        }
    }
    return device_check(sim->device, error);
}

flurry_status sim_sample_wind(Sim *sim, const Vec3 *points, size_t count, Vec3 *winds,
                              flurry_error *error) {
    return ON_ALL_RANKS(COLLECTIVE_SAMPLE, points, count * sizeof *points,
                        sample(sim, sim->grid.velocity, points, count, winds, error), error);
}

flurry_status sim_sample_mean_wind(Sim *sim, const Vec3 *points, size_t count, Vec3 *winds,
                                   flurry_error *error) {
    return ON_ALL_RANKS(COLLECTIVE_SAMPLE_MEAN, points, count * sizeof *points,
                        sample(sim, means_velocity(&sim->means), points, count, winds, error),
                        error);
}
