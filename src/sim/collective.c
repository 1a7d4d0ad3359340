#include "sim/collective.h"

#include "base/array.h"
#include "base/checksum.h"
#include "base/ranks.h"
#include "checkpoint/checkpoint.h"
#include "monitors/probe_history.h"
#include "scene/changes.h"
#include "sim/quantities.h"

#include <stdlib.h>

typedef struct Request {
    uint64_t call;
    uint64_t bytes;
} Request;

/* What another rank has. */
typedef struct Hand {
    const Scene *scene;
    SimOptions options;
    Sim *sim;
    ProbeHistory probe_history;
} Hand;

/* How many duties the first rank is within. The ranks are the whole process's, and so is this. */
static int depth;

static bool leads(void) {
    return ranks_count() > 1 && ranks_index() == 0;
}

flurry_status collective_begin(Collective call, const void *data, size_t bytes,
                               flurry_error *error) {
    if (leads() && depth++ == 0) {
        TRY(ranks_share(&(Request){call, bytes}, sizeof(Request), error));
        TRY(bytes ? ranks_share((void *)data, bytes, error) : FLURRY_OK);
    }
    return FLURRY_OK;
}

/* A wind that has blown up has done so for all, and its records are still to be finished. */
static flurry_status agree(flurry_status status, flurry_error *error) {
    const flurry_status shared = ranks_agree(status == FLURRY_DIVERGED ? FLURRY_OK : status, error);
    return shared ? shared : status;
}

flurry_status collective_end(flurry_status status, flurry_error *error) {
    return leads() && --depth == 0 ? agree(status, error) : status;
}

flurry_status collective_compare_scenes(const Scene *scene, flurry_error *error) {
    if (ranks_count() == 1) {
        return FLURRY_OK;
    }
    Text text = {0};
    scene_write_resolved(scene, &text);
    const uint32_t own = checksum_extend(0, text.data, text.length);
    uint32_t first = own;
    text_free(&text);
    TRY(ranks_share(&first, sizeof first, error));
    return own == first ? FLURRY_OK
                        : FAIL(error, FLURRY_BAD_INPUT,
                               "%s: this is another scene than the first rank's. All need the same "
                               "arguments, and the same files at the same paths",
                               scene->source);
}

static flurry_status serialise(Sim *sim, flurry_error *error) {
    Archive *archive = NULL;
    TRY(archive_create_blank(&archive, error));
    const flurry_status status = checkpoint_add(sim, archive, error);
    archive_close(archive);
    return status;
}

static flurry_status gather(Sim *sim, const LayerOrder *order, flurry_error *error) {
    Quantity quantity;
    quantity_find(sim, order->quantity.text, &quantity);
    return quantity_gather_layer(sim, &quantity, order->z, NULL, error);
}

static flurry_status serve_world(Hand *hand, Request request, const void *data,
                                 flurry_error *error) {
    Sim *sim = hand->sim;
    const size_t points = request.bytes / sizeof(Vec3);
    switch ((Collective)request.call) {
    case COLLECTIVE_REPLAY:
        return replay_load(sim, data, error);
    case COLLECTIVE_STEP:
        return sim_step(sim, error);
    case COLLECTIVE_FIND_FAULT:
        wind_find_fault(&sim->wind, &(Vec3){0});
        break;
    case COLLECTIVE_MEASURE:
        return sim_measure(sim, &(Outcome){0}, error);
    case COLLECTIVE_LIST_DEPTHS:
        snowpack_list_depths(&sim->snow.snowpack);
        break;
    case COLLECTIVE_GATHER_PEAKS:
        free(peaks_gather(&sim->peaks));
        break;
    case COLLECTIVE_SAMPLE:
        return sim_sample_wind(sim, data, points, NULL, error);
    case COLLECTIVE_SAMPLE_MEAN:
        return sim_sample_mean_wind(sim, data, points, NULL, error);
    case COLLECTIVE_GATHER:
        return gather(sim, data, error);
    case COLLECTIVE_OPEN_LOG:
        probe_history_open(&hand->probe_history, &sim->grid, sim->peaks.snowpack, data,
                           request.bytes);
        break;
    case COLLECTIVE_NOTE_LOG:
        probe_history_note(&hand->probe_history, sim->info.storm_seconds);
        break;
    case COLLECTIVE_SEND_LOG:
        probe_history_send(&hand->probe_history);
        break;
    case COLLECTIVE_SERIALISE:
        return serialise(sim, error);
    case COLLECTIVE_DISPLAY:
        sim->display.fast_speed = *(const double *)data;
        return display_from_device(sim, true, error);
    case COLLECTIVE_CREATE:
    case COLLECTIVE_RESUME:
    case COLLECTIVE_LEAVE:
        break;
    }
    return device_check(sim->device, error);
}

static flurry_status serve(Hand *hand, Request request, flurry_error *error) {
    void *data = array_new(request.bytes, 1);
    flurry_status status = data ? FLURRY_OK : FAIL_MEMORY(error);
    status = status || !request.bytes ? status : ranks_share(data, request.bytes, error);
    if (!status && hand->sim) {
        status = serve_world(hand, request, data, error);
    } else if (!status && request.call == COLLECTIVE_RESUME) {
        status = checkpoint_resume(hand->scene, data, &hand->options, &hand->sim, error);
    } else if (!status && request.call == COLLECTIVE_CREATE) {
        status = sim_create(hand->scene, &hand->options, &hand->sim, error);
    }
    free(data);
    return agree(status, error);
}

flurry_status collective_serve(const Scene *scene, const char *device, flurry_error *error) {
    Hand hand = {scene, .options = {.device = device}};
    Request request = {0};
    flurry_status status = FLURRY_OK;
    while ((!status || status == FLURRY_DIVERGED) && request.call != COLLECTIVE_LEAVE) {
        status = ranks_share(&request, sizeof request, error);
        status = status ? status : serve(&hand, request, error);
    }
    sim_destroy(hand.sim);
    return status;
}
