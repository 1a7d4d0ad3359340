#include "results/benchmark.h"
#include "results/formatting.h"
#include "results/results.h"

#include <inttypes.h>
#include <string.h>

static double kernel_seconds(const Benchmark *benchmark) {
    double sum = 0;
    for (size_t index = 0; index < benchmark->kernel_count; index++) {
        sum += benchmark->kernels[index].seconds;
    }
    return sum;
}

static double ns_per_cell(const Benchmark *benchmark, double seconds) {
    return 1e9 * seconds / (double)benchmark->steps / benchmark->cells;
}

static double ns_per_crossing(const Benchmark *benchmark) {
    return ns_per_cell(benchmark, benchmark->seconds) / benchmark->courant;
}

static double bandwidth_share(const Benchmark *benchmark, const KernelTime *kernel) {
    return kernel->seconds > 0 ? kernel->bytes / kernel->seconds / benchmark->copy_bandwidth : 0;
}

static json_t *number_if(bool known, double number) {
    return known ? json_real(number) : json_null();
}

static double tick_seconds(const Benchmark *benchmark) {
    return benchmark->seconds / (double)benchmark->ticks;
}

/* NULL if no plane model has ticked. */
static json_t *plane_as_json(const Benchmark *benchmark) {
    const Plan *plan = &benchmark->plan;
    if (benchmark->ticks == 0) {
        return NULL;
    }
    return json_pack("{ss s[ii] sf sf sf}", "model", plan->plane_model->name, "cells",
                     plan->plane.width, plan->plane.height, "tick_seconds", tick_seconds(benchmark),
                     "reference_tick_seconds", benchmark->reference_tick_seconds, "speed_up",
                     benchmark->reference_tick_seconds / tick_seconds(benchmark));
}

static json_t *as_json(const Benchmark *benchmark) {
    json_t *kernels = json_array();
    for (size_t index = 0; index < benchmark->kernel_count; index++) {
        const KernelTime *kernel = &benchmark->kernels[index];
        json_array_append_new(
            kernels, json_pack("{ss sf sf so}", "name", kernel->name, "launches_per_step",
                               (double)kernel->launches / (double)benchmark->steps, "ns_per_cell",
                               ns_per_cell(benchmark, kernel->seconds), "bandwidth_share",
                               number_if(kernel->bytes > 0, bandwidth_share(benchmark, kernel))));
    }
    return json_pack(
        "{ss so sI sf sf so sf sf sf sf sf so so*}", "device", benchmark->device, "cells",
        report_cells(&benchmark->plan), "steps", (json_int_t)benchmark->steps, "ns_per_cell_step",
        ns_per_cell(benchmark, benchmark->seconds), "courant", benchmark->courant,
        "ns_per_crossing", number_if(benchmark->courant > 0, ns_per_crossing(benchmark)),
        "cycles_per_step", benchmark->cycles, "max_divergence", benchmark->divergence,
        "device_bytes_per_cell", benchmark->device_bytes / benchmark->cells, "peak_bytes_per_cell",
        benchmark->peak_bytes / benchmark->cells, "copy_bytes_per_second",
        benchmark->copy_bandwidth, "kernels", kernels, "plane", plane_as_json(benchmark));
}

static void append_kernels(Text *report, const Benchmark *benchmark) {
    int width = (int)strlen("kernel");
    for (size_t index = 0; index < benchmark->kernel_count; index++) {
        const int length = (int)strlen(benchmark->kernels[index].name);
        width = length > width ? length : width;
    }
    text_append(report, "\n%-*s %15s %15s %9s %19s\n", width, "kernel", "launches a step",
                "ns a cell a step", "of time", "of copy bandwidth");
    for (size_t index = 0; index < benchmark->kernel_count; index++) {
        const KernelTime *kernel = &benchmark->kernels[index];
        text_append(report, "%-*s %15.1f %16.3f %7.1f %%", width, kernel->name,
                    (double)kernel->launches / (double)benchmark->steps,
                    ns_per_cell(benchmark, kernel->seconds),
                    100 * kernel->seconds / kernel_seconds(benchmark));
        text_append(report, kernel->bytes > 0 ? " %17.0f %%\n" : "\n",
                    100 * bandwidth_share(benchmark, kernel));
    }
}

static void append_text(Text *report, const Scene *scene, const Benchmark *benchmark) {
    text_append(report, "%s\ndevice    %s, copying %.1f GB/s\n", scene->settings.name,
                benchmark->device, 1e-9 * benchmark->copy_bandwidth);
    report_grid(report, &benchmark->plan);
    text_append(report, "memory    %.1f bytes a cell on the device; the process's peak was %s\n",
                benchmark->device_bytes / benchmark->cells,
                label_bytes(benchmark->peak_bytes).text);
    if (benchmark->cycles > 0) {
        text_append(report, "pressure  %.2f cycles a step; largest |div u| dt %.2g\n",
                    benchmark->cycles, benchmark->divergence);
    }
    text_append(report, "step      %.2f ns a cell, over %" PRIu64 " steps\n",
                ns_per_cell(benchmark, benchmark->seconds), benchmark->steps);
    if (benchmark->courant > 0) {
        text_append(report, "crossing  %.2f ns a cell, at an inflow Courant number of %.3f\n",
                    ns_per_crossing(benchmark), benchmark->courant);
    }
    if (benchmark->ticks > 0) {
        text_append(report,
                    "tick      %.3g ms, which is %.1f times as fast as a plain C loop's %.3g ms\n",
                    1e3 * tick_seconds(benchmark),
                    benchmark->reference_tick_seconds / tick_seconds(benchmark),
                    1e3 * benchmark->reference_tick_seconds);
    }
    if (benchmark->kernel_count > 0) {
        append_kernels(report, benchmark);
    }
}

flurry_status results_bench(const Scene *scene, const SimOptions *options, uint64_t steps,
                            flurry_format format, Text *report, flurry_error *error) {
    Benchmark benchmark;
    TRY(benchmark_run(scene, options, steps, &benchmark, error));
    if (format == FLURRY_FORMAT_JSON) {
        report_json(report, as_json(&benchmark));
    } else {
        append_text(report, scene, &benchmark);
    }
    return FLURRY_OK;
}
