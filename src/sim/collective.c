#include "sim/collective.h"

#include "base/array.h"
#include "base/checksum.h"
#include "base/ranks.h"
#include "checkpoint/checkpoint.h"
#include "monitors/probe_history.h"
#include "scene/changes.h"
#include "sim/quantities.h"

#include <stdlib.h>

typedef struct Summons {
    uint64_t duty;
    uint64_t bytes;
} Summons;

/* What another rank has. */
typedef struct Hand {
    const Scene *scene;
    SimOptions options;
    Sim *sim;
    Logbook logbook;
} Hand;

/* How many duties the first rank is within. The ranks are the whole process's, and so is this. */
static int depth;

static bool leads(void) {
    return ranks_count() > 1 && ranks_index() == 0;
}

flurry_status crew_summon(Duty duty, const void *data, size_t bytes, flurry_error *error) {
    if (leads() && depth++ == 0) {
        TRY(ranks_share(&(Summons){duty, bytes}, sizeof(Summons), error));
        TRY(bytes ? ranks_share((void *)data, bytes, error) : FLURRY_OK);
    }
    return FLURRY_OK;
}

/* A wind that has blown up has done so for all, and its records are still to be finished. */
static flurry_status agree(flurry_status status, flurry_error *error) {
    const flurry_status shared = ranks_agree(status == FLURRY_DIVERGED ? FLURRY_OK : status, error);
    return shared ? shared : status;
}

flurry_status crew_dismiss(flurry_status status, flurry_error *error) {
    return leads() && --depth == 0 ? agree(status, error) : status;
}

flurry_status crew_compare_scenes(const Scene *scene, flurry_error *error) {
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

static flurry_status keep(Sim *sim, flurry_error *error) {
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

static flurry_status serve_world(Hand *hand, Summons summons, const void *data,
                                 flurry_error *error) {
    Sim *sim = hand->sim;
    const size_t points = summons.bytes / sizeof(Vec3);
    switch ((Duty)summons.duty) {
    case DUTY_REPLAY:
        return tape_load(sim, data, error);
    case DUTY_STEP:
        return sim_step(sim, error);
    case DUTY_FIND_FAULT:
        wind_find_fault(&sim->wind, &(Vec3){0});
        break;
    case DUTY_MEASURE:
        return sim_measure(sim, &(Outcome){0}, error);
    case DUTY_LIST_DEPTHS:
        cover_list_depths(&sim->snow.cover);
        break;
    case DUTY_GATHER_PEAKS:
        free(peaks_gather(&sim->peaks));
        break;
    case DUTY_SAMPLE:
        return sim_sample_wind(sim, data, points, NULL, error);
    case DUTY_SAMPLE_MEAN:
        return sim_sample_mean_wind(sim, data, points, NULL, error);
    case DUTY_GATHER:
        return gather(sim, data, error);
    case DUTY_OPEN_LOG:
        logbook_open(&hand->logbook, &sim->grid, sim->peaks.cover, data, summons.bytes);
        break;
    case DUTY_NOTE_LOG:
        logbook_note(&hand->logbook, sim->info.storm_seconds);
        break;
    case DUTY_SEND_LOG:
        logbook_send(&hand->logbook);
        break;
    case DUTY_KEEP:
        return keep(sim, error);
    case DUTY_DISPLAY:
        sim->display.fast_speed = *(const double *)data;
        return display_from_device(sim, true, error);
    case DUTY_CREATE:
    case DUTY_RESUME:
    case DUTY_LEAVE:
        break;
    }
    return device_check(sim->device, error);
}

static flurry_status serve(Hand *hand, Summons summons, flurry_error *error) {
    void *data = array_new(summons.bytes, 1);
    flurry_status status = data ? FLURRY_OK : FAIL_MEMORY(error);
    status = status || !summons.bytes ? status : ranks_share(data, summons.bytes, error);
    if (!status && hand->sim) {
        status = serve_world(hand, summons, data, error);
    } else if (!status && summons.duty == DUTY_RESUME) {
        status = checkpoint_resume(hand->scene, data, &hand->options, &hand->sim, error);
    } else if (!status && summons.duty == DUTY_CREATE) {
        status = sim_create(hand->scene, &hand->options, &hand->sim, error);
    }
    free(data);
    return agree(status, error);
}

flurry_status crew_serve(const Scene *scene, const char *device, flurry_error *error) {
    Hand hand = {scene, .options = {.device = device}};
    Summons summons = {0};
    flurry_status status = FLURRY_OK;
    while ((!status || status == FLURRY_DIVERGED) && summons.duty != DUTY_LEAVE) {
        status = ranks_share(&summons, sizeof summons, error);
        status = status ? status : serve(&hand, summons, error);
    }
    sim_destroy(hand.sim);
    return status;
}
