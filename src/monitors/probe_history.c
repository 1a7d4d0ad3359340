#include "monitors/probe_history.h"

#include "monitors/coverage.h"
#include "monitors/probes.h"
#include "sim/collective.h"

#include <stdlib.h>

enum { VECTOR_BYTES = AXIS_COUNT * sizeof(float), PAGE_BYTES = 1 << 20 };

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
    return (double)count *
           (double)(sizeof(HistoryPoint) + (size_t)VECTOR_BYTES * 3 * lines_for(count));
}

static void open_with(ProbeHistory *history, Sim *sim, const HistoryPoint *points, size_t count) {
    Device *device = sim_device(sim);
    *history = (ProbeHistory){.sim = sim, .point_count = count, .page_lines = lines_for(count)};
    for (const HistoryPoint *point = points; point < points + count; point++) {
        Program **program = &history->programs[point->level];
        if (!*program) {
            *program =
                grid_program(&sim_level_at(sim, point->level)->grid, "monitors/probes.cl", "");
        }
    }
    const size_t page_bytes = count * VECTOR_BYTES * history->page_lines;
    history->points = buffer_create(device, count * sizeof *points);
    history->winds = buffer_create(device, page_bytes);
    history->readback = readback_create(device, page_bytes);
    buffer_write(history->points, 0, points, count * sizeof *points);
}

/* A failure on another rank is reported by the next call that can fail. */
static void end_collective(const ProbeHistory *history) {
    Device *device = sim_device(history->sim);
    flurry_error cause;
    const flurry_status status = collective_end(device_check(device, &cause), &cause);
    if (status) {
        device_fail(device, status, "%s", cause.message);
    }
}

void probe_history_open(ProbeHistory *history, Sim *sim, const HistoryPoint *points, size_t bytes) {
    collective_begin(COLLECTIVE_OPEN_HISTORY, points, bytes, NULL);
    open_with(history, sim, points, bytes / sizeof *points);
    end_collective(history);
}

static HistoryPoint place_point(const Coverage *coverage, const Entity *probe, size_t number) {
    const Vec3 world = transform_point(&probe->to_world, probe->probe.points.at[number]);
    HistoryPoint point = {.level = (int)coverage_level_at(coverage, world)};
    const Level *level = coverage->at[point.level].level;
    vec3_to_floats(grid_to_cells(&level->plan.shape, world), point.place);
    point.height = (float)probe_height_in_column(level, probe, world);
    return point;
}

void probe_history_init(ProbeHistory *history, Sim *sim, EntityList entities) {
    const Coverage coverage = coverage_of(sim);
    const size_t count = count_points(entities);
    *history = (ProbeHistory){.sim = sim, .page_lines = lines_for(0)};
    HistoryPoint *points = device_new_array(sim_device(sim), count, sizeof *points);
    if (!points) {
        return;
    }
    size_t placed = 0;
    for (size_t index = 0; index < entities.count; index++) {
        for (size_t point = 0; point < points_kept(&entities.at[index]); point++) {
            points[placed++] = place_point(&coverage, &entities.at[index], point);
        }
    }
    if (count > 0) {
        probe_history_open(history, sim, points, count * sizeof *points);
    }
    free(points);
}

static void sample_level(const ProbeHistory *history, int index) {
    const Level *level = sim_level_at(history->sim, index);
    const Grid *grid = &level->grid;
    const Snowpack *snowpack = &level->snow.snowpack;
    LAUNCH(history->programs[index], "sample_points", range_line(history->point_count),
           LAYOUT(&grid->layout), history->winds, history->open.lines, history->points,
           (int)history->point_count, index, XYZ(grid->velocity), XYZ(grid->open),
           sampler_roughness(level));
    if (level->has_snow && snowpack->blocks_wind) {
        LAUNCH(history->programs[index], "still_buried_points", range_line(history->point_count),
               LAYOUT(&grid->layout), history->winds, history->open.lines, history->points,
               (int)history->point_count, index, SEGMENTS(snowpack), snowpack->surfaces);
    }
}

bool probe_history_note(ProbeHistory *history, double storm_seconds) {
    Page *page = &history->open;
    if (history->point_count > 0 && page->lines < history->page_lines) {
        collective_begin(COLLECTIVE_NOTE_HISTORY, NULL, 0, NULL);
        for (int level = 0; level < MOST_LEVELS; level++) {
            if (history->programs[level]) {
                sample_level(history, level);
            }
        }
        page->storm_seconds[page->lines++] = storm_seconds;
        end_collective(history);
    }
    return page->lines == history->page_lines;
}

void probe_history_send(ProbeHistory *history) {
    if (history->point_count > 0) {
        collective_begin(COLLECTIVE_SEND_HISTORY, NULL, 0, NULL);
        grid_gather_items(&sim_level(history->sim)->grid, history->winds,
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
