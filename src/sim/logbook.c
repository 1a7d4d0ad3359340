#include "sim/logbook.h"

#include "base/array.h"

#include <stdlib.h>

enum { VECTOR_BYTES = AXIS_COUNT * sizeof(float), PAGE_BYTES = 1 << 20 };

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
    return (double)count * VECTOR_BYTES * (1 + 3 * lines_for(count));
}

static void place_points(const Logbook *logbook, const Plan *plan, const Scene *scene) {
    float(*points)[AXIS_COUNT] = array_new(logbook->point_count, sizeof *points);
    if (!points) {
        device_fail(logbook->grid->device, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    size_t placed = 0;
    for (size_t index = 0; index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        for (size_t point = 0; point < points_kept(entity); point++) {
            const Vec3 world = transform_point(&entity->to_world, entity->probe.points.at[point]);
            vec3_to_floats(plan_to_cells(plan, world), points[placed++]);
        }
    }
    buffer_write(logbook->points, 0, points, placed * sizeof *points);
    free(points);
}

void logbook_init(Logbook *logbook, const Grid *grid, const Plan *plan, const Scene *scene) {
    const size_t count = count_points(scene);
    *logbook = (Logbook){.grid = grid, .point_count = count, .page_lines = lines_for(count)};
    if (count == 0) {
        return;
    }
    const size_t page_bytes = count * VECTOR_BYTES * logbook->page_lines;
    logbook->program = grid_program(grid, "sim/logbook.cl", "");
    logbook->points = buffer_create(grid->device, count * VECTOR_BYTES);
    logbook->winds = buffer_create(grid->device, page_bytes);
    logbook->readback = readback_create(grid->device, page_bytes);
    place_points(logbook, plan, scene);
}

bool logbook_note(Logbook *logbook, double storm_seconds) {
    const Grid *grid = logbook->grid;
    Page *page = &logbook->open;
    if (logbook->point_count > 0 && page->lines < logbook->page_lines) {
        LAUNCH(logbook->program, "log_wind", range_line(logbook->point_count),
               LAYOUT(&grid->layout), logbook->winds, page->lines, logbook->points,
               (int)logbook->point_count, XYZ(grid->velocity));
        page->storm_seconds[page->lines++] = storm_seconds;
    }
    return page->lines == logbook->page_lines;
}

void logbook_send(Logbook *logbook) {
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
