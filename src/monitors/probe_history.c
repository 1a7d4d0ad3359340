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
double logbook_bytes(const Scene *scene) {
    const size_t count = count_points(scene);
    return (double)count * (POINT_BYTES + VECTOR_BYTES * 3 * lines_for(count));
}

static void open_with(Logbook *logbook, const Grid *grid, const Cover *cover, const float *points,
                      size_t count) {
    *logbook = (Logbook){
        .grid = grid, .cover = cover, .point_count = count, .page_lines = lines_for(count)};
    const size_t page_bytes = count * VECTOR_BYTES * logbook->page_lines;
    logbook->program = grid_program(grid, "monitors/probe_history.cl", "");
    logbook->points = buffer_create(grid->device, count * POINT_BYTES);
    logbook->winds = buffer_create(grid->device, page_bytes);
    logbook->readback = readback_create(grid->device, page_bytes);
    buffer_write(logbook->points, 0, points, count * POINT_BYTES);
}

/* A failure on another rank is reported by the next call that can fail. */
static void end_duty(const Logbook *logbook) {
    flurry_error cause;
    const flurry_status status = crew_dismiss(device_check(logbook->grid->device, &cause), &cause);
    if (status) {
        device_fail(logbook->grid->device, status, "%s", cause.message);
    }
}

void logbook_open(Logbook *logbook, const Grid *grid, const Cover *cover, const float *points,
                  size_t bytes) {
    crew_summon(DUTY_OPEN_LOG, points, bytes, NULL);
    open_with(logbook, grid, cover, points, bytes / POINT_BYTES);
    end_duty(logbook);
}

void logbook_init(Logbook *logbook, const Sim *sim, const Scene *scene) {
    const Grid *grid = &sim->grid;
    const size_t count = count_points(scene);
    *logbook = (Logbook){.grid = grid, .page_lines = lines_for(0)};
    float(*points)[4] = device_new_array(grid->device, count, sizeof *points);
    if (!points) {
        return;
    }
    size_t placed = 0;
    for (size_t index = 0; index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        for (size_t point = 0; point < points_kept(entity); point++) {
            const Vec3 world = transform_point(&entity->to_world, entity->probe.points.at[point]);
            vec3_to_floats(plan_to_cells(&sim->plan, world), points[placed]);
            points[placed++][AXIS_COUNT] = (float)sim_height_in_column(sim, entity, world);
        }
    }
    if (count > 0) {
        logbook_open(logbook, grid, sim->peaks.cover, points[0], count * sizeof *points);
    }
    free(points);
}

bool logbook_note(Logbook *logbook, double storm_seconds) {
    const Grid *grid = logbook->grid;
    Page *page = &logbook->open;
    if (logbook->point_count > 0 && page->lines < logbook->page_lines) {
        crew_summon(DUTY_NOTE_LOG, NULL, 0, NULL);
        LAUNCH(logbook->program, "log_wind", range_line(logbook->point_count),
               LAYOUT(&grid->layout), logbook->winds, page->lines, logbook->points,
               (int)logbook->point_count, XYZ(grid->velocity));
        const Cover *cover = logbook->cover;
        if (cover && cover->blocks_wind) {
            LAUNCH(logbook->program, "still_buried_points", range_line(logbook->point_count),
                   LAYOUT(&grid->layout), logbook->winds, page->lines, logbook->points,
                   (int)logbook->point_count, cover->shafts, cover->surfaces);
        }
        page->storm_seconds[page->lines++] = storm_seconds;
        end_duty(logbook);
    }
    return page->lines == logbook->page_lines;
}

void logbook_send(Logbook *logbook) {
    if (logbook->point_count > 0) {
        crew_summon(DUTY_SEND_LOG, NULL, 0, NULL);
        grid_gather_items(logbook->grid, logbook->winds,
                          logbook->point_count * VECTOR_BYTES * logbook->open.lines);
        end_duty(logbook);
    }
    readback_start(logbook->readback, logbook->winds);
    logbook->sent = logbook->open;
    logbook->open.lines = 0;
}

const Page *logbook_receive(Logbook *logbook) {
    Page *page = &logbook->sent;
    page->winds = readback_wait(logbook->readback);
    page->lines = page->winds ? page->lines : 0;
    return page;
}
