#include "monitors/probe_history.h"

#include "sim/collective.h"
#include "sim/sim.h"

#include <stdlib.h>

enum {
    POINT_BYTES = 4 * sizeof(float),
    VECTOR_BYTES = AXIS_COUNT * sizeof(float),
    PAGE_BYTES = 1 << 20
};

static size_t points_kept(const Entity *entity) {
    return entity->probe.history ? entity->probe.points.count : 0;
}

static size_t count_points(const Scene *scene) {
    size_t count = 0;
    for (size_t index = 0; index < scene->entity_count; index++) {
        count += points_kept(&scene->entities[index]);
    }
    return count;
}

static int lines_for(size_t point_count) {
    return (int)clamp(PAGE_BYTES / ((double)point_count * VECTOR_BYTES + 1), 1, MOST_LINES);
}

/* The points, and the page with the two copies that its readback keeps. */
double probe_history_bytes(const Scene *scene) {
    const size_t count = count_points(scene);
    return (double)count * (POINT_BYTES + VECTOR_BYTES * 3 * lines_for(count));
}

static void open_with(ProbeHistory *probe_history, const Grid *grid, const Snowpack *snowpack,
                      const float *points, size_t count) {
    *probe_history = (ProbeHistory){
        .grid = grid, .snowpack = snowpack, .point_count = count, .page_lines = lines_for(count)};
    const size_t page_bytes = count * VECTOR_BYTES * probe_history->page_lines;
    probe_history->program = grid_program(grid, "monitors/probe_history.cl", "");
    probe_history->points = buffer_create(grid->device, count * POINT_BYTES);
    probe_history->winds = buffer_create(grid->device, page_bytes);
    probe_history->readback = readback_create(grid->device, page_bytes);
    buffer_write(probe_history->points, 0, points, count * POINT_BYTES);
}

/* A failure on another rank is reported by the next call that can fail. */
static void end_collective(const ProbeHistory *probe_history) {
    flurry_error cause;
    const flurry_status status =
        collective_end(device_check(probe_history->grid->device, &cause), &cause);
    if (status) {
        device_fail(probe_history->grid->device, status, "%s", cause.message);
    }
}

void probe_history_open(ProbeHistory *probe_history, const Grid *grid, const Snowpack *snowpack,
                        const float *points, size_t bytes) {
    collective_begin(COLLECTIVE_OPEN_LOG, points, bytes, NULL);
    open_with(probe_history, grid, snowpack, points, bytes / POINT_BYTES);
    end_collective(probe_history);
}

void probe_history_init(ProbeHistory *probe_history, const Sim *sim, const Scene *scene) {
    const Grid *grid = &sim->grid;
    const size_t count = count_points(scene);
    *probe_history = (ProbeHistory){.grid = grid, .page_lines = lines_for(0)};
    float(*points)[4] = device_new_array(grid->device, count, sizeof *points);
    if (!points) {
        return;
    }
    size_t placed = 0;
    for (size_t index = 0; index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        for (size_t point = 0; point < points_kept(entity); point++) {
            const Vec3 world = transform_point(&entity->to_world, entity->probe.points.at[point]);
            vec3_to_floats(grid_to_cells(&sim->plan.shape, world), points[placed]);
            points[placed++][AXIS_COUNT] = (float)sim_height_in_column(sim, entity, world);
        }
    }
    if (count > 0) {
        probe_history_open(probe_history, grid, sim->peaks.snowpack, points[0],
                           count * sizeof *points);
    }
    free(points);
}

bool probe_history_note(ProbeHistory *probe_history, double storm_seconds) {
    const Grid *grid = probe_history->grid;
    Page *page = &probe_history->open;
    if (probe_history->point_count > 0 && page->lines < probe_history->page_lines) {
        collective_begin(COLLECTIVE_NOTE_LOG, NULL, 0, NULL);
        LAUNCH(probe_history->program, "log_wind", range_line(probe_history->point_count),
               LAYOUT(&grid->layout), probe_history->winds, page->lines, probe_history->points,
               (int)probe_history->point_count, XYZ(grid->velocity));
        const Snowpack *snowpack = probe_history->snowpack;
        if (snowpack && snowpack->blocks_wind) {
            LAUNCH(probe_history->program, "still_buried_points",
                   range_line(probe_history->point_count), LAYOUT(&grid->layout),
                   probe_history->winds, page->lines, probe_history->points,
                   (int)probe_history->point_count, snowpack->segments, snowpack->surfaces);
        }
        page->storm_seconds[page->lines++] = storm_seconds;
        end_collective(probe_history);
    }
    return page->lines == probe_history->page_lines;
}

void probe_history_send(ProbeHistory *probe_history) {
    if (probe_history->point_count > 0) {
        collective_begin(COLLECTIVE_SEND_LOG, NULL, 0, NULL);
        grid_gather_items(probe_history->grid, probe_history->winds,
                          probe_history->point_count * VECTOR_BYTES * probe_history->open.lines);
        end_collective(probe_history);
    }
    readback_start(probe_history->readback, probe_history->winds);
    probe_history->sent = probe_history->open;
    probe_history->open.lines = 0;
}

const Page *probe_history_receive(ProbeHistory *probe_history) {
    Page *page = &probe_history->sent;
    page->winds = readback_wait(probe_history->readback);
    page->lines = page->winds ? page->lines : 0;
    return page;
}
