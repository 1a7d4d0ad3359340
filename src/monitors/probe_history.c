#include "monitors/probe_history.h"

#include "monitors/probes.h"
#include "sim/collective.h"

#include <stdlib.h>

enum {
    POINT_BYTES = 4 * sizeof(float),
    VECTOR_BYTES = AXIS_COUNT * sizeof(float),
    PAGE_BYTES = 1 << 20
};

static size_t points_kept(const Entity *entity) {
    return entity->probe.history ? entity->probe.points.count : 0;
}

static size_t count_points(EntityList entities) {
    size_t count = 0;
    for (size_t index = 0; index < entities.count; index++) {
        count += points_kept(&entities.at[index]);
    }
    return count;
}

static int lines_for(size_t point_count) {
    return (int)clamp(PAGE_BYTES / ((double)point_count * VECTOR_BYTES + 1), 1, MOST_LINES);
}

/* The points, and the page with the two copies that its readback keeps. */
double probe_history_bytes(const Scene *scene) {
    const size_t count = count_points(scene_entities(scene));
    return (double)count * (POINT_BYTES + VECTOR_BYTES * 3 * lines_for(count));
}

static void open_with(ProbeHistory *history, const Level *level, const float *points,
                      size_t count) {
    const Grid *grid = &level->grid;
    *history = (ProbeHistory){.grid = grid,
                              .snowpack = level->has_snow ? &level->snow.snowpack : NULL,
                              .point_count = count,
                              .page_lines = lines_for(count)};
    const size_t page_bytes = count * VECTOR_BYTES * history->page_lines;
    history->program = grid_program(grid, "monitors/probes.cl", "");
    history->points = buffer_create(grid->device, count * POINT_BYTES);
    history->winds = buffer_create(grid->device, page_bytes);
    history->readback = readback_create(grid->device, page_bytes);
    buffer_write(history->points, 0, points, count * POINT_BYTES);
}

/* A failure on another rank is reported by the next call that can fail. */
static void end_collective(const ProbeHistory *history) {
    flurry_error cause;
    const flurry_status status =
        collective_end(device_check(history->grid->device, &cause), &cause);
    if (status) {
        device_fail(history->grid->device, status, "%s", cause.message);
    }
}

void probe_history_open(ProbeHistory *history, const Level *level, const float *points,
                        size_t bytes) {
    collective_begin(COLLECTIVE_OPEN_HISTORY, points, bytes, NULL);
    open_with(history, level, points, bytes / POINT_BYTES);
    end_collective(history);
}

void probe_history_init(ProbeHistory *history, const Level *level, EntityList entities) {
    const Grid *grid = &level->grid;
    const size_t count = count_points(entities);
    *history = (ProbeHistory){.grid = grid, .page_lines = lines_for(0)};
    float(*points)[4] = device_new_array(grid->device, count, sizeof *points);
    if (!points) {
        return;
    }
    size_t placed = 0;
    for (size_t index = 0; index < entities.count; index++) {
        const Entity *entity = &entities.at[index];
        for (size_t point = 0; point < points_kept(entity); point++) {
            const Vec3 world = transform_point(&entity->to_world, entity->probe.points.at[point]);
            vec3_to_floats(grid_to_cells(&level->plan.shape, world), points[placed]);
            points[placed++][AXIS_COUNT] = (float)probe_height_in_column(level, entity, world);
        }
    }
    if (count > 0) {
        probe_history_open(history, level, points[0], count * sizeof *points);
    }
    free(points);
}

bool probe_history_note(ProbeHistory *history, double storm_seconds) {
    const Grid *grid = history->grid;
    Page *page = &history->open;
    if (history->point_count > 0 && page->lines < history->page_lines) {
        collective_begin(COLLECTIVE_NOTE_HISTORY, NULL, 0, NULL);
        LAUNCH(history->program, "sample_points", range_line(history->point_count),
               LAYOUT(&grid->layout), history->winds, page->lines, history->points,
               (int)history->point_count, XYZ(grid->velocity));
        const Snowpack *snowpack = history->snowpack;
        if (snowpack && snowpack->blocks_wind) {
            LAUNCH(history->program, "still_buried_points", range_line(history->point_count),
                   LAYOUT(&grid->layout), history->winds, page->lines, history->points,
                   (int)history->point_count, snowpack->segments, snowpack->surfaces);
        }
        page->storm_seconds[page->lines++] = storm_seconds;
        end_collective(history);
    }
    return page->lines == history->page_lines;
}

void probe_history_send(ProbeHistory *history) {
    if (history->point_count > 0) {
        collective_begin(COLLECTIVE_SEND_HISTORY, NULL, 0, NULL);
        grid_gather_items(history->grid, history->winds,
                          history->point_count * VECTOR_BYTES * history->open.lines);
        end_collective(history);
    }
    readback_start(history->readback, history->winds);
    history->sent = history->open;
    history->open.lines = 0;
}

const Page *probe_history_receive(ProbeHistory *history) {
    Page *page = &history->sent;
    page->winds = readback_wait(history->readback);
    page->lines = page->winds ? page->lines : 0;
    return page;
}
