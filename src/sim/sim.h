/* A world: built from a scene, and stepped. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "checkpoint/resumption.h"
#include "entities/spawning.h"
#include "events/bus.h"
#include "events/event_rules.h"
#include "events/replay.h"
#include "flurry/features.h"
#include "flurry/fields.h"
#include "frame/display.h"
#include "frame/mesh_worker.h"
#include "models/snow/snow.h"
#include "models/wind/tracers.h"
#include "models/wind/wind.h"
#include "monitors/means.h"
#include "monitors/peaks.h"
#include "monitors/run_log.h"
#include "scene/live.h"
#include "sim/collective.h"
#include "sim/forcing.h"
#include "sim/options.h"
#include "sim/planar.h"
#include "site/landscape.h"
#include "site/solids.h"
#include "site/walls.h"

enum { MOST_FIELDS = 16 };

/* What a panel or a program is told that it can read and change. */
typedef struct Controls {
    LiveParameter live[MOST_LIVE_PARAMETERS];
    flurry_parameter parameters[MOST_LIVE_PARAMETERS];
    size_t count;
    flurry_brush brushes[2];
    flurry_ledger ledger;
    flurry_field_info fields[MOST_FIELDS]; /* listed on first use */
    size_t field_count;
} Controls;

/* The share of each cell that is solid, which takes as long to find as voxelising does. */
typedef struct SolidShares {
    float *at;
    uint64_t revision; /* of the solids */
} SolidShares;

typedef struct Moving Moving;

typedef struct flurry_sim {
    Site site;
    const Scene *scene; /* the site's */
    Settings settings;  /* the scene's, as they have been changed since */
    Notifier notifier;  /* through the run log */
    RunLog run_log;
    Plan plan;
    Solids solids;
    Landscape landscape;
    Walls drawn_walls;
    Walls standing_walls; /* those of them that are among the solids */
    Voxels voxels;        /* only the floors */

    SolidShares solid_shares; /* once they have been asked for */
    Device *device;
    Grid grid;
    Wind wind;
    Tracers tracers;
    Means means;
    Snow snow; /* if info.has_snow */
    Peaks peaks;
    Planar planar;
    Moving *moving; /* NULL while nothing moves */
    Forcing forcing;

    flurry_feature features[MOST_FEATURES];
    Controls controls;
    flurry_splat *splats; /* waiting for the next step */
    size_t splat_count;
    size_t splat_capacity;

    Bus bus;
    EventRules event_rules;
    Roster roster;
    Replay replay;

    flurry_sim_info info;
    double step_limit; /* wind seconds, if positive */
    bool diverged;
    bool has_overflowed;
    double step_seconds; /* wall time in steps, without compiling */

    Resumption resumption;
    Mesher mesher;
    Display display;
} Sim;

/* The state, measured afresh. */
typedef struct Outcome {
    double divergence; /* the largest |div u| dt */
    uint64_t hash;
    flurry_ledger ledger;
    double deepest_snow;         /* m */
    Tally tallies[MOST_TALLIES]; /* the plane model's */
    size_t tally_count;
} Outcome;

/* build.c */
flurry_status sim_create(const Scene *scene, const SimOptions *options, Sim **sim,
                         flurry_error *error);
void sim_destroy(Sim *sim);

/* The same, but no event is set or has happened: a checkpoint has those. */
flurry_status sim_build(const Scene *scene, const SimOptions *options, Sim **sim,
                        flurry_error *error);

/* What sim_create does before it allocates. A machine with no device only gets a warning. */
flurry_status sim_plan_only(const Scene *scene, const SimOptions *options, Site *site, Plan *plan,
                            Solids *solids, flurry_error *error);

/* rebuild.c: makes the drawn walls part of the solids. If they would leave the wind no way out,
 * what was drawn since the last call is taken back instead. */
flurry_status sim_build_walls(Sim *sim, flurry_error *error);

/* rebuild.c: for a scene whose entities have changed. If it fails, the solids are as they were. */
flurry_status sim_remake_solids(Sim *sim, flurry_error *error);

typedef enum Author { BY_CALLER, BY_SCENE } Author;

/* commands.c: a caller's command is obeyed and recorded, and its events are settled. The next two
 * are short for one. */
flurry_status sim_command(Sim *sim, const Command *command, flurry_error *error);
flurry_status sim_set_parameter(Sim *sim, const char *path, double value, flurry_error *error);
flurry_status sim_set_feature(Sim *sim, const char *name, bool on, flurry_error *error);

/* commands.c: its parts. */
flurry_status sim_obey(Sim *sim, const Command *command, Author author, flurry_error *error);
flurry_status sim_settle_events(Sim *sim, flurry_error *error);

/* step.c */
flurry_status sim_step(Sim *sim, flurry_error *error);
flurry_status sim_wait(Sim *sim, flurry_error *error);

/* faults.c: fails if the device has, or if the wind has blown up. */
flurry_status sim_check(Sim *sim, flurry_error *error);

/* faults.c: after a step. Snow that has risen to the top of the domain ends a run that nobody has
 * painted in; in any other it is warned of. */
flurry_status sim_check_headroom(Sim *sim, bool has_ended, flurry_error *error);

/* splats.c: a splat waits for the next step, which applies it along with the emitters'. */
flurry_status sim_splat(Sim *sim, const flurry_splat *splat, flurry_error *error);
flurry_status sim_apply_splats(Sim *sim, flurry_error *error);

/* A gradual change leaves the wind within 1 % of its settings, and never waits for the device. */
typedef enum Manner { AT_ONCE, GRADUALLY } Manner;

/* controls.c */
void sim_list_controls(Sim *sim);
flurry_status sim_adopt(Sim *sim, const Settings *settings, Manner manner, flurry_error *error);
flurry_status sim_set_brush(Sim *sim, flurry_button button, const flurry_brush *brush,
                            flurry_error *error);
flurry_status sim_switch_feature(Sim *sim, const char *name, int state, Author author,
                                 flurry_error *error);

/* controls.c: the scene as the world began, and with its present settings. */
void sim_write_first_scene(const Sim *sim, Text *text);
void sim_write_scene(const Sim *sim, Text *text);

/* measure.c: the fields of every model. They are valid until the next step. */
FieldList sim_list_state(const Sim *sim);

/* measure.c: the height in cells of a probe's point, as the snow of its column sees it. On a slope,
 * one that follows the ground is as far above the column's floor as it is above its own. */
double sim_height_in_column(const Sim *sim, const Entity *probe, Vec3 point);

/* measure.c: these wait for the device. */
flurry_status sim_measure(Sim *sim, Outcome *outcome, flurry_error *error);
/* One for each floor, which the caller frees. */
flurry_status sim_gather_peaks(Sim *sim, PlacedPeak **peaks, flurry_error *error);
flurry_status sim_count_snow(Sim *sim, flurry_ledger *ledger, flurry_error *error);
flurry_status sim_snow_surface(Sim *sim, const SnowMesh **surface, flurry_error *error);
flurry_status sim_sample_wind(Sim *sim, const Vec3 *points, size_t count, Vec3 *winds,
                              flurry_error *error);

/* The mean since time.average_from or, where there is none yet, the wind as it is. */
flurry_status sim_sample_mean_wind(Sim *sim, const Vec3 *points, size_t count, Vec3 *winds,
                                   flurry_error *error);

#endif
