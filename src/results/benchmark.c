#include "results/benchmark.h"

#include "base/array.h"
#include "base/system/system.h"
#include "sim/frozen_wind.h"

#include <stdlib.h>
#include <string.h>

/* Fills the figures of the steps on the clock. */
static flurry_status run_steps(World *world, uint64_t steps, Benchmark *result,
                               flurry_error *error) {
    const flurry_sim_info *info = world->info;
    const double wall_before = sim_step_seconds(world->sim);
    const double wind_before = info->wind_seconds;
    const uint64_t ticks_before = sim_level(world->sim)->planar.plane.ticks;
    for (uint64_t step = 0; step < steps; step++) {
        TRY(world_step(world, error));
        result->cycles += info->pressure_cycles / (double)steps;
        result->divergence = fmax(result->divergence, info->divergence);
    }
    TRY(sim_wait(world->sim, error));
    result->steps = steps;
    result->ticks = sim_level(world->sim)->planar.plane.ticks - ticks_before;
    result->seconds = sim_step_seconds(world->sim) - wall_before;
    result->courant =
        info->wind_speed * (info->wind_seconds - wind_before) / (double)steps / info->cell;
    return FLURRY_OK;
}

static int slower_first(const void *a, const void *b) {
    const double difference = ((const KernelTime *)b)->seconds - ((const KernelTime *)a)->seconds;
    return (difference > 0) - (difference < 0);
}

static flurry_status measure(World *world, const Notifier *notifier, uint64_t steps,
                             Benchmark *benchmark, flurry_error *error) {
    Benchmark ignored = {0};
    frozen_wind_end(world->sim);
    notify(notifier, FLURRY_NOTICE_ACTIVITY, "letting the flow develop");
    TRY(run_steps(world, steps, &ignored, error));
    if (sim_level(world->sim)->planar.model) {
        notify(notifier, FLURRY_NOTICE_ACTIVITY, "timing a plain C loop");
        benchmark->reference_tick_seconds =
            sim_level(world->sim)
                ->planar.model->time_reference(sim_level(world->sim)->planar.self, steps) /
            (double)steps;
    }
    notify(notifier, FLURRY_NOTICE_ACTIVITY, "timing steps");
    TRY(run_steps(world, steps, benchmark, error));
    notify(notifier, FLURRY_NOTICE_ACTIVITY, "timing kernels");
    device_profile(sim_device(world->sim), true);
    const flurry_status status = run_steps(world, steps, &ignored, error);
    device_profile(sim_device(world->sim), false);
    TRY(status);

    size_t count = 0;
    const KernelTime *times = device_kernel_times(sim_device(world->sim), &count);
    benchmark->kernel_count =
        count < COUNT_OF(benchmark->kernels) ? count : COUNT_OF(benchmark->kernels);
    memcpy(benchmark->kernels, times, benchmark->kernel_count * sizeof *times);
    qsort(benchmark->kernels, benchmark->kernel_count, sizeof *times, slower_first);

    memcpy(benchmark->device, device_facts(sim_device(world->sim))->name, sizeof benchmark->device);
    benchmark->plan = *world->plan;
    benchmark->cells = (double)(sim_level(world->sim)->planar.model
                                    ? plane_cells(&world->plan->plane)
                                    : layout_cells(&sim_level(world->sim)->grid.layout));
    benchmark->device_bytes = (double)device_allocated_bytes(sim_device(world->sim));
    benchmark->peak_bytes = system_peak_bytes();
    return FLURRY_OK;
}

/* On a device of its own, once the world's memory is free again. */
static flurry_status measure_bandwidth(const SimOptions *options, double *bandwidth,
                                       flurry_error *error) {
    Device *device = NULL;
    TRY(device_create(options->device, &options->notifier, &device, error));
    *bandwidth = device_copy_bandwidth(device);
    const flurry_status status = device_check(device, error);
    device_destroy(device);
    return status;
}

flurry_status benchmark_run(const Scene *scene, const SimOptions *options, uint64_t steps,
                            Benchmark *benchmark, flurry_error *error) {
    if (steps == 0) {
        return FAIL(error, FLURRY_BAD_INPUT, "a benchmark needs at least one step");
    }
    *benchmark = (Benchmark){0};
    World *world = NULL;
    TRY(world_create(scene, options, &world, error));
    const flurry_status status = measure(world, &options->notifier, steps, benchmark, error);
    world_destroy(world);
    return status ? status : measure_bandwidth(options, &benchmark->copy_bandwidth, error);
}
