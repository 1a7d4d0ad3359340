#include "sim/private.h"

const flurry_sim_info *sim_info(const Sim *sim) {
    return &sim->info;
}

const Settings *sim_settings(const Sim *sim) {
    return &sim->settings;
}

const flurry_feature *sim_features(const Sim *sim) {
    return sim->features;
}

const Site *sim_site(const Sim *sim) {
    return &sim->site;
}

const Notifier *sim_notifier(const Sim *sim) {
    return &sim->notifier;
}

Device *sim_device(const Sim *sim) {
    return sim->device;
}

Entities *sim_entities(Sim *sim) {
    return &sim->entities;
}

double sim_step_seconds(const Sim *sim) {
    return sim->step_seconds;
}
