#include "models/wind/serialise.h"

#include "base/array.h"
#include "grid/serialise.h"
#include "models/wind/advection.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Column wind_columns[] = {
    {COLUMN("open_revision", Wind, open_revision)},
    {COLUMN("steps_since_stale", Wind, steps_since_stale), WITHIN(0, SHRT_MAX)},
    {COLUMN("steps_since_survey", Wind, steps_since_wall_update), WITHIN(0, SHRT_MAX)},
    {COLUMN("jolted", Wind, needs_reprojection)},
    {COLUMN("stirred", Wind, has_stale_ghosts)},
    {COLUMN("last_step", Wind, last_step)},
    {0},
};

static const Column inflow_columns[] = {
    {COLUMN("direction", Inflow, parameters.direction)},
    {COLUMN("eddies_travelled", Inflow, parameters.travelled), WITHIN(0, INT_MAX)},
    {COLUMN("wind", Inflow, wind)},
    {COLUMN("strength", Inflow, strength)},
    {COLUMN("top_speed", Inflow, top_speed)},
    {COLUMN("fastest", Inflow, fastest)},
    {COLUMN("eddy_speed", Inflow, eddy_speed)},
    {COLUMN("travelled", Inflow, travelled)},
    {COLUMN("gust_phase", Inflow, gust_phase)},
    {COLUMN("gust", Inflow, gust)},
    {0},
};

static const Column air_columns[] = {
    {COLUMN("speed", Air, speed)},
    {COLUMN("energy", Air, energy)},
    {COLUMN("dissipation", Air, dissipation)},
    {COLUMN("friction", Air, friction)},
    {0},
};

static const Column nested_columns[] = {{COLUMN("velocity", NestedValue, beyond.velocity)},
                                        {COLUMN("energy", NestedValue, beyond.energy)},
                                        {COLUMN("dissipation", NestedValue, beyond.dissipation)},
                                        {COLUMN("inner", NestedValue, inner)},
                                        {0}};
static const Column side_columns[] = {{COLUMN("kind", Side, kind), WITHIN(0, SIDE_KIND_COUNT - 1)},
                                      {COLUMN("reach", Side, reach), WITHIN(1, INT32_MAX)},
                                      {0}};
static const Column sides_columns[] = {{COLUMN("has_outlet", BoundaryConditions, has_outlet)}, {0}};
static const Column fence_columns[] = {{COLUMN("jump", FenceFace, jump)}, {0}};
static const Column tracers_columns[] = {{COLUMN("has_heat", Tracers, has_heat)}, {0}};

static const Column step_control_columns[] = {
    {COLUMN("steps", StepControl, steps)},
    {COLUMN("needs", StepControl, needs), WITHIN(0, 2 * MOST_CYCLES)},
    {COLUMN("least_speed", StepControl, least_speed)},
    {COLUMN("speed", StepControl, speed)},
    {COLUMN("pushed", StepControl, pushed)},
    {COLUMN("lift", StepControl, buoyancy)},
    {COLUMN("divergence", StepControl, divergence)},
    {0},
};

/* The last step's measurements, which the step control has yet to take in. */
typedef struct Unread {
    Reading reading;
    float speed;
    float residuals[MOST_CYCLES];
} Unread;

_Static_assert(READING_LAG == 2, "a longer lag leaves more than one reading unread");

static const Column unread_columns[] = {
    {COLUMN("cycles", Unread, reading.cycles), WITHIN(0, MOST_CYCLES)},
    {COLUMN("seconds", Unread, reading.seconds)},
    {COLUMN("pushed", Unread, reading.pushed)},
    {COLUMN("scale", Unread, reading.scale)},
    {COLUMN("speed", Unread, speed)},
    {COLUMN("residuals", Unread, residuals)},
    {0},
};

static Label named(const char *stem, int axis) {
    Label name;
    snprintf(name.text, sizeof name.text, "%s.%c", stem, "xyz"[axis]);
    return name;
}

/* It uses the projection's scalars, so what they must hold is to be found afterwards. */
static void serialise_step_control(Wind *wind, Archive *archive) {
    StepControl *step_control = &wind->step_control;
    ARCHIVE_STRUCT(archive, "wind.governor", step_control_columns, step_control);
    Reading *last = &step_control->readings[(step_control->steps + 1) % READING_LAG];
    const float *sent = last->cycles ? readback_wait(last->readback) : NULL;
    Unread unread = {.reading = *last};
    if (sent) {
        unread.speed = sent[SCALAR_SPEED];
        memcpy(unread.residuals, sent + SCALAR_RESIDUAL, (size_t)last->cycles * sizeof *sent);
    }
    ARCHIVE_STRUCT(archive, "wind.unread", unread_columns, &unread);
    if (archive_is_reading(archive)) {
        float scalars[SCALAR_COUNT] = {[SCALAR_SPEED] = unread.speed};
        memcpy(scalars + SCALAR_RESIDUAL, unread.residuals, sizeof unread.residuals);
        *last = unread.reading;
        buffer_write(wind->projection.scalars, 0, scalars, sizeof scalars);
        readback_start(last->readback, wind->projection.scalars);
    }
}

static void serialise_inflow(Wind *wind, Archive *archive) {
    Inflow *inflow = &wind->inflow;
    const size_t rows = buffer_bytes(inflow->profile) / sizeof(Air);
    if (archive_is_reading(archive)) {
        inflow_follow_settings(inflow);
    }
    ARCHIVE_STRUCT(archive, "wind.inflow", inflow_columns, inflow);
    if (archive_length(archive, "wind.profile", rows, SIZE_MAX) == rows) {
        serialise_rows(archive, "wind.profile", air_columns, inflow->profile, rows, sizeof(Air));
    }
    ARCHIVE_STRUCT(archive, "wind.sides", sides_columns, &wind->conditions);
    FOR_EACH_AXIS(axis, &wind->grid->layout) {
        archive_rows(archive, named("wind.sides", axis).text, side_columns,
                     wind->conditions.pairs[axis].at, END_COUNT, sizeof(Side));
    }
}

static void derive_anew(Wind *wind) {
    projection_update(&wind->projection, true);
    wind_find_clearance(wind);
    boundary_take_inflow(&wind->conditions, false);
    if (wind_is_turbulent(wind)) {
        turbulence_follow_walls(&wind->turbulence);
    }
}

static void serialise_levels(Wind *wind, Archive *archive) {
    const Multigrid *multigrid = &wind->projection.multigrid;
    for (int index = 0; index < multigrid->level_count; index++) {
        const MultigridLevel *level = &multigrid->levels[index];
        char stem[32];
        snprintf(stem, sizeof stem, "wind.level.%d", index);
        FOR_EACH_AXIS(axis, &level->layout) {
            serialise_cached_field(archive, named(stem, axis).text, index ? VALUE_F32 : VALUE_U8,
                                   &level->layout, level->weights ? NULL : level->conductance[axis],
                                   CELL_CENTRED);
        }
        serialise_cached_field(archive, label_format("%s.weights", stem).text, VALUE_U8,
                               &level->layout, level->weights, CELL_CENTRED);
    }
    if (archive_is_reading(archive)) {
        multigrid_follow_conductances(multigrid);
    }
}

static void serialise_fences(const Fences *fences, Archive *archive) {
    const RowShare *faces = &fences->share;
    if (archive_length(archive, "wind.fences", faces->total, SIZE_MAX) == faces->total) {
        serialise_shared_rows(archive, "wind.fences", fence_columns, fences->faces, faces,
                              sizeof(FenceFace));
    }
}

void wind_serialise(Wind *wind, Archive *archive) {
    ARCHIVE_STRUCT(archive, "wind", wind_columns, wind);
    serialise_step_control(wind, archive);
    serialise_inflow(wind, archive);
    if (archive_is_reading(archive)) {
        derive_anew(wind);
    }
    serialise_levels(wind, archive);
    FOR_EACH_AXIS(axis, &wind->grid->layout) {
        serialise_cached_sides(archive, named("wind.arrivals", axis).text, &wind->grid->layout,
                               wind->inflow.inflow_values[axis], axis);
    }
    Buffer *nested = wind->inflow.nest.values;
    if (nested) {
        serialise_rows(archive, "wind.nested", nested_columns, nested,
                       buffer_bytes(nested) / sizeof(NestedValue), sizeof(NestedValue));
    }
    fields_serialise(&wind->fields, archive);
    serialise_fences(&wind->fences, archive);
}

void tracers_serialise(Tracers *tracers, Archive *archive) {
    if (archive_count(archive, "tracers.values") > 0) {
        tracers_allocate(tracers);
    }
    const Box box = {&tracers->layout, TRACER_BYTES, .size = {XYZ(tracers->layout.whole)}};
    serialise_box(archive, "tracers.values", VALUE_F32, &box, tracers->values);
    fields_serialise(&tracers->fields, archive);
    ARCHIVE_STRUCT(archive, "tracers", tracers_columns, tracers);
    tracers->has_heat = tracers->has_heat && tracers->values;
}
