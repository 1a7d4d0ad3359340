/* verify.json as reports read it: the ranges of a scene's figures over perturbed grids. */
#ifndef REPORT_RANGES_H
#define REPORT_RANGES_H

#include "scene/json/json_text.h"
#include "scene/scene.h"

enum { VERIFY_FORMAT_VERSION = 1 };

/* What a departure is a share of, where the figure's mean is less. */
typedef enum Reference {
    REFERENCE_FALL_LOAD,
    REFERENCE_FALL_DEPTH,
    REFERENCE_FALL_MASS,
    REFERENCE_WIND
} Reference;

typedef struct RangedFigure {
    const char *name; /* as in summary.json */
    const char *title;
    const char *unit;
    int decimals;
    Reference reference;
    bool is_headline;
} RangedFigure;

/* NULL past the last. */
const RangedFigure *ranged_figure_at(size_t index);

/* NULL if there is none. */
const RangedFigure *ranged_figure_named(const char *name);

/* The members of verify.json that hold ranges by an entity's name; NULL past the last. */
const char *ranges_group_at(size_t index);

/* "12 %", or "-" for a range that has none. */
Label range_departure_label(const json_t *range);

/* Of the runs that have finished. */
size_t ranges_run_count(const json_t *verification);

typedef struct Ranges {
    json_t *verification; /* NULL if there are none */
    char *folder;         /* that holds it */
} Ranges;

/* Whether the run with that summary ended as the verification's own run of the scene did. Only on
 * the same device and ranks can that be told from the state. */
bool ranges_fit_run(const json_t *verification, const json_t *summary);

/* Whether they are of that very scene, and of what its files hold now. */
bool ranges_fit_scene(const json_t *verification, const Scene *scene);

/* For a run that is saved in `folder`: from the folder that holds it, from one beside it, or from
 * one in `elsewhere`, which may be NULL. What cannot be read is passed over. */
Ranges ranges_find(const char *folder, const char *elsewhere, const Scene *scene,
                   const Text *summary);

void ranges_free(Ranges *ranges);

#endif
