#include "parallel/serve.h"

#include "base/array.h"
#include "base/ranks.h"
#include "geometry/cells.h"
#include "monitors/probe_history.h"
#include "sim/collective.h"
#include "world/world.h"

#include <stdlib.h>

typedef struct Server {
    const Scene *scene;
    SimOptions options;
    World *world;
    ProbeHistory history;
} Server;

static flurry_status add_checkpoint(World *world, flurry_error *error) {
    Archive *archive = NULL;
    TRY(archive_create_blank(&archive, error));
    const flurry_status status = world_add_checkpoint(world, archive, error);
    archive_close(archive);
    return status;
}

static flurry_status read_layer(Sim *sim, const LayerRequest *layer, flurry_error *error) {
    const size_t cells = cell_stride(sim_level_at(sim, layer->level)->plan.shape.size, AXIS_Z);
    float *values =
        array_new(cells * sim_find_field(sim, layer->field.text)->components, sizeof *values);
    const flurry_status status =
        values ? sim_read_layer(sim, layer, values, error) : FAIL_MEMORY(error);
    free(values);
    return status;
}

static flurry_status read_snow(Sim *sim, flurry_error *error) {
    SnowAmount *amounts = NULL;
    const flurry_status status = sim_read_snow(sim, &amounts, error);
    free(amounts);
    return status;
}

static flurry_status serve_world(Server *server, CollectiveRequest request, const void *data,
                                 flurry_error *error) {
    World *world = server->world;
    Level *level = sim_level(world->sim);
    switch ((Collective)request.call) {
    case COLLECTIVE_REPLAY:
        return replay_load(&world->events, data, error);
    case COLLECTIVE_STEP:
        return world_step(world, error);
    case COLLECTIVE_FIND_FAULT:
        wind_find_fault(&level->wind, &(Vec3){0});
        break;
    case COLLECTIVE_MEASURE:
        return sim_measure(world->sim, &(Outcome){0}, error);
    case COLLECTIVE_LIST_DEPTHS:
        snowpack_list_depths(&sim_level_at(world->sim, *(const size_t *)data)->snow.snowpack);
        break;
    case COLLECTIVE_READ_SNOW:
        return read_snow(world->sim, error);
    case COLLECTIVE_GATHER_PEAKS:
        free(zone_peaks_gather(&world->monitors));
        break;
    case COLLECTIVE_SAMPLE:
    case COLLECTIVE_SAMPLE_MEAN:
        return monitors_sample_air(&world->monitors, request.call == COLLECTIVE_SAMPLE_MEAN, data,
                                   request.bytes / sizeof(Vec3), NULL, error);
    case COLLECTIVE_READ_LAYER:
        return read_layer(world->sim, data, error);
    case COLLECTIVE_OPEN_HISTORY:
        probe_history_open(&server->history, world->sim, data, request.bytes);
        break;
    case COLLECTIVE_NOTE_HISTORY:
        probe_history_note(&server->history, world->info->storm_seconds);
        break;
    case COLLECTIVE_SEND_HISTORY:
        probe_history_send(&server->history);
        break;
    case COLLECTIVE_CHECKPOINT:
        return add_checkpoint(world, error);
    case COLLECTIVE_DISPLAY:
        world->display.fast_speed = *(const double *)data;
        return display_from_device(&world->display, true, error);
    case COLLECTIVE_CREATE:
    case COLLECTIVE_RESUME:
    case COLLECTIVE_LEAVE:
        break;
    }
    return device_check(sim_device(world->sim), error);
}

static flurry_status serve(Server *server, CollectiveRequest request, flurry_error *error) {
    void *data = array_new(request.bytes, 1);
    flurry_status status = data ? FLURRY_OK : FAIL_MEMORY(error);
    status = status || !request.bytes ? status : ranks_share(data, request.bytes, error);
    if (!status && server->world) {
        status = serve_world(server, request, data, error);
    } else if (!status && request.call == COLLECTIVE_RESUME) {
        status = world_resume(server->scene, data, &server->options, &server->world, error);
    } else if (!status && request.call == COLLECTIVE_CREATE) {
        status = world_create(server->scene, &server->options, &server->world, error);
    }
    free(data);
    return collective_agree(status, error);
}

flurry_status serve_first_rank(const Scene *scene, const char *device, flurry_error *error) {
    Server server = {scene, .options = {.device = device}};
    CollectiveRequest request = {0};
    flurry_status status = FLURRY_OK;
    while ((!status || status == FLURRY_DIVERGED) && request.call != COLLECTIVE_LEAVE) {
        status = ranks_share(&request, sizeof request, error);
        status = status ? status : serve(&server, request, error);
    }
    world_destroy(server.world);
    return status;
}
